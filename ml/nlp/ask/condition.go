package ask

import (
	"slices"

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
	facetTaster
	facetDescriptor
	facetFood
	facetPrice
	facetPoints
	facetVintage
	facetAlcohol
	facetNonVintage
	facetReady
)

// identifies reports a facet that says which wine it is, not what it is like.
func (f facet) identifies() bool { return facetStyle <= f && f <= facetWinery }

func (f facet) isNumeric() bool { return facetPrice <= f && f <= facetAlcohol }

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
	// year is that of facetReady.
	year     int
	branches [][]condition
	// rest is a part of a handed-back filter that no question could have made.
	rest *kg.WineFilter
}

func named(f facet, names ...string) condition { return condition{facet: f, names: names} }

func countries(names ...string) condition {
	return condition{facet: facetPlace, names: names, onlyCountries: true}
}

// either holds if all the conditions of one branch do.
func either(branches ...[]condition) condition { return condition{branches: branches} }

func (c condition) negation() condition {
	c.negated = !c.negated
	return c
}

func (c condition) matching(match kg.VarietyMatch) condition {
	c.match = match
	return c
}

// or is the condition that holds when either of two of one facet does.
func (c condition) or(other condition) condition {
	if len(c.names) == 0 || len(other.names) == 0 || c.match != other.match {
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
