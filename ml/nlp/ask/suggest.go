package ask

import (
	"cmp"
	"math"
	"slices"

	"github.com/winegraph/winegraph/kg"
)

// pairFoods lets the food that decides admit the wines that suit it. Once the asker has chosen the
// wine, or if none would be left, it only ranks. So do the other foods, since few notes name any one.
func (f *refiner) pairFoods(foods []condition) {
	names := slices.Concat(mapped(foods, func(food condition) []string { return food.alternatives()[0][0].names })...)
	if len(names) == 0 {
		return
	}
	decisive := slices.MinFunc(names, func(a, b string) int {
		return cmp.Compare(cmp.Or(f.pairings[a].line, math.MaxInt), cmp.Or(f.pairings[b].line, math.MaxInt))
	})
	onMenu := mapped(names, func(name string) string {
		food, _ := f.wheel.LookupFood(name)
		return cmp.Or(food, name)
	})
	pairing, recommended := f.pairings[decisive], allOf(named(facetFood, kg.Distinct(onMenu)...), notPoor())
	admitted := either(append([][]condition{{named(facetFood, decisive)}}, pairing.condition.alternatives()...)...)
	if f.has(facetStyle) || f.has(facetVariety) || f.name != nil || !f.hasWines(append(slices.Clip(f.kept), admitted)...) {
		f.notes = append(f.notes, "preferably to go with "+decisive)
	} else {
		f.kept = append(f.kept, admitted)
	}
	// Among the classic pairings, one that a critic suggests for the dish comes first, unless it is a poor wine.
	f.wishes = slices.Concat(f.wishes, []condition{pairing.condition}, pairing.wishes, []condition{recommended})
}

func notPoor() condition {
	const goodPoints = 88
	return condition{facet: facetPoints, bounds: kg.Range{Lt: new(float64(goodPoints))}}.negation()
}

// preferPlainGrapes puts a still Chardonnay before a sparkling one, and a Merlot before a blend.
func (f *refiner) preferPlainGrapes() {
	grapes := filtered(f.kept, func(c condition) bool { return c.facet == facetVariety && !c.negated })
	if len(grapes) != 1 || grapes[0].match != "" || f.name != nil {
		return
	}
	if style := usualStyle(f.question.Gazetteer, facetVariety, grapes[0].names[0]); style != "" && len(grapes[0].names) == 1 {
		f.wishes = append(f.wishes, named(facetStyle, string(style)))
	}
	f.wishes = append(f.wishes, grapes[0].matching(kg.Alone))
}

// suitOccasions adds what each usually calls for, unless the asker has said otherwise, or no wine would be left.
func (f *refiner) suitOccasions() {
	slices.SortStableFunc(f.occasions, func(a, b piece) int { return a.line - b.line })
	for _, occasion := range f.occasions {
		for _, c := range occasion.usual {
			c = f.inCurrency(c)
			c.typed, c.vague = occasion.condition.typed, true
			isSettled := f.has(c.facet) || f.name != nil || c.facet == facetStyle && (f.has(facetVariety) || f.has(facetFood)) ||
				f.order != nil && f.order.Field == kg.ByPrice || slices.ContainsFunc(f.relaxed, func(r condition) bool { return r.facet == c.facet })
			switch {
			case isSettled && c.facet != facetNamed:
			case f.hasWines(append(slices.Clip(f.kept), c)...):
				f.kept = append(f.kept, c)
			case c.facet == facetNamed:
				f.notes = append(f.notes, "no wine with the rest is called "+c.typed)
			default:
				f.wishes = append(f.wishes, c)
			}
		}
		if f.wishes = append(f.wishes, occasion.wishes...); len(occasion.usual) == 0 {
			f.notes = append(f.notes, "preferably "+occasion.wishes[0].String()+" (“"+occasion.condition.typed+"”)")
		}
	}
}

func (f *refiner) has(of facet) bool {
	return slices.ContainsFunc(f.kept, func(c condition) bool { return !c.negated && c.subject() == of })
}

// loosen drops flavours and a named wine's vintage, and makes an order of "cheap", as far as it takes to find a wine.
func (f *refiner) loosen() {
	if f.hasWines(f.kept...) {
		return
	}
	isLoose := func(c condition) bool {
		return c.typed != "" && !c.negated && (c.facet == facetDescriptor || c.facet == facetVintage && f.name != nil || c.facet == facetPrice && c.vague && floorOf(c.bounds) == nil)
	}
	firm := slices.DeleteFunc(slices.Clone(f.kept), isLoose)
	if len(firm) == 0 || !f.hasWines(firm...) {
		return
	}
	for _, c := range filtered(f.kept, isLoose) {
		switch {
		case f.hasWines(append(slices.Clip(firm), c)...):
			firm = append(firm, c)
		case c.facet == facetPrice:
			f.order = cmp.Or(f.order, &kg.WineOrder{Field: kg.ByPrice, Direction: kg.Ascending})
		default:
			f.notes = append(f.notes, "no wine with the rest has "+c.String())
		}
	}
	f.kept = firm
}

// dollar is what the lists' US dollar is worth in the graph's currency, or 1 if there is no rate.
func (s *scanner) dollar() float64 {
	return cmp.Or(s.question.Rates.Worth["USD"], 1)
}

// inCurrency converts a price of the lists.
func (s *scanner) inCurrency(c condition) condition {
	for _, bound := range []**float64{&c.bounds.Gte, &c.bounds.Lte} {
		if c.facet == facetPrice && *bound != nil {
			*bound = new(math.Round(**bound * s.dollar()))
		}
	}
	return c
}

// ordinaryPrice is what most people pay, or twice the least that the asker would.
func (f *refiner) ordinaryPrice() float64 {
	price := ordinaryPrice * f.dollar()
	for _, c := range f.kept {
		switch floor := floorOf(c.bounds); {
		case c.facet != facetPrice || c.negated:
		case ceilingOf(c.bounds) != nil:
			return 0
		case floor != nil:
			price = max(price, 2**floor)
		}
	}
	if slices.ContainsFunc(f.relaxed, func(c condition) bool { return c.facet == facetPrice }) {
		return 0
	}
	return price
}
