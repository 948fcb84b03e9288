package index

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
)

// TermsContaining lists the terms of a kind with a name that holds the words of a phrase, in order.
func (s *Snapshot) TermsContaining(kind kg.Kind, phrase string) []*kg.Term {
	terms := s.termsAt(slices.Compact(slices.Clone(s.rowsWithPhrase(&s.terms.text, phrase))))
	return slices.DeleteFunc(terms, func(term *kg.Term) bool { return term.Kind != kind })
}

func (s *Snapshot) rowsWithPhrase(x *inverted, phrase string) []uint32 {
	words := mapped(stems(phrase), s.words.find)
	if len(words) == 0 || slices.Contains(words, 0) {
		return nil
	}
	return rowsWith(x, words)
}

// Usage counts the times that a folded word occurs in wines' names, and in notes. Shops' descriptions
// count once for each wine, since its sizes repeat them.
func (s *Snapshot) Usage(word string) (inNames, inNotes int) {
	number := s.words.find(Stem([]byte(word)))
	described := addRows(s.wines.none(), mapped(s.offers.text.rows.at(number), s.offers.wineOf.at))
	return len(s.wines.text.rows.at(number)), len(s.reviews.text.rows.at(number)) + int(described.Count())
}

// Cures lists the words that a folded word may be a typo of, the commonest first.
func (s *Snapshot) Cures(word string) []string {
	cures := s.words.near(Stem([]byte(word)))
	slices.SortFunc(cures, func(a, b uint32) int {
		return cmp.Or(s.frequency(b)-s.frequency(a), strings.Compare(s.words.words.at(a), s.words.words.at(b)))
	})
	return mapped(cures, s.words.words.at)
}

// Saying narrows a selection of wines to those with a phrase in their names, notes or descriptions.
func (sel *Selection) Saying(phrase string) *Selection {
	s := sel.snapshot
	wines := addRows(s.winesOfReviews(s.wines.none(), s.rowsWithPhrase(&s.reviews.text, phrase)), s.rowsWithPhrase(&s.wines.text, phrase))
	addRows(wines, mapped(s.rowsWithPhrase(&s.offers.text, phrase), s.offers.wineOf.at))
	wines.InPlaceIntersection(sel.set())
	return sel.derive(kg.KindWine, rowsOf(wines), []string{"saying", phrase})
}

// Named narrows a selection of wines to those with a phrase in their names.
func (sel *Selection) Named(phrase string) *Selection {
	s := sel.snapshot
	wines := addRows(s.wines.none(), s.rowsWithPhrase(&s.wines.text, phrase))
	wines.InPlaceIntersection(sel.set())
	return sel.derive(kg.KindWine, rowsOf(wines), []string{"named", phrase})
}

// Granting ranks the selected wines by the wishes that they meet, and then by points. A wish, of
// which the first 32 count, outweighs all those after it.
func (sel *Selection) Granting(wishes []*Selection, size int) []Scored {
	const mostWishes, abovePoints = 32, 128
	s := sel.snapshot
	wishes = wishes[:min(len(wishes), mostWishes)]
	// Rows ascend in every selection, so each wish is walked once.
	next := make([]int, len(wishes))
	top := s.newRanking(size)
	for _, row := range sel.rows() {
		met := 0.0
		for i, wish := range wishes {
			for next[i] < len(wish.rows()) && wish.rows()[next[i]] < row {
				next[i]++
			}
			met = 2*met + flag(next[i] < len(wish.rows()) && wish.rows()[next[i]] == row)
		}
		points := s.column(winePoints).get(row)
		if math.IsNaN(points) {
			points = 0
		}
		top.offer(row, met*abovePoints+points)
	}
	return top.Sorted()
}

// NumbersOf lists the known points, prices or vintages of ranked wines.
func (sel *Selection) NumbersOf(ranked []Scored, field kg.OrderField) []float64 {
	of, err := sel.measureOf(field, nil)
	if err != nil {
		return nil
	}
	return slices.DeleteFunc(mapped(ranked, func(wine Scored) float64 { return of(wine.row) }), math.IsNaN)
}
