package wheel

import (
	"bytes"
	"slices"

	"github.com/winegraph/winegraph/ml/text"
)

// Labelled is a note with the attributes that a reader found in it, in the note's words or the wheel's.
type Labelled struct {
	Text       string
	Attributes []string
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
		right := map[int]bool{}
		for _, attribute := range note.Attributes {
			result.Labelled++
			if w.findAttribute(attribute, tokens, hits, right) {
				result.Found++
			} else {
				missed.count(tidy(attribute), n+1)
			}
		}
		extracted := make([]int, len(hits))
		for i, hit := range hits {
			extracted[i] = hit.value
		}
		for _, descriptor := range distinct(extracted) {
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

// findAttribute reports whether the hits have the attribute, and marks the descriptors that it bears out.
func (w *Wheel) findAttribute(attribute string, tokens []text.Token, hits []hit, right map[int]bool) bool {
	found := false
	if named, known := w.Lookup(attribute); known && slices.ContainsFunc(hits, func(h hit) bool { return h.value == named }) {
		found, right[named] = true, true
	}
	words := new(text.Tokenizer).Split(attribute)
	sameWord := func(a, b text.Token) bool { return bytes.Equal(text.Singular(a.Word), text.Singular(b.Word)) }
	for from := 0; len(words) > 0 && from+len(words) <= len(tokens); from++ {
		if !slices.EqualFunc(words, tokens[from:from+len(words)], sameWord) {
			continue
		}
		covered, uncovered := 0, 0
		for at := from; at < from+len(words); at++ {
			if i := slices.IndexFunc(hits, func(h hit) bool { return h.from <= at && at < h.to }); i >= 0 {
				right[hits[i].value] = true
				covered++
			} else if !isFiller(tokens[at].Word) {
				uncovered++
			}
		}
		found = found || covered > 0 && uncovered == 0
	}
	return found
}
