package ask

import (
	"math"
	"slices"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/money"
)

// quantity is a number, or a range, with all that its cues say.
type quantity struct {
	cue
	low, high float64
	isDecade  bool
}

func (q *quantity) hear(c cue) {
	if c.comparison != unstated && (q.comparison == unstated || q.comparison == about || c.comparison != about && q.comparison == exactly) {
		q.comparison = c.comparison
	}
	if q.unit == noUnit || q.currency == "$" && c.currency != "" {
		q.unit, q.currency = c.unit, c.currency
	}
	// "For" and "budget" hint at money only weakly, as in "for a 90+ score".
	if c.hint != noUnit && (q.hint == noUnit || q.hint == amount) {
		q.hint = c.hint
	}
}

// The range of values that each unit can take.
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
func (q *quantity) settledUnit() unit {
	isScore := usualPoints <= q.low && q.high <= maxPoints
	isLowerBound := q.comparison == atLeast || q.comparison == above
	switch {
	case q.unit != noUnit:
		return q.unit
	case q.hint == points && q.low >= minPoints, q.hint == percent:
		return q.hint
	case isYear(q.low) && (q.hint == vintage || math.Mod(q.low, 100) != 0 || q.hint != amount && q.comparison != below):
		return vintage
	case q.hint == points || q.hint == vintage:
		return otherUnit
	case isScore && q.low < maxPoints && (isLowerBound && (q.hint == noUnit || q.comparison == atLeast) || q.comparison == between && q.hint == noUnit):
		return points
	case q.comparison != unstated, q.hint == amount && q.low >= 10:
		return amount
	}
	return otherUnit
}

func (q *quantity) piece(year int, rates money.Rates) piece {
	q.low, q.high = min(q.low, q.high), max(q.low, q.high)
	bounded := func(of facet, unstatedMeans comparison, margin float64) piece {
		if q.comparison == unstated {
			q.comparison = unstatedMeans
		}
		p := conditionPiece(condition{facet: of, bounds: q.bounds(margin)})
		// "Not over $30" is a price too, so unlike a complement it leaves out unpriced wines.
		if i := slices.Index([]comparison{below, atMost, above, atLeast}, q.comparison); i >= 0 {
			q.comparison = []comparison{atLeast, above, atMost, below}[i]
			p.opposite = new(conditionPiece(condition{facet: of, bounds: q.bounds(margin)}))
		}
		return p
	}
	if q.isDecade && (q.comparison == unstated || q.comparison == about) {
		q.comparison = between
	}
	switch u := q.settledUnit(); {
	case u == amount && q.high <= maxPrice && !q.convert(rates):
		return q.inOwnCurrency(bounded(facetPrice, atMost, math.Round(q.low*aboutFraction)))
	case u == amount && q.high <= maxPrice:
		return bounded(facetPrice, atMost, math.Round(q.low*aboutFraction))
	case u == points && q.low >= minPoints && q.high <= maxPoints:
		return bounded(facetPoints, atLeast, 1)
	case u == percent && q.high <= maxAlcohol:
		return bounded(facetAlcohol, about, 0.5)
	case u == vintage && isYear(q.high):
		return bounded(facetVintage, exactly, 1)
	case u == yearsOld && q.high < 200:
		q.turnAgeIntoVintage(float64(year))
		return bounded(facetVintage, about, 1)
	case u == readyYear && isYear(q.low):
		return conditionPiece(condition{facet: facetReady, year: int(q.low)})
	}
	return piece{role: roleAside}
}

// convert puts an amount in the graph's currency, and reports whether there was a rate.
func (q *quantity) convert(rates money.Rates) bool {
	if q.currency == "" || q.currency == "$" && kg.CurrencySign(rates.Code) == "$" {
		return true
	}
	if q.currency == "$" {
		q.currency = money.USD
	}
	low, high := rates.Convert(new(q.low), q.currency), rates.Convert(new(q.high), q.currency)
	if low != nil {
		q.low, q.high = *low, *high
	}
	return low != nil
}

// inOwnCurrency holds a price to the offers that are in its currency, which need no rate.
func (q *quantity) inOwnCurrency(p piece) piece {
	if p.condition = offered(kg.OfferFilter{Currency: []string{q.currency}, Price: new(p.condition.bounds)}); p.opposite != nil {
		p.opposite = new(q.inOwnCurrency(*p.opposite))
	}
	return p
}

// turnAgeIntoVintage mirrors the comparison, except for "older than", which already speaks of vintages.
func (q *quantity) turnAgeIntoVintage(year float64) {
	q.low, q.high = year-q.high, year-q.low
	if mirrored, found := map[comparison]comparison{below: above, atMost: atLeast, above: below, atLeast: atMost}[q.comparison]; found && q.hint != vintage {
		q.comparison = mirrored
	}
}

func (q *quantity) bounds(margin float64) kg.Range {
	low, high := q.low, q.high
	switch q.comparison {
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
