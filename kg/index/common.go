package index

import (
	"cmp"
	"slices"

	"github.com/winegraph/winegraph/kg"
)

// Common is the type, place and grapes that two wines share.
type Common struct {
	// Type is a division of their style, such as "tawny", or empty.
	Type string
	// Place is the narrowest that both are from, or nil.
	Place *kg.Term
	// Grapes are the varieties that both list, or else those that one lists and the other's named blend is made of.
	Grapes []*kg.Term
}

// InCommon compares two wines.
func (s *Snapshot) InCommon(a, b kg.ID) (common Common) {
	c := &s.cohorts
	x, y := s.cohortOf(s.wines.row(a)), s.cohortOf(s.wines.row(b))
	if kind := c.types.at(x); kind != 0 && kind == c.types.at(y) {
		common.Type = wineTypes[kind-1].name
	}
	places := s.byRarity(intersection(c.places.keys.at(x), c.places.keys.at(y)))
	// Of two that hold the same wines, the one lies within the other.
	places = filtered(places, func(place uint32) bool {
		return !slices.ContainsFunc(places, func(other uint32) bool { return slices.Contains(s.terms.parents.keys.at(other), place) })
	})
	if terms := s.termsAt(places); len(terms) > 0 {
		common.Place = terms[0]
	}
	grapes := intersection(c.grapes.keys.at(x), c.grapes.keys.at(y))
	if len(grapes) == 0 {
		grapes = append(s.blendedInto(x, y), s.blendedInto(y, x)...)
	}
	common.Grapes = s.termsByName(filtered(grapes, func(grape uint32) bool {
		isClone := func(other uint32) bool { return slices.Contains(s.terms.parents.keys.at(other), grape) }
		return !slices.ContainsFunc(grapes, isClone)
	}))
	return common
}

// blendedInto lists those of a cohort's grapes that go into another's named blend.
func (s *Snapshot) blendedInto(cohort, other uint32) (grapes []uint32) {
	for _, blend := range s.cohorts.grapes.keys.at(other) {
		grapes = appendNew(grapes, intersection(s.cohorts.grapes.keys.at(cohort), s.list(varietyBlendOf).keys.at(blend)))
	}
	return grapes
}

// sharedFlavours are those that the notes on both wines name, but for mere fruit.
func (s *Snapshot) sharedFlavours(a, b uint32) []*kg.Term {
	shared := intersection(s.wines.mentions.keys.at(a), s.wines.mentions.keys.at(b))
	return s.termsAt(s.byRarity(filtered(shared, s.mayLead)))
}

func (s *Snapshot) byRarity(terms []uint32) []uint32 {
	r := s.lazy.rarities()
	slices.SortFunc(terms, func(x, y uint32) int {
		return cmp.Or(cmp.Compare(r[y], r[x]), cmp.Compare(s.terms.names.at(x), s.terms.names.at(y)), cmp.Compare(s.terms.id(x), s.terms.id(y)))
	})
	return terms
}

func intersection(a, b []uint32) []uint32 {
	return filtered(a, func(key uint32) bool { return slices.Contains(b, key) })
}
