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
	row, vintage, wineries, varieties := s.wines.row(wine), s.column(wineVintage), s.list(wineWinery), s.list(wineVarieties)
	sel := &Selection{snapshot: s, kind: kg.KindWine, query: []any{wine, "vintages"}}
	title := s.timelessTitle(row)
	for _, winery := range wineries.keys.at(row) {
		sel.listed = filtered(wineries.rows.at(winery), func(other uint32) bool {
			return other != row && vintage.get(other) != vintage.get(row) && s.timelessTitle(other) == title &&
				slices.Equal(varieties.keys.at(other), varieties.keys.at(row))
		})
	}
	return sel
}

func (s *Snapshot) timelessTitle(wine uint32) string {
	year := "nv"
	if vintage := s.column(wineVintage).get(wine); !math.IsNaN(vintage) {
		year = strconv.Itoa(int(vintage))
	}
	return strings.Replace(" "+s.wines.titles.at(wine)+" ", " "+year+" ", " ", 1)
}
