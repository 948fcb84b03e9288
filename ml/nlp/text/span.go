package text

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Span is a range of bytes in a text.
type Span struct{ Start, End int }

// Of is the part of text that the span covers.
func (s Span) Of(text string) string { return text[s.Start:s.End] }

// Sentences finds the sentences of text, each with its punctuation and no space around it.
func Sentences(text string) []Span {
	tokens := new(Tokenizer).Split(text)
	if len(tokens) == 0 {
		return nil
	}
	var spans []Span
	start := 0
	cutAt := func(end int) {
		sentence := strings.TrimLeftFunc(text[start:end], unicode.IsSpace)
		from := end - len(sentence)
		spans = append(spans, Span{from, from + len(strings.TrimRightFunc(sentence, unicode.IsSpace))})
		start = end
	}
	for i, token := range tokens[1:] {
		if token.Break != Sentence {
			continue
		}
		// An opening quote or bracket after the last space belongs to the next sentence.
		gapStart := tokens[i].End
		if space := strings.LastIndexFunc(text[gapStart:token.Start], unicode.IsSpace); space >= 0 {
			cutAt(gapStart + space)
		} else {
			cutAt(token.Start)
		}
	}
	cutAt(len(text))
	return spans
}

// Offsets converts byte offsets in one text to code points, in linear time if they ascend.
type Offsets struct {
	text          string
	bytes, points int
}

// NewOffsets converts offsets in text.
func NewOffsets(text string) Offsets { return Offsets{text: text} }

// CodePoint is the number of code points before the byte offset.
func (o *Offsets) CodePoint(offset int) int {
	if offset < o.bytes {
		o.points -= utf8.RuneCountInString(o.text[offset:o.bytes])
	} else {
		o.points += utf8.RuneCountInString(o.text[o.bytes:offset])
	}
	o.bytes = offset
	return o.points
}
