package index

import (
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
	// fact is the one that its word is part of, if any.
	fact *Fact
	// isOpen marks the last word, which may be unfinished.
	isOpen bool
}

// Fact is what a stretch of a query says of a wine. A wine that it is true of need not have the words.
type Fact struct {
	// Start and End count bytes.
	Start, End int
	Wines      *Selection
	// Identifies marks a fact such as a place, which outweighs all words. Any other, such as a flavour, adds to them.
	Identifies bool
	// Name has the folded words of a wine's name. The wines nearest to it come first.
	Name []string
}

// What a fact adds to a BM25 score, and what a step from a name takes off.
const (
	identityScore = 100
	qualityScore  = 10
	nameStepScore = 10
)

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
// Facts count only in a query without them.
func (s *Snapshot) parseQuery(query string, facts []Fact) []clause {
	var (
		clauses, stopWords []clause
		tokenizer          text.Tokenizer
	)
	add := func(list *[]clause, c clause) {
		if len(c.stems) == 0 || slices.ContainsFunc(*list, func(other clause) bool { return slices.Equal(c.stems, other.stems) }) {
			return
		}
		if len(c.stems) == 1 {
			c.readings = mapped(s.formsOf(c.stems[0]), func(word uint32) reading { return reading{[]uint32{word}, 1} })
		} else if words := mapped(c.stems, s.words.find); !slices.Contains(words, 0) {
			c.readings = []reading{{words, 1}}
		}
		*list = append(*list, c)
	}
	parts := strings.Split(quotationMarks.Replace(query), `"`)
	for i, part := range parts {
		if quoted := i%2 == 1 && i < len(parts)-1; quoted {
			add(&clauses, clause{stems: stems(part)})
			continue
		}
		for _, token := range tokenizer.Split(part) {
			c := clause{stems: []string{Stem(token.Word)}, isOpen: i == len(parts)-1 && token.End == len(part)}
			if at := slices.IndexFunc(facts, func(f Fact) bool { return f.Start < token.End && token.Start < f.End }); at >= 0 && len(parts) == 1 {
				c.fact = &facts[at]
			}
			if text.IsStopWord(token.Word) && c.fact == nil {
				add(&stopWords, c)
			} else {
				add(&clauses, c)
			}
		}
	}
	if len(clauses) == 0 {
		return stopWords
	}
	return clauses
}

var quotationMarks = strings.NewReplacer("“", `"`, "”", `"`, "„", `"`, "«", `"`, "»", `"`)

// mend lets words match what they may be typos or beginnings of, and reports whether that added anything.
// Unless all is set, it mends only words that are nearly unknown beside their cure.
func (s *Snapshot) mend(clauses []clause, all bool) (added bool) {
	const mostCures, mostCompletions, rare = 3, 8, 3
	for i := range clauses {
		c := &clauses[i]
		own := s.frequency(s.words.find(c.stems[0]))
		if len(c.stems) > 1 || own > rare && !all || slices.ContainsFunc(c.readings, func(r reading) bool { return r.weight < 1 }) {
			continue
		}
		likeliest := func(words []uint32, most int) []uint32 {
			words = s.commonestFirst(filtered(words, func(word uint32) bool { return all || s.frequency(word) > 20*own }))
			return words[:min(len(words), most)]
		}
		cures := likeliest(s.words.near(c.stems[0]), mostCures)
		if c.isOpen && !hasDigit(c.stems[0]) {
			cures = appendNew(cures, likeliest(s.words.completions(c.stems[0]), mostCompletions))
		}
		for _, word := range cures {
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
