package facts

import (
	"slices"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/gazetteer"
)

// clue is something that points to a style.
type clue struct {
	style  kg.Style
	origin kg.Origin
}

// settleStyle infers a style that no row states. Port is fortified and Champagne sparkling whatever
// a source says, since many have no such shelf and give only a colour, or "dessert".
func (f *Facts) settleStyle() {
	found := f.strongestClue()
	switch {
	case found.style == "" || found.style == f.Style || f.OriginOf(kg.FieldStyle) == kg.Curated:
		return
	case f.Style == "", found.style == kg.Fortified && f.Style != kg.Sparkling, found.style == kg.Sparkling && isColour(f.Style):
		f.Style = found.style
		f.SetOrigin(kg.FieldStyle, found.origin)
	}
}

func isColour(style kg.Style) bool { return style == kg.Red || style == kg.White || style == kg.Rose }

func (f *Facts) strongestClue() clue {
	word, method := clue{f.Name.Colour, kg.FromTitle}, clue{f.Name.Method, kg.FromTitle}
	grape, only, usual := clue{origin: kg.FromTitle}, clue{origin: kg.FromAppellation}, clue{origin: kg.FromAppellation}
	if len(f.Grapes) > 0 {
		grape.style = f.Grapes[0].Style
	}
	if place := f.Location.Place; place != nil {
		usual.style = place.Mostly
		// A Tavel of Grenache is rosé and a white Port fortified, since neither place makes any other wine of that colour.
		isAnother := func(p gazetteer.Product) bool {
			return p.Style != place.Mostly && (p.Style == word.style || p.Style == grape.style)
		}
		if !slices.ContainsFunc(place.Makes, isAnother) {
			only = usual
		}
	}
	// How a wine was made comes before its colour: a Pinot Noir Rosé Brut is sparkling.
	for _, style := range []kg.Style{kg.Fortified, kg.Sparkling, kg.Dessert, kg.Rose} {
		for _, c := range []clue{method, word, only, grape} {
			if c.style == style {
				return c
			}
		}
	}
	// A white wine can be made of red grapes, but no red of white ones.
	if word.style == kg.White && grape.style == kg.Red {
		return word
	}
	for _, c := range []clue{grape, word} {
		if c.style != "" {
			return c
		}
	}
	return usual
}
