package explain

import (
	"fmt"
	"slices"

	"github.com/winegraph/winegraph/internal/search/prose"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/gazetteer"
	"github.com/winegraph/winegraph/ml/nlp/ask"
)

// identity says what a subject is: "Barolo is a red from Piedmont, Italy, made from Nebbiolo."
func (e explainer) identity(s ask.Subject) string {
	style, typical := mainStyle(s.AnyYear)
	switch {
	case s.Name != nil:
		grapes := commonest(typical, kg.Grouping{By: kg.PerVariety}, 2, 0.4)
		return fmt.Sprintf("%s is %s%s%s.", s.Label, when(2*typical.Count() < s.AnyYear.Count()+typical.Count(), "mostly ")+prose.A(prose.Style(style)),
			when(e.home(s) != "", " from "+e.home(s)), when(len(grapes) > 0, ", made from "+prose.List(namesOf(grapes))))
	case s.Place != nil && s.Grape == nil:
		if typical.Count() == 0 {
			style = s.Place.Mostly
		}
		from, grapes := when(s.Place.Parent != nil, " from "+wider(s.Place)), grapesIn(s.Place.GrapesOf(style))
		if len(grapes) > 0 {
			return fmt.Sprintf("%s is %s%s%s, made from %s.", s.Label, when(10*typical.Count() < 9*s.AnyYear.Count(), "mostly "), prose.A(prose.Style(style)), from, prose.List(grapes))
		}
		grapes = grapesIn(s.Place.KnownFor())
		return when(s.Place.Parent != nil || len(grapes) > 0, fmt.Sprintf("%s is a wine %s%s.", s.Place.Name,
			when(s.Place.Parent == nil, "country")+when(s.Place.Parent != nil, "region in "+wider(s.Place)), when(len(grapes) > 0, ", known for "+prose.List(grapes))))
	case s.Grape != nil && len(s.Grape.BlendOf) > 0:
		return fmt.Sprintf("%s is usually made from %s.", s.Grape.Name, prose.List(gazetteer.GrapeNames(s.Grape.BlendOf)))
	case s.Grape != nil && s.Place == nil && !s.Grape.IsBlend:
		countries := commonest(s.AnyYear, kg.Grouping{By: kg.PerCountry}, 3, 0.1)
		return fmt.Sprintf("%s is %s grape%s.", s.Grape.Name+when(isSynonym(s), ", or "+prose.Capital(s.Typed)+","), prose.A(when(s.Grape.Style == kg.Red, "red ")+when(s.Grape.Style == kg.White, "white ")+"wine"),
			when(len(countries) > 0, ", here mostly from "+prose.List(namesOf(countries))))
	}
	return ""
}

func isSynonym(s ask.Subject) bool {
	return slices.ContainsFunc(s.Grape.Aliases, func(alias string) bool { return kg.Fold(alias) == kg.Fold(s.Typed) && len(alias) > len("pinot") })
}

// wider names what a place lies in, as in "Piedmont, Italy".
func wider(place *gazetteer.Place) (names string) {
	for p := place.Parent; p != nil; p = p.Parent {
		if p == place.Parent || p.Level() != kg.Area {
			names += when(names != "", ", ") + p.Name
		}
	}
	return names
}

// home is the narrowest place of most of a subject's wines, with its country.
func (e explainer) home(s ask.Subject) string {
	var home *kg.Term
	for _, region := range commonest(s.AnyYear, kg.Grouping{By: kg.PerRegion}, 10, 0.6) {
		if home == nil || len(e.Graph.Above(region.Term.ID)) > len(e.Graph.Above(home.ID)) {
			home = region.Term
		}
	}
	countries := commonest(s.AnyYear, kg.Grouping{By: kg.PerCountry}, 1, 0.6)
	switch {
	case len(countries) == 0:
		return ""
	case home == nil:
		return countries[0].Name
	}
	return home.Name + ", " + countries[0].Name
}

// grapesIn spells out the named blends, and has at most five.
func grapesIn(grapes []*gazetteer.Grape) (names []string) {
	for _, grape := range grapes {
		for _, part := range append([]*gazetteer.Grape{grape}, grape.BlendOf...) {
			if !part.IsBlend && !slices.Contains(names, part.Name) {
				names = append(names, part.Name)
			}
		}
	}
	return names[:min(len(names), 5)]
}

func (e explainer) grapes(s ask.Subject) []string {
	if s.Place != nil {
		s.Grape = nil
	}
	sentences := []string{e.identity(s)}
	style, _ := mainStyle(s.AnyYear)
	if s.Place != nil && s.Name == nil && len(s.Filter.Style) == 0 && s.Place.GrapesOf(style) != nil {
		for _, product := range s.Place.Makes {
			if grapes := grapesIn(product.Grapes); product.Style != style && len(grapes) > 0 && !slices.Equal(grapes, grapesIn(s.Place.GrapesOf(style))) && len(sentences) == 1 {
				sentences = append(sentences, fmt.Sprintf("Its %s is made from %s.", prose.Style(product.Style), prose.List(grapes)))
			}
		}
	}
	if listed := commonest(s.AnyYear, kg.Grouping{By: kg.PerVariety}, 3, 0.05); len(listed) > 0 {
		return append(sentences, fmt.Sprintf("The %s here are listed as %s.", wines(s.AnyYear), shares(listed, s.AnyYear)))
	}
	return append(sentences, when(sentences[0] == "", noWines(s)))
}

func (e explainer) where(s ask.Subject) []string {
	switch {
	case s.Place != nil && s.Place.Parent != nil && s.Name == nil:
		return []string{s.Place.Name + " is in " + wider(s.Place) + ".", when(len(grapesIn(s.Place.KnownFor())) > 0, "It is known for "+prose.List(grapesIn(s.Place.KnownFor()))+"."), counted(s)}
	case s.AnyYear.Count() == 0:
		return []string{e.identity(s), noWines(s)}
	case s.Name != nil:
		return []string{e.identity(s), counted(s)}
	}
	countries := commonest(s.AnyYear, kg.Grouping{By: kg.PerCountry}, 3, 0.05)
	regions := commonest(s.AnyYear, kg.Grouping{By: kg.PerRegion, Level: new(kg.Province)}, 3, 0.05)
	return []string{fmt.Sprintf("The %s of %s here come from %s%s.", wines(s.AnyYear), s.Label, shares(countries, s.AnyYear),
		when(len(regions) > 0, ", most of all from "+prose.List(namesOf(regions))))}
}

func counted(s ask.Subject) string { return "It has " + wines(s.AnyYear) + " here." }
