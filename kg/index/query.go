package index

import (
	"cmp"
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml/nlp/text"
)

// Limits on what is searched for.
const (
	MaxQueryBytes = 2000
	MaxQueryWords = 64
)

// clause is one thing that a hit should have: a word, or a phrase in quotation marks.
type clause struct {
	stems []string
	// readings are the word sequences that satisfy it: as typed, and perhaps with a typo mended.
	readings []reading
}

type reading struct {
	words []uint32
	// weight is below 1 for a mended typo.
	weight float32
}

const mendedWeight = 0.6

func checkQuery(query string) error {
	if len(query) > MaxQueryBytes || len(text.Words(query)) > MaxQueryWords {
		return kg.Errorf(kg.LimitExceeded, "a search takes up to %d words and %d bytes", MaxQueryWords, MaxQueryBytes)
	}
	return nil
}

// parseQuery knows no syntax but quotation marks, and one that is never closed is passed over.
func (s *Snapshot) parseQuery(query string) []clause {
	var (
		clauses, stopWords []clause
		tokenizer          text.Tokenizer
	)
	add := func(list *[]clause, stems ...string) {
		if len(stems) == 0 || slices.ContainsFunc(*list, func(c clause) bool { return slices.Equal(c.stems, stems) }) {
			return
		}
		c := clause{stems: stems}
		if words := mapped(stems, s.words.find); !slices.Contains(words, 0) {
			c.readings = []reading{{words, 1}}
		}
		*list = append(*list, c)
	}
	parts := strings.Split(quotationMarks.Replace(query), `"`)
	for i, part := range parts {
		if quoted := i%2 == 1 && i < len(parts)-1; quoted {
			add(&clauses, stems(part)...)
			continue
		}
		for _, token := range tokenizer.Split(part) {
			if text.IsStopWord(token.Word) {
				add(&stopWords, Stem(token.Word))
			} else {
				add(&clauses, Stem(token.Word))
			}
		}
	}
	if len(clauses) == 0 {
		return stopWords
	}
	return clauses
}

var quotationMarks = strings.NewReplacer("“", `"`, "”", `"`, "„", `"`, "«", `"`, "»", `"`)

// mend lets words match what they may be typos of, and reports whether that added anything.
// Unless all is set, it mends only words that are nearly unknown beside their cure.
func (s *Snapshot) mend(clauses []clause, all bool) (added bool) {
	const mostCures, rare = 3, 3
	for i := range clauses {
		c := &clauses[i]
		own := s.frequency(s.words.find(c.stems[0]))
		if len(c.stems) > 1 || own > rare && !all || slices.ContainsFunc(c.readings, func(r reading) bool { return r.weight < 1 }) {
			continue
		}
		cures := filtered(s.words.near(c.stems[0]), func(word uint32) bool {
			return s.frequency(word) > 0 && (all || s.frequency(word) > 20*own)
		})
		slices.SortFunc(cures, func(a, b uint32) int {
			return cmp.Or(s.frequency(b)-s.frequency(a), strings.Compare(s.words.words.at(a), s.words.words.at(b)))
		})
		for _, word := range cures[:min(len(cures), mostCures)] {
			c.readings, added = append(c.readings, reading{[]uint32{word}, mendedWeight}), true
		}
	}
	return added
}

func (s *Snapshot) frequency(word uint32) int {
	return len(s.wines.text.rows.at(word)) + len(s.reviews.text.rows.at(word)) + len(s.offers.text.rows.at(word))
}

// rowsWith lists a row once for each time that it has the words in that order.
func rowsWith(x *inverted, words []uint32) []uint32 {
	if len(words) == 1 {
		return x.rows.at(words[0])
	}
	rarest := slices.MinFunc(words, func(a, b uint32) int { return len(x.rows.at(a)) - len(x.rows.at(b)) })
	var rows []uint32
	previous := uint32(0)
	for _, row := range x.rows.at(rarest) {
		if row != previous {
			for range occurrences(x.keys.at(row), words) {
				rows = append(rows, row)
			}
		}
		previous = row
	}
	return rows
}
