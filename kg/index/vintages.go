package index

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/winegraph/winegraph/kg"
)

// OtherVintages selects the winery's other wines whose titles differ from a wine's only in the year.
func (s *Snapshot) OtherVintages(wine kg.ID) *Selection {
	w, row := &s.wines, s.wines.row(wine)
	sel := &Selection{snapshot: s, kind: kg.KindWine, query: []any{wine, "vintages"}}
	title := s.timelessTitle(row)
	for _, winery := range w.winery.keys.at(row) {
		sel.listed = filtered(w.winery.rows.at(winery), func(other uint32) bool {
			return other != row && w.vintage.get(other) != w.vintage.get(row) && s.timelessTitle(other) == title &&
				slices.Equal(w.varieties.keys.at(other), w.varieties.keys.at(row))
		})
	}
	return sel
}

func (s *Snapshot) timelessTitle(wine uint32) string {
	year := "nv"
	if vintage := s.wines.vintage.get(wine); !math.IsNaN(vintage) {
		year = strconv.Itoa(int(vintage))
	}
	return strings.Replace(" "+s.wines.titles.at(wine)+" ", " "+year+" ", " ", 1)
}
