package index

import (
	"cmp"
	"math/bits"
	"slices"
	"strings"

	"github.com/bits-and-blooms/bitset"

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

// InNames counts the times that a word or a phrase occurs in wines' names.
func (s *Snapshot) InNames(phrase string) int { return len(s.rowsWithPhrase(&s.wines.text, phrase)) }

// InNotes is InNames for notes. Shops' descriptions count once for each wine, since its sizes repeat them.
func (s *Snapshot) InNotes(phrase string) int {
	described := kg.Distinct(mapped(s.rowsWithPhrase(&s.offers.text, phrase), s.offers.wineOf.at))
	return len(s.rowsWithPhrase(&s.reviews.text, phrase)) + len(described)
}

// Cures lists the words that a folded word may be a typo of, the commonest first.
func (s *Snapshot) Cures(word string) []string {
	return mapped(s.commonestFirst(s.words.near(Stem([]byte(word)))), s.words.words.at)
}

// Soundalikes lists the common words of wines' names that a folded word may be a poor spelling of, the commonest first.
func (s *Snapshot) Soundalikes(word string) []string {
	const shortest, oneIn, mostLetters = 4, 2000, 6
	var found []uint32
	sound, letters := byEar(word), lettersOf(word)
	for number := uint32(1); number < s.words.size && len(word) >= shortest; number++ {
		if bits.OnesCount32(s.words.letters.at(number)^letters) > mostLetters || len(s.wines.text.rows.at(number)) <= int(s.wines.ids.size)/oneIn {
			continue
		}
		if other := s.words.words.at(number); other != word && withinSlips(sound, byEar(other), (len(sound)-2)/3) {
			found = append(found, number)
		}
	}
	return mapped(s.commonestFirst(found), s.words.words.at)
}

// Completions lists the words that begin with a folded one, the commonest first.
func (s *Snapshot) Completions(prefix string) []string {
	return mapped(s.commonestFirst(s.words.completions(prefix)), s.words.words.at)
}

// commonestFirst leaves out the words that no text has any more.
func (s *Snapshot) commonestFirst(words []uint32) []uint32 {
	words = slices.DeleteFunc(words, func(word uint32) bool { return s.frequency(word) == 0 })
	slices.SortFunc(words, func(a, b uint32) int {
		return cmp.Or(s.frequency(b)-s.frequency(a), strings.Compare(s.words.words.at(a), s.words.words.at(b)))
	})
	return words
}

// Saying narrows a selection of wines to those with a phrase in their names, notes or descriptions.
func (sel *Selection) Saying(phrase string) *Selection {
	s := sel.snapshot
	wines := addRows(s.winesOfReviews(s.wines.none(), s.rowsWithPhrase(&s.reviews.text, phrase)), s.rowsWithPhrase(&s.wines.text, phrase))
	addRows(wines, mapped(s.rowsWithPhrase(&s.offers.text, phrase), s.offers.wineOf.at))
	wines.InPlaceIntersection(sel.set())
	return sel.derive(kg.KindWine, rowsOf(wines), []string{"saying", phrase})
}

// Titled narrows a selection of wines to those with a phrase in their titles.
func (sel *Selection) Titled(phrase string) *Selection {
	s, words := sel.snapshot, mapped(stems(phrase), sel.snapshot.words.find)
	titled := filtered(s.rowsWithPhrase(&s.wines.text, phrase), func(row uint32) bool { return occurrences(firstPhrase(s.wines.text.keys.at(row)), words) > 0 })
	return sel.Intersection(sel.derive(kg.KindWine, titled, []string{"titled", phrase}))
}

// byNames counts each phrase as a clause, since it may cost as much.
func (v *filter) byNames(set *bitset.BitSet, phrases []string) {
	if len(phrases) == 0 {
		return
	}
	named := v.none(v.wines.table)
	for _, phrase := range phrases {
		if v.err = cmp.Or(v.err, checkQuery(phrase)); !v.enter() {
			return
		}
		addRows(named, v.rowsWithPhrase(&v.wines.text, phrase))
		v.leave(len(v.lent))
	}
	set.InPlaceIntersection(named)
}
