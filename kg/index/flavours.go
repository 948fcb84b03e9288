package index

import (
	"cmp"
	"slices"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/taste"
)

// Flavours lists a wine's leading aromas and flavours: those that most of its reviews and offers
// mention, or else its usual ones. Among equals come first those that are usual for it, then those
// with the fewest kinds: clove tells more than spice.
func (s *Snapshot) Flavours(wine *kg.Wine) []*kg.Term {
	var usual []uint32
	for _, name := range wine.UsualFlavours {
		usual = appendNew(usual, filtered(s.resolve(kg.KindDescriptor, name), s.mayLead))
	}
	row := s.wines.row(wine.ID)
	mentioned := filtered(s.wines.mentions.keys.at(row), s.mayLead)
	if len(mentioned) == 0 {
		return s.termsAt(usual[:min(len(usual), taste.MaxFlavours)])
	}
	votes := s.votesOn(row)
	leading := filtered(mentioned, func(wider uint32) bool {
		return !slices.ContainsFunc(mentioned, func(kind uint32) bool { return votes[kind] >= votes[wider] && s.liesUnder(kind, []uint32{wider}) })
	})
	ranks := make(map[uint32]int, len(leading))
	for _, own := range leading {
		if ranks[own] = slices.IndexFunc(usual, func(u uint32) bool { return slices.Contains(s.ancestry(own), u) }); ranks[own] < 0 {
			ranks[own] = len(usual) + len(s.terms.parents.rows.at(own))
		}
	}
	slices.SortFunc(leading, func(a, b uint32) int {
		return cmp.Or(votes[b]-votes[a], ranks[a]-ranks[b], kg.CompareNames(s.terms.nodes.at(a), s.terms.nodes.at(b)))
	})
	return s.termsAt(leading[:min(len(leading), taste.MaxFlavours)])
}

// votesOn counts the reviews of a wine that mention each descriptor. Its offers count as one more.
func (s *Snapshot) votesOn(wine uint32) map[uint32]int {
	votes := map[uint32]int{}
	for _, offer := range s.list(offerWine).rows.at(wine) {
		for _, descriptor := range s.offers.mentions.keys.at(offer) {
			votes[descriptor] = 1
		}
	}
	for _, review := range s.list(reviewWine).rows.at(wine) {
		for _, descriptor := range s.list(reviewMentions).keys.at(review) {
			if !s.isFlawed(review) {
				votes[descriptor]++
			}
		}
	}
	return votes
}

// IsFlavour is true of an aroma or a flavour that says more than "fruit".
func (s *Snapshot) IsFlavour(descriptor kg.ID) bool { return s.mayLead(s.terms.row(descriptor)) }

// mayLead is true of a flavour that says more than "fruit".
func (s *Snapshot) mayLead(descriptor uint32) bool {
	return s.isFlavour(descriptor) && !slices.Contains([]string{"fruit", "fruit forward"}, s.terms.nodes.at(descriptor).Key)
}

// isFlavour is true of aromas and flavours. A wheel files praise and structure under Overall.
func (s *Snapshot) isFlavour(descriptor uint32) bool {
	term := s.terms.nodes.at(descriptor)
	if term == nil || term.Kind != kg.KindDescriptor || isOffWheel(term) || term.Sense == "touch" {
		return false
	}
	return !slices.ContainsFunc(s.Above(term.ID), func(wider *kg.Term) bool {
		return wider.Kind == kg.KindCategory && kg.Fold(wider.Name) == "overall"
	})
}
