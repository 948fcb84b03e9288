package index

import (
	"math"
	"slices"

	"github.com/winegraph/winegraph/kg"
)

// Preferences rank wines as a merchant would offer them.
type Preferences struct {
	// Wishes are selections to put first. Each outweighs all that comes after it.
	Wishes []*Selection
	// Name has the folded words of a name that was asked for. The wines nearest to it come first.
	Name []string
	// OrdinaryPrice, if set, is the price from which a wine must make up in points for what it costs more.
	OrdinaryPrice float64
}

// What counts against a wine, in points.
const (
	perLogPrice  = 5
	unpriced     = 7
	perYear      = 0.15
	perRepeat    = 3
	perNameStep  = 1000
	unratedLevel = 86
)

// Preferred ranks the selected wines by the wishes that they meet, and then by their points, less
// some for a high price, for an old vintage, and for each better wine of the same winery.
func (sel *Selection) Preferred(p Preferences, size int) []Scored {
	const mostWishes, mostYears, perWish = 24, 15, 16 * perNameStep
	s := sel.snapshot
	var lent sets
	defer lent.release(0)
	wishes := mapped(p.Wishes[:min(len(p.Wishes), mostWishes)], lent.of)
	price, _ := sel.measureOf(kg.ByPrice, nil) // Wines have one.
	distance, usualYear := s.distanceFrom(p.Name), orNull(sel.Quantile(kg.ByVintage, 0.5))
	list := &shortlist{Snapshot: s, size: size, discount: func(score float64, ahead int) float64 {
		return score - perRepeat*flag(p.Name == nil)*float64(min(ahead, size))
	}}
	for _, row := range sel.rows() {
		met := 0.0
		for _, wish := range wishes {
			met = 2*met + flag(wish.Test(uint(row)))
		}
		score := (met+1)*perWish + orElse(s.column(winePoints).get(row), unratedLevel)
		if score -= perYear * orElse(min(max(usualYear-s.column(wineVintage).get(row), 0), mostYears), 0); score < list.floor {
			continue
		}
		if p.Name != nil {
			score -= perNameStep * distance(row)
		} else if p.OrdinaryPrice > 0 {
			score -= orElse(perLogPrice*math.Log(max(price(row)/p.OrdinaryPrice, 1)), unpriced)
		}
		list.offer(row, score)
	}
	return list.sorted()
}

// BestRated ranks the selected wines by their points alone.
func (sel *Selection) BestRated(size int) []Scored {
	top := sel.snapshot.newRanking(size)
	for _, row := range sel.rows() {
		top.offer(row, orElse(sel.snapshot.column(winePoints).get(row), 0))
	}
	return top.Sorted()
}

// Middling picks the wines whose prices are nearest the selection's median, which stand for it best.
func (sel *Selection) Middling(size int) []Scored {
	price, _ := sel.measureOf(kg.ByPrice, nil) // Wines have one.
	top, median := sel.snapshot.newRanking(size), orNull(sel.Quantile(kg.ByPrice, 0.5))
	for _, row := range sel.rows() {
		top.offer(row, orElse(min(price(row)/median, median/price(row)), 0))
	}
	return top.Sorted()
}

func orElse(value, otherwise float64) float64 {
	if math.IsNaN(value) {
		return otherwise
	}
	return value
}

// NumbersOf lists the known values of a field for ranked wines.
func (sel *Selection) NumbersOf(ranked []Scored, field kg.OrderField) []float64 {
	of, err := sel.measureOf(field, nil)
	if err != nil {
		return nil
	}
	return slices.DeleteFunc(mapped(ranked, func(wine Scored) float64 { return of(wine.row) }), math.IsNaN)
}
