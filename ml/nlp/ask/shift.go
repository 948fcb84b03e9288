package ask

import (
	"cmp"
	"math"
	"slices"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/index"
)

// What comparatives are measured from when nothing has been shown, in US dollars, points and years.
const (
	ordinaryPrice  = 25
	expensivePrice = 50
	highPoints     = 90
	matureAge      = 10
)

// How far a comparative moves: a price by a share of it, and a scale of taste by a share of what is left of it, or at least a step.
const (
	priceStep  = 0.25
	scaleShare = 0.2
	scaleStep  = 0.08
)

// shifted is the bound that "cheaper", "better" or "softer" sets: beyond the example, or else beyond the
// wines last shown and the last limit.
func (f *refiner) shifted(of facet, rises bool) condition {
	var old kg.Range
	if i := slices.IndexFunc(f.kept, func(c condition) bool { return c.facet == of && !c.negated }); i >= 0 {
		old = f.kept[i].bounds
	}
	var marks []float64
	if typical, known := f.typical(of, rises); known {
		marks = append(marks, typical)
	}
	limit, stretch := cmp.Or(ceilingOf(old), floorOf(old)), 1-priceStep
	if rises {
		limit, stretch = cmp.Or(floorOf(old), ceilingOf(old)), 1+priceStep
	}
	switch facing := rises && floorOf(old) != nil || !rises && ceilingOf(old) != nil; {
	case limit != nil && of == facetPrice && facing:
		marks = append(marks, math.Round(*limit*stretch))
	case limit != nil && (facing || of != facetPoints):
		marks = append(marks, *limit)
	case len(marks) == 0:
		marks = append(marks, f.usualMark(of, rises))
	}
	if rises {
		return condition{facet: of, bounds: kg.Range{Gt: new(slices.Max(marks))}}
	}
	return condition{facet: of, bounds: kg.Range{Lt: new(slices.Min(marks))}}
}

// typical is a step beyond the example's median, or that of the wines that the previous filter shows first.
func (f *refiner) typical(of facet, rises bool) (float64, bool) {
	const usualPage = 10
	var median *float64
	if f.example != nil {
		median = Median(f.example, f.question.Among, of.field())
	} else if len(f.kept) > 0 {
		shown := f.wines(f.question.Among, f.kept...)
		numbers := shown.NumbersOf(shown.Preferred(index.Preferences{OrdinaryPrice: f.ordinaryPrice()}, usualPage), of.field())
		if slices.Sort(numbers); len(numbers) > 0 {
			median = &numbers[len(numbers)/2]
		}
	}
	switch sign := 2*flag(rises) - 1; {
	case median == nil:
		return 0, false
	case of == facetSweetness && rises && *median < f.usualMark(of, rises):
		return f.usualMark(of, rises), true
	case of.isScale():
		step := max(scaleShare*math.Abs(flag(rises)-*median), scaleStep)
		return math.Round(100*max(*median+sign*step, scaleStep)) / 100, true
	case of == facetPrice && f.example != nil && !rises:
		// The dearer the example, the more its admirer hopes to save.
		return math.Round((1 - priceStep) * math.Sqrt(*median*min(*median, expensivePrice*f.dollar()))), true
	}
	return *median, true
}

// Median is that of some wines. If a shop's offers limit the answer, a price is the shop's or else the
// critics', and never another seller's.
func Median(wines, among *index.Selection, field kg.OrderField) *float64 {
	if field != kg.ByPrice || !among.HasShelfPrices() {
		return wines.Quantile(field, 0.5)
	}
	return cmp.Or(among.Intersection(wines).Quantile(field, 0.5), wines.Reviews().Quantile(field, 0.5))
}

func (f *refiner) usualMark(of facet, rises bool) float64 {
	switch {
	case of == facetPoints:
		return highPoints
	case of == facetVintage:
		return float64(f.question.Year - matureAge)
	case of.isScale():
		edges := kg.WineSchema.Field(of.String()).Bands.Edges
		return edges[int(flag(rises && of != facetSweetness))] + scaleStep*flag(!rises && of != facetSweetness)
	case rises:
		return math.Round(expensivePrice * f.dollar())
	}
	return math.Round(ordinaryPrice * f.dollar())
}
