package index

import (
	"slices"

	"github.com/bits-and-blooms/bitset"

	"github.com/winegraph/winegraph/kg"
)

// Terms selects the terms of one kind that match a filter, which may be nil.
func (s *Snapshot) Terms(kind kg.Kind, f *kg.TermFilter) (*Selection, error) {
	return s.All(kind).FilterTerms(f)
}

// FilterTerms narrows a selection of terms.
func (sel *Selection) FilterTerms(f *kg.TermFilter) (*Selection, error) {
	s, kind := sel.snapshot, sel.kind
	return narrow(sel, f, func(v *filter, set *bitset.BitSet, f *kg.TermFilter) {
		if v.takes(len(f.Name)) {
			set.InPlaceIntersection(addRows(s.terms.none(), s.resolveAll(kind, f.Name)))
		}
		if f.Search != nil && kg.Fold(*f.Search) != "" {
			var typed typing
			if typed, v.err = s.readTyping(*f.Search, false); v.err == nil {
				set.InPlaceIntersection(s.matchTyping(typed, s.terms.table))
			}
		}
		retain(set, s.termsUnder(kind, f.Within, f.Level))
	})
}

// termsUnder tests for a term of the kind that, where given, lies under a name and has a level.
func (s *Snapshot) termsUnder(kind kg.Kind, within *string, level *kg.Level) func(row uint32) bool {
	var wider []uint32
	if within != nil && onWheel(kind) {
		wider = s.resolve(kind, *within)
	} else if within != nil {
		wider = s.resolve(kg.KindRegion, *within)
	}
	return func(row uint32) bool {
		term := s.terms.nodes.at(row)
		return term != nil && term.Kind == kind && (level == nil || term.Level == *level) && (within == nil || s.liesUnder(row, wider))
	}
}

// Mentioned lists the descriptors of all a wine's reviews and offers, by name.
func (s *Snapshot) Mentioned(wine kg.ID) []*kg.Term {
	return s.termsByName(s.wines.mentions.keys.at(s.wines.row(wine)))
}

func (s *Snapshot) termsByName(rows []uint32) []*kg.Term {
	terms := s.termsAt(rows)
	slices.SortFunc(terms, kg.CompareNames)
	return terms
}

func (s *Snapshot) wineCount(term uint32) int { return len(s.winesOfTerm(term)) }

func (s *Snapshot) winesOfTerm(term uint32) []uint32 {
	node := s.terms.nodes.at(term)
	if node.Kind == kg.KindSeller {
		return s.winesOfSeller(node.ID).rows()
	}
	x, kind := s.linksTo(node.Kind, kg.KindWine)
	if kind == kg.KindWine {
		return x.rows.at(term)
	}
	if reviews := x.rows.at(term); len(reviews) < pageSize {
		return kg.Distinct(mapped(reviews, s.reviews.wineOf.at))
	}
	var lent sets
	defer lent.release(0)
	wines := lent.none(s.wines.table)
	s.addList(wines, longList{of: x, key: term, asWines: true})
	return rowsOf(wines)
}

// Wineries lists those of the selected wines.
func (sel *Selection) Wineries() []*kg.Term { return sel.termsOf(wineWinery) }

// Regions lists the narrowest of each selected wine.
func (sel *Selection) Regions() []*kg.Term { return sel.termsOf(wineRegion) }

func (sel *Selection) termsOf(edge *kg.Field) []*kg.Term {
	var terms []uint32
	for _, row := range sel.rows() {
		terms = append(terms, sel.snapshot.list(edge).keys.at(row)...)
	}
	return sel.snapshot.termsAt(kg.Distinct(terms))
}
