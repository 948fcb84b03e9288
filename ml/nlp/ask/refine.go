package ask

import (
	"cmp"
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/gazetteer"
)

// refiner applies a question to the conditions of the previous filter.
type refiner struct {
	reading
	*scanner
	kept []condition
}

func refine(s *scanner, previous []condition, r reading) *refiner {
	f := &refiner{reading: r, scanner: s, kept: previous}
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
		if !slices.ContainsFunc(asked, func(c condition) bool { return c.facet == shift.condition.facet }) {
			asked = append(asked, f.shifted(shift.condition.facet, shift.rises))
		}
	}
	for i, c := range asked {
		asked[i] = f.makeRoom(c)
	}
	for _, demand := range r.demands {
		if demand.demand() == "low-alcohol" && slices.ContainsFunc(r.demands, func(c condition) bool { return c.facet == facetAlcohol }) {
			continue
		}
		f.drop(func(c condition) bool {
			return c.String() == demand.String() || c.facet == facetAlcohol && demand.facet == facetAlcohol
		})
		if !slices.ContainsFunc(asked, func(c condition) bool { return c.String() == demand.String() }) {
			asked = append(asked, demand)
		}
	}
	// A food that a client put in the filter itself stays as it is.
	isPaired := func(c condition) bool {
		return !c.negated && c.subject() == facetFood && (c.typed != "" || len(c.branches) > 0)
	}
	f.kept = append(f.kept, asked...)
	foods := filtered(f.kept, isPaired)
	f.drop(isPaired)
	f.loosen()
	f.pairFoods(foods)
	f.suitOccasions()
	f.preferPlainGrapes()
	// The best wine for a steak is one that suits it, and no trophy.
	if best := (kg.WineOrder{Field: kg.ByPoints, Direction: kg.Descending}); f.order != nil && *f.order == best && (foods != nil || r.occasions != nil) {
		f.order = nil
	}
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
	if demand := c.demand(); demand != "" {
		f.drop(func(kept condition) bool { return kept.demand() == demand })
		f.notes = append(f.notes, demand+" or not")
		return
	}
	if len(c.names) > 0 {
		f.dropNames(c.facet, false, c.names)
		f.dropNames(c.facet, true, c.names)
		c.negated = false
		f.notes = append(f.notes, c.String()+" or not")
		return
	}
	f.drop(func(kept condition) bool { return family(kept.subject()) == family(c.subject()) && kept.demand() == "" })
	f.notes = append(f.notes, "any "+cmp.Or(family(c.subject()).String(), "kind"))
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
		f.dropNames(facetDescriptor, false, c.names)
		if f.replaces && f.drop(isRival) {
			f.notes = append(f.notes, "no other flavor needed")
		}
		return c
	case rival >= 0 && f.adds && !subject.isNumeric():
		c = f.kept[rival].or(c)
	case rival >= 0 && c.facet.isQuantity():
		c.bounds = inherit(c.bounds, f.kept[rival].bounds)
	}
	f.drop(isRival)
	f.dropContradictions(c)
	return c
}

// dropContradictions lifts what would leave no wine: the Merlot of a question that turns to whites.
func (f *refiner) dropContradictions(c condition) {
	for _, other := range []facet{facetStyle, facetVariety, facetWinery, facetNamed, facetPlace} {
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
	mayClash := isNarrow(kept) && isKind(asked) || isNarrow(asked) && kept.facet == facetVariety || kept.facet == facetNamed && asked.facet.identifies()
	return mayClash && !f.hasWines(asked, kept) && f.hasWines(asked)
}

// colorsClash reports red grapes asked to be white, or white grapes asked to be red.
func (f *refiner) colorsClash(style, grapes condition) bool {
	if style.facet != facetStyle || grapes.facet != facetVariety || len(style.names) != 1 {
		return false
	}
	other, isColor := map[kg.Style]kg.Style{kg.Red: kg.White, kg.White: kg.Red}[kg.Style(style.names[0])]
	return isColor && every(grapes.names, func(grape string) bool { return usualStyle(f.question.Gazetteer, facetVariety, grape) == other })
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
