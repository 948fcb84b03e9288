package index

import (
	"cmp"
	"slices"

	"github.com/winegraph/winegraph/kg"
)

// Tasting is what the index knows of one review, for mining patterns.
type Tasting struct {
	Review kg.ID
	// Points and Price are NaN if they are unknown.
	Points, Price float64
	// Descriptors index the names that come with it.
	Descriptors []uint32
}

// Tastings lists the selection's reviews in the order of their IDs, which is the same on every replica.
// It leaves out those of flawed bottles.
func (sel *Selection) Tastings() (tastings []Tasting, descriptors []string) {
	s, rows := sel.snapshot, sel.Reviews().rows()
	rows = slices.DeleteFunc(slices.Clone(rows), s.isFlawed)
	tastings = make([]Tasting, len(rows))
	numbers := make([]uint32, s.terms.ids.size)
	var all []uint32
	for i, row := range rows {
		start := len(all)
		for _, term := range s.list(reviewMentions).keys.at(row) {
			node := s.terms.nodes.at(term)
			if node == nil || isOffWheel(node) {
				continue
			}
			if numbers[term] == 0 {
				descriptors = append(descriptors, node.Name)
				numbers[term] = uint32(len(descriptors))
			}
			all = append(all, numbers[term]-1)
		}
		tastings[i] = Tasting{s.reviews.id(row), s.column(reviewPoints).get(row), s.column(reviewPrice).get(row), slices.Clip(all[start:])}
	}
	slices.SortFunc(tastings, func(a, b Tasting) int { return cmp.Compare(a.Review, b.Review) })
	return tastings, descriptors
}

// CoTasted lists the selected reviews of the wines that more than one taster or publication reviewed.
func (sel *Selection) CoTasted() (reviews []kg.ID) {
	s, r := sel.snapshot, &sel.snapshot.reviews
	for _, row := range sel.Reviews().rows() {
		byAnother := func(other uint32) bool { return s.haveOtherCritics(row, other) }
		if !s.isFlawed(row) && slices.ContainsFunc(s.list(reviewWine).rows.at(r.wineOf.at(row)), byAnother) {
			reviews = append(reviews, r.id(row))
		}
	}
	return reviews
}

func (s *Snapshot) haveOtherCritics(review, other uint32) bool {
	tasters, publications := &s.list(reviewTaster).keys, &s.list(reviewPublication).keys
	return !slices.Equal(tasters.at(review), tasters.at(other)) || !slices.Equal(publications.at(review), publications.at(other))
}
