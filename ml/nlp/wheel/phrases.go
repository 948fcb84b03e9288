package wheel

import (
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/winegraph/winegraph/ml/nlp/text"
)

const (
	// ignored is the value of a phrase that claims its words and mentions nothing.
	ignored = -1
	noValue = -2
	// maxPhraseWords bounds the work at each word of a note.
	maxPhraseWords = 16
)

// lexicon numbers singular words from 1. Terms and foods share one, so a note's words are looked up once.
type lexicon map[string]int32

// numbered is a note's words, each with its number, or 0 if no phrase has that word.
type numbered struct {
	note     string
	tokens   []text.Token
	numbers  []int32
	singular []byte
}

func (l lexicon) number(n *numbered, note string, tokens []text.Token) {
	n.note, n.tokens, n.numbers = note, tokens, n.numbers[:0]
	for i := range tokens {
		word := tokens[i].Word
		if word[len(word)-1] == 's' {
			n.singular = text.AppendSingular(n.singular[:0], word)
			word = n.singular
		}
		n.numbers = append(n.numbers, l[string(word)])
	}
}

// phrases is a trie over singular words.
type phrases struct {
	words lexicon
	// firsts has, by a word's number, the node of the phrases that start with it, or 0.
	firsts []int32
	edges  map[edge]int32
	nodes  []node
}

type edge struct{ from, word int32 }

type node struct {
	value int32
	// extends saves a look-up for the many words that start no longer phrase.
	extends bool
	// except are spellings that fold to this phrase but mean something else: "rosé" is no rose.
	except []string
}

// hit is a phrase found at tokens[from:to].
type hit struct{ from, to, value int }

func newPhrases(words lexicon) *phrases {
	return &phrases{words: words, edges: map[edge]int32{}, nodes: []node{{value: noValue}}}
}

// add gives a phrase its value, unless it has one.
func (p *phrases) add(phrase string, value int) {
	at := p.nodeOf(text.Words(phrase))
	switch n := &p.nodes[at]; {
	case at == 0:
	case n.value == noValue:
		n.value = int32(value)
	case value == ignored && n.value != ignored:
		n.except = append(n.except, phrase)
	}
}

// addClosed adds a two-word phrase as one word, so that "blackcurrant" is "black currant".
func (p *phrases) addClosed(phrase string, value int) {
	if words := text.Words(phrase); len(words) == 2 && len(words[0]) > 2 && len(words[1]) > 2 {
		p.add(words[0]+words[1], value)
	}
}

func (p *phrases) nodeOf(words []string) (at int32) {
	for _, word := range words {
		word = string(text.Singular([]byte(word)))
		if p.words[word] == 0 {
			p.words[word] = int32(len(p.words) + 1)
		}
		number := p.words[word]
		next := p.step(at, number)
		if next == 0 {
			next, p.nodes = int32(len(p.nodes)), append(p.nodes, node{value: noValue})
			if at == 0 {
				p.firsts = append(p.firsts, make([]int32, max(int(number)+1-len(p.firsts), 0))...)
				p.firsts[number] = next
			} else {
				p.edges[edge{at, number}], p.nodes[at].extends = next, true
			}
		}
		at = next
	}
	return at
}

// step follows a word from a node, or from the root, which is 0. It gives 0 if no phrase goes on that way.
func (p *phrases) step(from, word int32) int32 {
	switch {
	case from != 0:
		return p.edges[edge{from, word}]
	case int(word) < len(p.firsts):
		return p.firsts[word]
	}
	return 0
}

// lookup is the value of exactly this phrase.
func (p *phrases) lookup(phrase string) (int, bool) {
	var at int32
	for _, word := range text.Words(phrase) {
		if at = p.step(at, p.words[string(text.Singular([]byte(word)))]); at == 0 {
			break
		}
	}
	value := p.valueAt(at, phrase)
	return value, value != noValue
}

func (p *phrases) valueAt(at int32, spelling string) int {
	for _, exception := range p.nodes[at].except {
		if strings.EqualFold(exception, norm.NFC.String(spelling)) {
			return ignored
		}
	}
	return int(p.nodes[at].value)
}

// search holds the buffers of one search for phrases.
type search struct {
	candidates []hit
	// owners has, for each token, 1 + the index of the candidate that claimed it.
	owners []int32
	hits   []hit
}

// find returns the phrases in a note, in order and without overlap. Longer phrases claim their
// words first; none reaches over punctuation.
func (p *phrases) find(s *search, n *numbered) []hit {
	note, tokens := n.note, n.tokens
	s.candidates, s.hits = s.candidates[:0], s.hits[:0]
	s.owners = append(s.owners[:0], make([]int32, len(tokens))...)
	longest := 0
	for from, number := range n.numbers {
		at := p.step(0, number)
		for to := from + 1; at != 0; to++ {
			if value := p.valueAt(at, note[tokens[from].Start:tokens[to-1].End]); value != noValue {
				s.candidates, longest = append(s.candidates, hit{from, to, value}), max(longest, to-from)
			}
			if !p.nodes[at].extends || to == len(tokens) || n.numbers[to] == 0 || tokens[to].Break > text.Space {
				break
			}
			at = p.step(at, n.numbers[to])
		}
	}
	for length := longest; length > 0; length-- {
		for i, candidate := range s.candidates {
			// What has been claimed is no shorter, so any overlap covers one of the two ends.
			if candidate.to-candidate.from == length && s.owners[candidate.from] == 0 && s.owners[candidate.to-1] == 0 {
				for token := candidate.from; token < candidate.to; token++ {
					s.owners[token] = int32(i + 1)
				}
			}
		}
	}
	for i, candidate := range s.candidates {
		if s.owners[candidate.from] == int32(i+1) && candidate.value != ignored {
			s.hits = append(s.hits, candidate)
		}
	}
	return s.hits
}
