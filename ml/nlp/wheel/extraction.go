package wheel

import (
	"slices"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml/nlp/text"
)

// Labelled is a note with the attributes that a reader found in it, in the note's words or the wheel's.
type Labelled struct {
	Text       string
	Attributes []string
}

// maxAttributes is twenty times what a usual note has.
const maxAttributes = 200

// Check returns a kg.LimitExceeded error for a note that would take too long to compare.
func (l Labelled) Check() error {
	isLong := func(attribute string) bool { return len(attribute) > kg.MaxNameBytes }
	if len(l.Text) > kg.MaxTextBytes || len(l.Attributes) > maxAttributes || slices.ContainsFunc(l.Attributes, isLong) {
		return kg.Errorf(kg.LimitExceeded, "a note has at most %d bytes, and %d attributes of %d bytes", kg.MaxTextBytes, maxAttributes, kg.MaxNameBytes)
	}
	return nil
}

// Extraction compares the matcher with a reader.
type Extraction struct {
	Notes int `json:"notes"`
	// Labelled counts the reader's attributes, and Found those that the matcher has too.
	Labelled int `json:"labelled"`
	Found    int `json:"found"`
	// Extracted counts the matcher's descriptors, once a note, and Right those that the reader has too.
	Extracted int `json:"extracted"`
	Right     int `json:"right"`
	// Rate is Found / Labelled, the paper's extraction rate. Precision is Right / Extracted.
	Rate      float64 `json:"rate"`
	Precision float64 `json:"precision"`
	// Missed are the attributes not found, and Extra the descriptors not right, the commonest first.
	Missed []Count `json:"missed"`
	Extra  []Count `json:"extra"`
}

// Extraction measures the wheel on labelled notes. An attribute is found if the note mentions the
// descriptor that it names, or if mentions cover all of its words in the note but fillers such as
// "aroma". A descriptor is right if an attribute names it or overlaps one of its mentions.
func (w *Wheel) Extraction(notes []Labelled) Extraction {
	result := Extraction{Notes: len(notes)}
	missed, extra := tallies{}, tallies{}
	var s scratch
	for n, note := range notes {
		tokens, hits := w.read(&s, note.Text)
		right, compared := map[int]bool{}, newComparison(tokens, hits)
		for _, attribute := range note.Attributes {
			result.Labelled++
			if compared.has(w, attribute, right) {
				result.Found++
			} else {
				missed.count(tidy(attribute), n+1)
			}
		}
		for descriptor := range compared.mentioned {
			result.Extracted++
			if right[descriptor] {
				result.Right++
			} else {
				extra.count(w.Descriptors[descriptor].Name, n+1)
			}
		}
	}
	result.Missed, result.Extra = missed.commonest(len(missed)), extra.commonest(len(extra))
	result.Rate = float64(result.Found) / float64(max(result.Labelled, 1))
	result.Precision = float64(result.Right) / float64(max(result.Extracted, 1))
	return result
}

// comparison is a matched note, in which attributes are looked for.
type comparison struct {
	// words are singular, and descriptors has that of each word's mention, or noValue.
	words       []string
	descriptors []int
	mentioned   map[int]bool
}

func newComparison(tokens []text.Token, hits []hit) comparison {
	c := comparison{singulars(tokens), slices.Repeat([]int{noValue}, len(tokens)), map[int]bool{}}
	for _, hit := range hits {
		c.mentioned[hit.value] = true
		for at := hit.from; at < hit.to; at++ {
			c.descriptors[at] = hit.value
		}
	}
	return c
}

func singulars(tokens []text.Token) []string {
	words := make([]string, len(tokens))
	for i, token := range tokens {
		words[i] = string(text.Singular(token.Word))
	}
	return words
}

// has reports whether the mentions have the attribute, and marks the descriptors that it bears out.
func (c comparison) has(w *Wheel, attribute string, right map[int]bool) (found bool) {
	if named, known := w.Lookup(attribute); known && c.mentioned[named] {
		found, right[named] = true, true
	}
	tokens := new(text.Tokenizer).Split(attribute)
	words := singulars(tokens)
	for from := 0; len(words) > 0 && from+len(words) <= len(c.words); from++ {
		if !slices.Equal(words, c.words[from:from+len(words)]) {
			continue
		}
		covered, uncovered := 0, 0
		for i, descriptor := range c.descriptors[from:][:len(words)] {
			if descriptor != noValue {
				right[descriptor] = true
				covered++
			} else if !isFiller(tokens[i].Word) {
				uncovered++
			}
		}
		found = found || covered > 0 && uncovered == 0
		from += len(words) - 1
	}
	return found
}
