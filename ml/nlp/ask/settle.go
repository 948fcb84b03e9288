package ask

import (
	"cmp"
	"slices"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/gazetteer"
)

// combineAlternatives decides what belongs to one side of an "or" and what to both: in "spicy
// Oregon Pinot or Burgundy under $40", the spice and the price are shared.
func combineAlternatives(stretches [][]condition) []condition {
	stretches = slices.DeleteFunc(stretches, func(stretch []condition) bool { return len(stretch) == 0 })
	if len(stretches) < 2 {
		return slices.Concat(stretches...)
	}
	stretchesWith := func(holds func(condition) bool) (count int) {
		for _, stretch := range stretches {
			if slices.ContainsFunc(stretch, holds) {
				count++
			}
		}
		return count
	}
	eachNamesWine := stretchesWith(func(c condition) bool { return c.facet.identifies() && !c.negated }) == len(stretches)
	var shared []condition
	branches := make([][]condition, len(stretches))
	for i, stretch := range stretches {
		for j, c := range stretch {
			touchesOr := i > 0 && j == 0 || i < len(stretches)-1 && j == len(stretch)-1
			repeats := stretchesWith(func(other condition) bool { return other.facet == c.facet && other.negated == c.negated }) > 1
			if touchesOr || repeats || eachNamesWine && c.facet.identifies() && !c.negated {
				branches[i] = append(branches[i], c)
			} else {
				shared = append(shared, c)
			}
		}
	}
	return append([]condition{either(branches...)}, shared...)
}

// settle resolves the conditions of one question against each other.
func (r *reader) settle() {
	r.conditions = slices.Concat(mapped(r.conditions, func(c condition) []condition {
		return mapped(c.parts(), func(part condition) condition {
			part.typed = cmp.Or(part.typed, c.typed)
			return part
		})
	})...)
	has := func(holds func(condition) bool) bool { return slices.ContainsFunc(r.conditions, holds) }
	var settled []condition
	for _, c := range r.conditions {
		earlier := slices.IndexFunc(settled, func(other condition) bool { return other.facet == c.facet && !other.negated })
		switch {
		case c.negated:
		case c.vague && has(func(other condition) bool { return other.facet == c.facet && !other.vague }):
			continue
		case c.facet == facetStyle && r.isColorOfStyle(c):
			// A wine has one style, so the color of "sparkling rosé" can only be looked for in its name.
			r.occasions = append(r.occasions, piece{condition: c, usual: []condition{colorWords[kg.Style(c.names[0])]}})
			continue
		case c.facet == facetVariety && c.match == "" && has(func(other condition) bool { return other.match == kg.InBlends && !other.negated }):
			c.match = kg.InBlends
		case c.facet.isNumeric() && earlier >= 0:
			if merged, fits := mergeBounds(settled[earlier].bounds, c.bounds); fits {
				settled[earlier].bounds = merged
				continue
			}
		}
		if !slices.ContainsFunc(settled, func(other condition) bool { return other.String() == c.String() }) {
			settled = append(settled, c)
		}
	}
	r.conditions = settled
}

var colorWords = map[kg.Style]condition{
	kg.Red:   named(facetNamed, "red", "rouge", "rosso", "tinto", "lambrusco", "brachetto", "shiraz", "ruby", "tawny"),
	kg.White: named(facetNamed, "white", "blanc", "bianco", "blanco", "branco"),
	kg.Rose:  named(facetNamed, "rose", "rosado", "rosato", "pink"),
}

// isColorOfStyle is true for the red, white or rosé of a sparkling, dessert or fortified wine.
func (r *reader) isColorOfStyle(c condition) bool {
	isColor := func(name string) bool {
		return slices.Contains([]kg.Style{kg.Red, kg.White, kg.Rose}, kg.Style(name))
	}
	return len(c.names) == 1 && isColor(c.names[0]) && slices.ContainsFunc(r.conditions, func(other condition) bool {
		return !other.negated && len(other.names) > 0 && every(other.names, func(name string) bool {
			style := usualStyle(r.question.Gazetteer, other.facet, name)
			return style != "" && !isColor(string(style))
		})
	})
}

// usualStyle is that of a wine that is known only by its style, grape or place, if that tells.
func usualStyle(g *gazetteer.Gazetteer, of facet, name string) kg.Style {
	switch grape, places := g.GrapeNamed(name), g.PlacesNamed(name); {
	case of == facetStyle:
		return kg.Style(name)
	case of == facetVariety && grape != nil:
		return grape.Style
	case of == facetPlace && len(places) > 0:
		return places[0].Mostly
	}
	return ""
}

// mergeBounds joins a floor and a ceiling into one range.
func mergeBounds(a, b kg.Range) (kg.Range, bool) {
	if ceilingOf(a) != nil {
		a, b = b, a
	}
	fits := ceilingOf(a) == nil && floorOf(b) == nil && a.IsNull == nil && b.IsNull == nil
	return kg.Range{Gt: a.Gt, Gte: a.Gte, Lt: b.Lt, Lte: b.Lte}, fits
}
