package ask

import (
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
)

// facet is what a condition is about. A follow-up replaces conditions facet by facet.
type facet uint8

const (
	facetOther facet = iota
	facetStyle
	facetPlace
	facetVariety
	facetWinery
	facetNamed
	facetTaster
	facetDescriptor
	facetFood
	facetPrice
	facetPoints
	facetVintage
	facetAlcohol
	facetSweetness
	facetBody
	facetTannin
	facetAcidity
	facetOak
	facetNonVintage
	facetReady
	facetOffer
)

var facetNames = [...]string{
	facetStyle: "style", facetPlace: "place", facetVariety: "variety", facetWinery: "winery", facetNamed: "name", facetTaster: "taster",
	facetDescriptor: "flavor", facetFood: "food", facetPrice: "price", facetPoints: "points", facetVintage: "vintage", facetAlcohol: "alcohol",
	facetSweetness: "sweetness", facetBody: "body", facetTannin: "tannin", facetAcidity: "acidity", facetOak: "oak",
	facetReady: "drinking year", facetOffer: "offer",
}

func (f facet) String() string { return facetNames[f] }

// field is that of a numeric facet.
func (f facet) field() kg.OrderField { return kg.OrderField(strings.ToUpper(f.String())) }

// identifies reports a facet that says which wine it is, not what it is like.
func (f facet) identifies() bool { return facetStyle <= f && f <= facetNamed }

func (f facet) isQuantity() bool { return facetPrice <= f && f <= facetAlcohol }

func (f facet) isScale() bool { return facetSweetness <= f && f <= facetOak }

func (f facet) isNumeric() bool { return f.isQuantity() || f.isScale() }

func (f facet) isTaste() bool { return f == facetDescriptor || f.isScale() }

// isLike reports two facets that can stand in one list, as in "no oak, butter or vanilla".
func (f facet) isLike(other facet) bool { return f == other || f.isTaste() && other.isTaste() }

// condition is one constraint, which holds if any of its names or branches does.
type condition struct {
	facet   facet
	negated bool
	names   []string
	// typed is how the question put it, if one phrase did.
	typed string
	// onlyCountries marks places that are all countries.
	onlyCountries bool
	// match is how grapes are meant, unless that is as listed.
	match  kg.VarietyMatch
	bounds kg.Range
	// vague marks bounds that stand for a word such as "cheap", and yield to a stated quantity.
	vague bool
	// year is that of facetReady, and offer that of facetOffer.
	year     int
	offer    *kg.OfferFilter
	branches [][]condition
	// rest is a part of a handed-back filter that no question could have made.
	rest *kg.WineFilter
}

func named(f facet, names ...string) condition { return condition{facet: f, names: names} }

func countries(names ...string) condition {
	return condition{facet: facetPlace, names: names, onlyCountries: true}
}

func offered(offer kg.OfferFilter) condition { return condition{facet: facetOffer, offer: &offer} }

// either holds if all the conditions of one branch do.
func either(branches ...[]condition) condition { return condition{branches: branches} }

func allOf(parts ...condition) condition {
	if len(parts) == 1 {
		return parts[0]
	}
	return either(parts)
}

// parts undoes allOf.
func (c condition) parts() []condition {
	if len(c.branches) != 1 || c.negated {
		return []condition{c}
	}
	return slices.Concat(mapped(c.branches[0], condition.parts)...)
}

func (c condition) identifies() bool {
	if len(c.branches) == 0 || c.negated {
		return c.facet.identifies() && !c.negated
	}
	return every(c.branches, func(branch []condition) bool { return len(branch) > 0 && branch[0].identifies() })
}

func (c condition) negation() condition {
	c.negated = !c.negated
	return c
}

func (c condition) matching(match kg.VarietyMatch) condition {
	c.match = match
	return c
}

// or is the condition that holds when either of two does.
func (c condition) or(other condition) condition {
	if len(c.names) == 0 || len(other.names) == 0 || c.facet != other.facet || c.match != other.match {
		return either(append(c.alternatives(), other.alternatives()...)...)
	}
	c.typed, c.onlyCountries = "", c.onlyCountries && other.onlyCountries
	for _, name := range other.names {
		c = c.withName(name)
	}
	return c
}

func (c condition) withName(name string) condition {
	if !slices.Contains(c.names, name) {
		c.names = append(slices.Clip(c.names), name)
	}
	return c
}

func (c condition) alternatives() [][]condition {
	if len(c.branches) > 0 && !c.negated {
		return slices.Clone(c.branches)
	}
	return [][]condition{{c}}
}

// subject is the facet of a condition, or that of all its branches. A food's classic styles are about the food.
func (c condition) subject() facet {
	if len(c.branches) == 0 || len(c.branches[0]) == 0 {
		return c.facet
	}
	first := c.branches[0][0].subject()
	for _, branch := range c.branches {
		if first != facetFood && (len(branch) != 1 || branch[0].subject() != first) {
			return facetOther
		}
	}
	return first
}
