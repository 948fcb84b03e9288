package ask

import (
	"math"
	"slices"

	"github.com/winegraph/winegraph/kg"
)

// demand words a condition that only a stated fact can meet. It is empty for any other.
func (c condition) demand() string {
	if c.negated {
		return ""
	}
	for _, branch := range slices.Backward(c.branches) {
		if len(branch) > 0 && branch[0].demand() != "" && c.subject() != facetFood {
			return c.firstTag(branch[0].demand())
		}
	}
	switch o := c.offer; {
	case c.facet == facetAlcohol:
		return c.String()
	case o == nil || len(o.Seller) > 0:
		return ""
	case len(o.Tags) > 0:
		return o.Tags[0]
	case len(o.Currency) > 0 && o.Price != nil:
		return "price " + describeBounds(*o.Price, o.Currency[0]+" %s", "under", "over", "or less", "or more")
	case o.BottleML != nil:
		return "bottle of " + describeBounds(*o.BottleML, "%s ml", "under", "over", "or less", "or more")
	case o.InStock != nil && *o.InStock:
		return "in stock"
	}
	return ""
}

// firstTag is the first that a condition lists, if it has one.
func (c condition) firstTag(otherwise string) string {
	for _, part := range slices.Concat(c.branches...) {
		if tag := part.firstTag(""); tag != "" {
			return tag
		}
	}
	if c.offer != nil && len(c.offer.Tags) > 0 {
		return c.offer.Tags[0]
	}
	return otherwise
}

// takeDemands reads them ahead of the grammar, so that no doubt about a negation can lose one.
func (r *reader) takeDemands() {
	for i, p := range r.pieces {
		if p.role != roleCondition || p.condition.demand() == "" {
			continue
		}
		cue := i - 1
		for r.roleAt(cue).isFiller() || r.roleAt(cue) == roleToo || r.roleAt(cue) == roleWith {
			cue--
		}
		isDoubled := slices.ContainsFunc(r.pieces[:max(cue, 0)], func(earlier piece) bool { return earlier.role.negates() })
		switch isNegated := r.roleAt(cue).negates(); {
		case r.roleAt(cue) == roleRelax:
			continue
		case isNegated && p.opposite == nil && !isDoubled:
			r.pieces[i] = p.as(roleAside)
			continue
		case isNegated && p.opposite != nil:
			p = p.negation()
			fallthrough
		case isNegated:
			r.passNegation(cue, i)
		}
		if last := len(r.demands) - 1; last >= 0 && r.roleAt(i-1) == roleOr && r.roleAt(i-2) == roleStop && p.opposite == nil {
			r.demands[last], r.pieces[i-1] = either([]condition{r.demands[last]}, []condition{p.condition}), r.pieces[i-1].as(roleFiller)
		} else {
			r.demands = append(r.demands, p.condition)
		}
		r.pieces[i] = p.as(roleStop)
		r.takeAllergens(i + 1)
	}
}

// passNegation moves it on to the oak of "no sulfites or oak".
func (r *reader) passNegation(cue, demand int) {
	kind := r.roleAt(cue)
	r.pieces[cue] = r.pieces[cue].as(roleFiller)
	next, link, found := r.nextInList(demand)
	if found && (link == roleOr || link == roleAnd && kind == roleWithout) && r.pieces[next].condition.demand() == "" && !r.pieces[next].condition.facet.isQuantity() {
		r.pieces[next-1] = r.pieces[next-1].as(kind)
	}
}

// takeAllergens keeps the eggs and milk of "allergic to eggs and milk" from being read as flavours.
func (r *reader) takeAllergens(i int) {
	if r.roleAt(i) == roleFree {
		r.pieces[i] = r.pieces[i].as(roleFiller)
	}
	if i == len(r.pieces) || !r.is(r.pieces[i].from, "to") {
		return
	}
	for i++; i < len(r.pieces) && (isLink(r.roleAt(i)) || r.pieces[i].isFood() || r.pieces[i].isTaste()); i++ {
		r.pieces[i] = r.pieces[i].as(roleFiller)
	}
}

// unmet lists the demands that no wine is known to meet or, failing that, those that none meets together with the rest.
func (f *refiner) unmet() []string {
	isDemand := func(c condition) bool { return c.demand() != "" }
	demands := filtered(f.kept, isDemand)
	unmet := filtered(demands, func(c condition) bool { return !f.hasWines(c) })
	if unmet == nil && f.hasWines(slices.DeleteFunc(slices.Clone(f.kept), isDemand)...) {
		unmet = demands
	}
	return mapped(unmet, func(c condition) string { return c.withTyped(c.demand()) })
}

// obstacle is the last of the constraints without which there would be wines.
func (f *refiner) obstacle() string {
	for i, c := range slices.Backward(f.kept) {
		if len(f.kept) > 1 && c.demand() == "" && f.hasWines(slices.Delete(slices.Clone(f.kept), i, i+1)...) {
			return c.String()
		}
	}
	return ""
}

// shareTotal turns what is to be spent on several bottles into a limit for each.
func (r *reader) shareTotal() {
	const guestsPerBottle, leastPrice = 2, 7
	has := func(wanted role) bool {
		return slices.ContainsFunc(r.pieces, func(p piece) bool { return p.role == wanted })
	}
	bottles := r.counted("bottles", "bottle", "btls", "wines", "reds", "whites", "different")
	if bottles == 0 {
		bottles = math.Ceil(r.counted("people", "guests", "ppl", "adults", "friends", "persons") / guestsPerBottle)
	}
	for i, p := range r.pieces {
		o := p.condition.offer
		bounds := &r.pieces[i].condition.bounds
		if o != nil && o.Price != nil {
			bounds = o.Price
		} else if p.condition.facet != facetPrice || p.condition.vague {
			continue
		}
		total := ceilingOf(*bounds)
		if total == nil && p.opposite != nil && r.roleAt(r.lastBeforeFillers(i)).negates() {
			bounds = &p.opposite.condition.bounds
			total = ceilingOf(*bounds)
		}
		isEach := has(roleEach) || r.is(p.to, "a", "per", "/") && r.is(p.to+1, "bottle")
		if bottles < 2 || total == nil || isEach && !has(roleTotal) || !has(roleTotal) && *total/bottles < leastPrice*r.dollar() {
			continue
		}
		if floor := floorOf(*bounds); floor != nil {
			total = new((*floor + *total) / 2)
		}
		*bounds = kg.Range{Lte: new(math.Floor(*total/bottles*100) / 100)}
		r.notes = append(r.notes, "a total for "+describeBounds(kg.Range{Eq: &bottles}, "%s bottles", "", "", "", ""))
	}
}

// counted is how many of some things the question speaks of, or 0. A case has twelve bottles.
func (r *reader) counted(things ...string) float64 {
	small := map[string]float64{"two": 2, "couple": 2, "pair": 2, "three": 3, "few": 3, "four": 4}
	for at, it := range r.items {
		number := max(it.value, small[it.text])
		switch isBottles := things[0] == "bottles"; {
		case isBottles && r.is(at, "case", "cases", "dozen") && !r.is(at-1, "in", "any", "that", "the"):
			if r.is(at-1, "half") || r.is(at-2, "half") {
				return 6
			}
			return 12 * max(1, small[r.items[max(at-1, 0)].text], r.items[max(at-1, 0)].value)
		case number > 1 && !isYear(number) && !r.is(at-1, "$", "top") && (r.is(at+1, things...) || r.is(at+2, things...) && r.is(at+1, "of", "good", "nice", "decent", "red", "white", "mixed")):
			return number
		}
	}
	return 0
}
