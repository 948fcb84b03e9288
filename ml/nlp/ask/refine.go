package ask

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/gazetteer"
)

// priceStep is how far "cheaper" moves a limit, as a share of it.
const priceStep = 0.25

// refiner applies a question to the conditions of the previous filter.
type refiner struct {
	reading
	question Question
	kept     []condition
	// notes tell the asker of each condition that was lifted without being replaced.
	notes []string
}

func refine(previous []condition, r reading, q Question) *refiner {
	f := &refiner{reading: r, question: q, kept: previous}
	if r.resets {
		f.kept, f.notes = nil, []string{"a new search"}
	}
	for _, c := range r.relaxed {
		f.lift(c)
	}
	for _, other := range r.others {
		f.ruleOut(other.condition)
	}
	asked := slices.Clone(r.conditions)
	for _, shift := range r.shifts {
		isStated := slices.ContainsFunc(asked, func(c condition) bool { return c.facet == shift.condition.facet })
		if !isStated {
			asked = append(asked, f.shifted(shift.condition.facet, shift.rises))
		}
	}
	asked = f.loosenFoods(asked)
	for i, c := range asked {
		asked[i] = f.makeRoom(c)
	}
	f.kept = append(f.kept, asked...)
	return f
}

// ruleOut turns "from Spain" into "not from Spain" for "a different country".
func (f *refiner) ruleOut(other condition) {
	i := slices.IndexFunc(f.kept, func(c condition) bool { return c.facet == other.facet && !c.negated })
	asksForCountry := strings.Contains(kg.Fold(other.typed), "countr")
	if i < 0 || asksForCountry && !f.kept[i].onlyCountries {
		f.ignored = append(f.ignored, other.typed)
		return
	}
	f.kept[i] = f.kept[i].negation()
}

// loosenFoods makes a wish of a food once the asker has chosen the wine, since few notes name any
// one food. Otherwise the food admits the styles that suit it.
func (f *refiner) loosenFoods(asked []condition) []condition {
	isChosen := slices.ContainsFunc(slices.Concat(asked, f.kept), func(c condition) bool {
		return !c.negated && (c.subject() == facetStyle || c.subject() == facetVariety)
	})
	becomesWish := func(c condition) bool {
		if !isChosen || c.negated || c.subject() != facetFood {
			return false
		}
		f.wishes = append([]condition{c.alternatives()[0][0]}, f.wishes...)
		return true
	}
	// A food that a client put in the filter itself stays as it is.
	f.drop(func(c condition) bool { return len(c.branches) > 0 && becomesWish(c) })
	asked = slices.DeleteFunc(asked, becomesWish)
	for i, c := range asked {
		if c.facet == facetFood && !c.negated {
			asked[i] = withClassicStyles(c)
		}
	}
	return asked
}

func (f *refiner) drop(matches func(condition) bool) bool {
	before := len(f.kept)
	f.kept = slices.DeleteFunc(f.kept, matches)
	return len(f.kept) < before
}

// dropNames takes names out of the kept conditions of one facet and sign.
func (f *refiner) dropNames(of facet, negated bool, dropped []string) {
	for i, c := range f.kept {
		if c.facet == of && c.negated == negated {
			f.kept[i].names = slices.DeleteFunc(slices.Clone(c.names), func(name string) bool {
				return slices.ContainsFunc(dropped, func(other string) bool { return f.key(of, name) == f.key(of, other) })
			})
		}
	}
	if len(dropped) > 0 {
		f.drop(func(c condition) bool { return c.facet == of && len(c.names) == 0 })
	}
}

// key is the same for all the spellings that a client's filter may have for one thing.
func (f *refiner) key(of facet, name string) string {
	if grape := f.question.Gazetteer.GrapeNamed(name); of == facetVariety && grape != nil {
		name = grape.Name
	} else if places := f.question.Gazetteer.PlacesNamed(name); of == facetPlace && len(places) == 1 {
		name = places[0].Name
	}
	return gazetteer.Key(name)
}

func (f *refiner) lift(c condition) {
	if len(c.names) > 0 {
		f.dropNames(c.facet, false, c.names)
		f.dropNames(c.facet, true, c.names)
		c.negated = false
		f.notes = append(f.notes, c.String()+" or not")
		return
	}
	f.drop(func(kept condition) bool { return family(kept.subject()) == family(c.subject()) })
	f.notes = append(f.notes, "any "+cmp.Or(family(c.subject()).String(), "drinking year"))
}

// family joins the facets that answer the same question.
func family(of facet) facet {
	if of == facetNonVintage {
		return facetVintage
	}
	return of
}

// makeRoom drops the kept conditions that a new one overrules, and returns it with what it inherits.
func (f *refiner) makeRoom(c condition) condition {
	if !c.negated || c.match != kg.Alone {
		f.dropNames(c.facet, !c.negated, c.names)
	}
	subject := family(c.subject())
	isRival := func(kept condition) bool { return !kept.negated && family(kept.subject()) == subject }
	rival := slices.IndexFunc(f.kept, isRival)
	if rival >= 0 && !c.negated && c.facet == facetVariety && (f.adds || f.replaces) {
		c.match = cmp.Or(c.match, f.kept[rival].match)
	}
	switch {
	case c.negated:
		f.drop(func(kept condition) bool {
			return kept.String() == c.String() || kept.String() == c.negation().String()
		})
		return c
	case subject == facetOther:
		for _, part := range slices.Concat(c.branches...) {
			if part.facet.identifies() {
				f.makeRoom(part)
			}
		}
		return c
	case subject == facetDescriptor:
		f.dropNames(facetDescriptor, false, append(opposites(c.names), c.names...))
		if f.replaces && f.drop(isRival) {
			f.notes = append(f.notes, "no other flavor needed")
		}
		return c
	case rival >= 0 && f.adds && !subject.isNumeric():
		c = f.kept[rival].or(c)
	case rival >= 0 && c.facet.isNumeric():
		c.bounds = inherit(c.bounds, f.kept[rival].bounds)
	}
	f.drop(isRival)
	f.dropContradictions(c)
	return c
}

