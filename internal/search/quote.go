package search

import (
	"math/bits"
	"sync"
	"unicode/utf8"

	"github.com/winegraph/winegraph/ml/nlp/text"
)

// Excerpt is plain text, with the places in it that matched.
type Excerpt struct {
	Snippet    string
	Highlights []Span
}

// Span is a range of code points; End is not included.
type Span struct{ Start, End int }

// quoter cuts snippets for one search. It is not safe for concurrent use.
type quoter struct {
	phrases  [][]string
	singular []byte
}

// newQuoter looks for sequences of stems, as index.Found lists them.
func newQuoter(phrases [][]string) *quoter { return &quoter{phrases: phrases} }

const (
	snippetWords = 32
	// leadWords come before the first match, unless a sentence begins sooner.
	leadWords = 6
	ellipsis  = "…"
)

var tokenizers = sync.Pool{New: func() any { return new(text.Tokenizer) }}

type occurrence struct{ first, last, phrase int }

// Quote picks the stretch of a text that has the most of the phrases.
func (q *quoter) Quote(source string) Excerpt {
	tokenizer := tokenizers.Get().(*text.Tokenizer)
	defer tokenizers.Put(tokenizer)
	tokens := tokenizer.Split(source)
	if len(tokens) == 0 {
		return Excerpt{Snippet: source}
	}
	matches := q.find(tokens)
	first := windowStart(tokens, matches)
	last := min(first+snippetWords, len(tokens)) - 1
	start, end, before, after := 0, len(source), "", ""
	if first > 0 {
		start, before = tokens[first].Start, ellipsis
	}
	if last < len(tokens)-1 {
		end, after = tokens[last].End, ellipsis
	}
	excerpt := Excerpt{Snippet: before + source[start:end] + after}
	offsets, shift := text.NewOffsets(source[start:end]), utf8.RuneCountInString(before)
	for _, m := range matches {
		if m.first >= first && m.last <= last {
			excerpt.Highlights = append(excerpt.Highlights, Span{
				shift + offsets.CodePoint(tokens[m.first].Start-start), shift + offsets.CodePoint(tokens[m.last].End-start),
			})
		}
	}
	return excerpt
}

// find takes the longest phrase at each word, so matches never overlap.
func (q *quoter) find(tokens []text.Token) (matches []occurrence) {
	for i := 0; i < len(tokens); i++ {
		best := occurrence{first: i, last: -1}
		for n, phrase := range q.phrases {
			if last := i + len(phrase) - 1; last > best.last && q.begins(tokens[i:], phrase) {
				best.last, best.phrase = last, n
			}
		}
		if best.last >= i {
			matches, i = append(matches, best), best.last
		}
	}
	return matches
}

func (q *quoter) begins(tokens []text.Token, phrase []string) bool {
	if len(tokens) < len(phrase) {
		return false
	}
	for i, stem := range phrase {
		if word := tokens[i].Word; len(word) == 0 || word[0] != stem[0] {
			return false
		}
		if q.singular = text.AppendSingular(q.singular[:0], tokens[i].Word); string(q.singular) != stem {
			return false
		}
	}
	return true
}

func windowStart(tokens []text.Token, matches []occurrence) int {
	best, most := 0, 0
	for i, lead := range matches {
		start := lead.first
		for start > 0 && start > lead.first-leadWords && tokens[start].Break != text.Sentence {
			start--
		}
		var phrases uint64
		for _, m := range matches[i:] {
			if m.last >= start+snippetWords {
				break
			}
			phrases |= 1 << (m.phrase % 64)
		}
		if distinct := bits.OnesCount64(phrases); distinct > most {
			best, most = start, distinct
		}
	}
	return max(min(best, len(tokens)-snippetWords), 0)
}
