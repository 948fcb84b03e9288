package ask

import (
	"math"
	"slices"

	"github.com/winegraph/winegraph/kg"
)

// figure is a number, or a range, with all that its cues say.
type figure struct {
	cue
	low, high float64
	isDecade  bool
}

func (f *figure) hear(c cue) {
	if c.comparison != unstated && (f.comparison == unstated || f.comparison == about || c.comparison != about && f.comparison == exactly) {
		f.comparison = c.comparison
	}
	if f.unit == noUnit {
		f.unit = c.unit
	}
	// "For" and "budget" hint at dollars only weakly, as in "for a 90+ score".
	if c.hint != noUnit && (f.hint == noUnit || f.hint == dollars) {
		f.hint = c.hint
	}
}

// The figures that a unit can take.
const (
	maxPrice      = 1e6
	minPoints     = 50
	usualPoints   = 80
	maxPoints     = 100
	maxAlcohol    = 25
	aboutFraction = 0.2
)

func isYear(value float64) bool { return value == math.Trunc(value) && 1800 < value && value < 2200 }

// settledUnit goes by the stated unit, then by a hint that fits, then by the size of the number.
func (f *figure) settledUnit() unit {
	isScore := usualPoints <= f.low && f.high <= maxPoints
	isLowerBound := f.comparison == atLeast || f.comparison == above
	switch {
	case f.unit != noUnit:
		return f.unit
	case f.hint == points && f.low >= minPoints, f.hint == percent:
		return f.hint
	case isYear(f.low) && (f.hint == vintage || math.Mod(f.low, 100) != 0 || f.hint != dollars && f.comparison != below):
		return vintage
	case f.hint == points || f.hint == vintage:
		return otherUnit
	case isScore && f.low < maxPoints && (isLowerBound && (f.hint == noUnit || f.comparison == atLeast) || f.comparison == between && f.hint == noUnit):
		return points
	case f.comparison != unstated, f.hint == dollars && f.low >= 10:
		return dollars
	}
	return otherUnit
}

func (f *figure) piece(year int) piece {
	f.low, f.high = min(f.low, f.high), max(f.low, f.high)
	bounded := func(of facet, unstatedMeans comparison, margin float64) piece {
		if f.comparison == unstated {
			f.comparison = unstatedMeans
		}
		c := condition{facet: of, bounds: f.bounds(margin)}
		p := piece{role: roleCondition, condition: c}
		// "Not over $30" is a price too, so unlike a complement it leaves out unpriced wines.
		if i := slices.Index([]comparison{below, atMost, above, atLeast}, f.comparison); i >= 0 {
			f.comparison = []comparison{atLeast, above, atMost, below}[i]
			p.opposite = &condition{facet: of, bounds: f.bounds(margin)}
		}
		return p
	}
	if f.isDecade && (f.comparison == unstated || f.comparison == about) {
		f.comparison = between
	}
	switch u := f.settledUnit(); {
	case u == dollars && f.high <= maxPrice:
		return bounded(facetPrice, atMost, math.Round(f.low*aboutFraction))
	case u == points && f.low >= minPoints && f.high <= maxPoints:
		return bounded(facetPoints, atLeast, 1)
	case u == percent && f.high <= maxAlcohol:
		return bounded(facetAlcohol, about, 0.5)
	case u == vintage && isYear(f.high):
		return bounded(facetVintage, exactly, 1)
	case u == yearsOld && f.high < 200:
		f.turnAgeIntoVintage(float64(year))
		return bounded(facetVintage, about, 1)
	case u == readyYear && isYear(f.low):
		return piece{role: roleCondition, condition: condition{facet: facetReady, year: int(f.low)}}
	case u == foreignMoney:
		return piece{role: roleAside, why: "prices are in US dollars"}
	}
	return piece{role: roleAside}
}

// turnAgeIntoVintage mirrors the comparison, except for "older than", which already speaks of vintages.
func (f *figure) turnAgeIntoVintage(year float64) {
	f.low, f.high = year-f.high, year-f.low
	if mirrored, found := map[comparison]comparison{below: above, atMost: atLeast, above: below, atLeast: atMost}[f.comparison]; found && f.hint != vintage {
		f.comparison = mirrored
	}
}

func (f *figure) bounds(margin float64) kg.Range {
	low, high := f.low, f.high
	switch f.comparison {
	case below:
		return kg.Range{Lt: &low}
	case atMost:
		return kg.Range{Lte: &high}
	case above:
		return kg.Range{Gt: &high}
	case atLeast:
		return kg.Range{Gte: &low}
	case about:
		return kg.Range{Gte: new(low - margin), Lte: new(high + margin)}
	case between:
		return kg.Range{Gte: &low, Lte: &high}
	}
	return kg.Range{Eq: &low}
}
