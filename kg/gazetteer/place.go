package gazetteer

import (
	"slices"

	"golang.org/x/text/language"

	"github.com/winegraph/winegraph/kg"
)

// Place is a country, or anything within one that a label or a wine list may name.
type Place struct {
	Names
	// Parent is the next wider place on its path, and AlsoIn the others that it lies directly within.
	Parent *Place
	AlsoIn []*Place
	// IsGrouping marks a heading of wine lists, such as Northern Spain, whose members vary by source.
	IsGrouping bool
	// Code is a country's ISO 3166 code, or a state's postal one.
	Code string

	// Makes lists every style that may bear its name. It is empty where that tells nothing of the wine.
	Makes []Product
	// Mostly is the style of a wine whose label says no more, if there is one.
	Mostly kg.Style
	// Grows are grapes that it is known for, beside those in Makes.
	Grows []*Grape
}

// Product is one style of a place, with what such a wine is made of unless its label says otherwise.
type Product struct {
	Style  kg.Style
	Grapes []*Grape
}

// Path lists the places from the country down to this one.
func (p *Place) Path() (path []*Place) {
	for ; p != nil; p = p.Parent {
		path = append(path, p)
	}
	slices.Reverse(path)
	return path
}

// Country is the start of its path.
func (p *Place) Country() *Place {
	for p.Parent != nil {
		p = p.Parent
	}
	return p
}

// Level follows from how far down its path it is.
func (p *Place) Level() kg.Level {
	switch {
	case p.Parent == nil:
		return kg.Country
	case p.Parent.Parent == nil:
		return kg.Province
	}
	return kg.Area
}

// Parents lists all the places that it lies directly within, that of its path first.
func (p *Place) Parents() []*Place {
	if p.Parent == nil {
		return p.AlsoIn
	}
	return append([]*Place{p.Parent}, p.AlsoIn...)
}

// IsIn reports whether it is the other place, or lies within it by any way.
func (p *Place) IsIn(other *Place) bool {
	return p == other || p.Parent != nil && p.Parent.IsIn(other) ||
		slices.ContainsFunc(p.AlsoIn, func(wider *Place) bool { return wider.IsIn(other) })
}

// GrapesOf lists what its wine of a style is made of, or nothing if the place does not tell.
func (p *Place) GrapesOf(style kg.Style) []*Grape {
	for _, product := range p.Makes {
		if product.Style == style {
			return product.Grapes
		}
	}
	return nil
}

// KnownFor lists the grapes of all that it makes, and those that it grows.
func (p *Place) KnownFor() (grapes []*Grape) {
	for _, product := range p.Makes {
		grapes = appendNew(grapes, product.Grapes...)
	}
	return appendNew(grapes, p.Grows...)
}

func appendNew[T comparable](list []T, more ...T) []T {
	for _, item := range more {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}

// PlacesNamed lists the places that have a spelling.
func (g *Gazetteer) PlacesNamed(name string) []*Place { return g.placesByKey[Key(name)] }

// CountryNamed finds a country by any of its spellings, or returns nil.
func (g *Gazetteer) CountryNamed(name string) *Place {
	for _, place := range g.PlacesNamed(name) {
		if place.Parent == nil {
			return place
		}
	}
	return nil
}

// CountryCoded finds a country by an ISO 3166 code such as IT or ITA, or returns nil.
func (g *Gazetteer) CountryCoded(code string) *Place {
	region, _ := language.ParseRegion(code) // Anything else is ZZ, which no country has.
	return g.byCode[region.String()]
}

// StateCoded finds a country's state by a postal code such as CA or NSW, or returns nil.
func (g *Gazetteer) StateCoded(country *Place, code string) *Place {
	if country == nil || len(code) > len("NSW") {
		return nil
	}
	return g.byCode[country.Code+"-"+code]
}

// PlaceOfAdjective finds the place that a word such as Italian or Tuscan refers to, or returns nil.
func (g *Gazetteer) PlaceOfAdjective(adjective string) *Place { return g.byAdjective[Key(adjective)] }
