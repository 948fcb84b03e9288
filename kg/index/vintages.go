package index

import (
	"math"

	"github.com/winegraph/winegraph/kg"
)

// OtherVintages selects the wines of a wine's cuvée that are of another year.
func (s *Snapshot) OtherVintages(wine kg.ID) *Selection {
	row, vintage, cuvees := s.wines.row(wine), s.column(wineVintage), s.list(wineCuvee)
	sel := &Selection{snapshot: s, kind: kg.KindWine, query: []any{wine, "vintages"}}
	for _, cuvee := range cuvees.keys.at(row) {
		// A comparison with an unknown year is false.
		sel.listed = filtered(cuvees.rows.at(cuvee), func(other uint32) bool {
			return vintage.get(other) < vintage.get(row) || vintage.get(other) > vintage.get(row)
		})
	}
	return sel
}

// ByVintage parts the selected wines by their year. Those that have none are under 0.
func (sel *Selection) ByVintage() map[int][]kg.ID {
	s, byYear := sel.snapshot, map[int][]kg.ID{}
	for _, row := range sel.rows() {
		year := 0
		if vintage := s.column(wineVintage).get(row); !math.IsNaN(vintage) {
			year = int(vintage)
		}
		byYear[year] = append(byYear[year], s.wines.id(row))
	}
	return byYear
}