// dropContradictions lifts what would leave no wine: the Merlot of a question that turns to whites.
func (f *refiner) dropContradictions(c condition) {
	for _, other := range []facet{facetStyle, facetVariety, facetWinery, facetPlace} {
		dropped := f.drop(func(kept condition) bool {
			if kept.negated || kept.subject() != other {
				return false
			}
			movesAway := c.facet == facetPlace && other == facetWinery || c.facet == facetWinery && other == facetPlace
			return movesAway && f.replaces || f.colorsClash(c, kept) || f.colorsClash(kept, c) || f.neverMeet(c, kept)
		})
		if dropped {
			f.notes = append(f.notes, "any "+other.String())
		}
	}
	// Alternatives such as "Barolo or Oregon Pinot" have no one facet, and give way to "instead".
	if f.replaces && c.facet.identifies() {
		f.drop(func(kept condition) bool {
			speaksOfIt := slices.ContainsFunc(slices.Concat(kept.branches...), func(part condition) bool { return part.facet == c.facet })
			if overruled := !kept.negated && kept.subject() == facetOther && speaksOfIt; !overruled {
				return false
			}
			f.notes = append(f.notes, "no longer "+kept.String())
			return true
		})
	}
}

// neverMeet reports a narrow place or a winery that has no wine of a style or grape, as with "white"
// after "Barolo". Where a country has none, that is an answer.
func (f *refiner) neverMeet(asked, kept condition) bool {
	isNarrow := func(c condition) bool { return c.facet == facetWinery || c.facet == facetPlace && !c.onlyCountries }
	isKind := func(c condition) bool { return c.facet == facetStyle || c.facet == facetVariety }
	has := func(together ...condition) bool { return f.question.HasWines(filterOf(together)) }
	return f.question.HasWines != nil && (isNarrow(kept) && isKind(asked) || isNarrow(asked) && kept.facet == facetVariety) &&
		!has(asked, kept) && has(asked)
}

// colorsClash reports red grapes asked to be white, or white grapes asked to be red.
func (f *refiner) colorsClash(style, grapes condition) bool {
	if style.facet != facetStyle || grapes.facet != facetVariety || len(style.names) != 1 {
		return false
	}
	other, isColor := map[kg.Style]kg.Style{kg.Red: kg.White, kg.White: kg.Red}[kg.Style(style.names[0])]
	return isColor && every(grapes.names, func(grape string) bool { return usualStyle(f.question.Gazetteer, facetVariety, grape) == other })
}

// opposites are the descriptors that cannot hold together with one of those given.
func opposites(descriptors []string) []string {
	var all []string
	for _, scale := range [][]string{
		{"light-bodied", "light", "medium-bodied", "full-bodied"}, {"bone-dry", "dry", "off-dry", "semisweet", "sweet"},
	} {
		if slices.ContainsFunc(descriptors, func(name string) bool { return slices.Contains(scale, name) }) {
			all = append(all, scale...)
		}
	}
	return all
}

func floorOf(r kg.Range) *float64   { return cmp.Or(r.Gt, r.Gte, r.Eq) }
func ceilingOf(r kg.Range) *float64 { return cmp.Or(r.Lt, r.Lte, r.Eq) }

// inherit keeps the old floor under a new ceiling, or the old ceiling over a new floor, if there is room between.
func inherit(asked, old kg.Range) kg.Range {
	floor, ceiling := cmp.Or(floorOf(asked), floorOf(old)), cmp.Or(ceilingOf(asked), ceilingOf(old))
	if floor == nil || ceiling == nil || *floor >= *ceiling || old.Eq != nil {
		return asked
	}
	if floorOf(asked) == nil {
		asked.Gt, asked.Gte = old.Gt, old.Gte
	}
	if ceilingOf(asked) == nil {
		asked.Lt, asked.Lte = old.Lt, old.Lte
	}
	return asked
}

// shifted is the bound that "cheaper", "better" or "older" sets: beyond the wines last shown, and
// beyond the last limit.
func (f *refiner) shifted(of facet, rises bool) condition {
	var old kg.Range
	if i := slices.IndexFunc(f.kept, func(c condition) bool { return c.facet == of && !c.negated }); i >= 0 {
		old = f.kept[i].bounds
	}
	var marks []float64
	if f.question.Typical != nil && len(f.kept) > 0 {
		field := map[facet]kg.OrderField{facetPrice: kg.ByPrice, facetPoints: kg.ByPoints, facetVintage: kg.ByVintage}[of]
		if typical, known := f.question.Typical(field); known {
			marks = append(marks, typical)
		}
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

// usualMark is what a comparative is measured from when nothing has been shown.
func (f *refiner) usualMark(of facet, rises bool) float64 {
	const matureAge = 10
	switch {
	case of == facetPoints:
		return highPoints
	case of == facetVintage:
		return float64(f.question.Year - matureAge)
	case rises:
		return expensivePrice
	}
	return affordablePrice
}
