package facts

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/gazetteer"
)

// curate puts a curator's facts in place of the stated ones.
func (d *Deriver) curate(f *Facts, curated *kg.Statement) {
	if curated == nil {
		return
	}
	var given kg.Record
	given.SetStatement(*curated)
	facts := kg.Record{WineFacts: f.WineFacts, Winery: f.Winery}
	for _, field := range kg.WineSchema.RecordFields {
		value := field.Value(&given)
		if value == nil || value == false {
			continue
		}
		field.Set(&facts, value)
		if name := kg.WineField(strings.ToUpper(field.Name)); slices.Contains(kg.WineFields(), name) {
			facts.SetOrigin(name, kg.Curated)
		}
	}
	f.WineFacts, f.Winery = facts.WineFacts, facts.Winery
	if curated.Vintage != nil || curated.NonVintage {
		f.Vintage, f.NonVintage = curated.Vintage, curated.NonVintage
		f.SetOrigin(kg.FieldVintage, kg.Curated)
	}
	if len(curated.Varieties) > 0 {
		f.Grapes = d.Gazetteer.Varieties(curated.Varieties...)
	}
	if len(curated.SKUs) > 0 {
		f.SKUs = kg.Distinct(slices.Concat(curated.SKUs, f.SKUs))
	}
	if len(curated.Origin) > 0 && !isCountryAlone(curated.Origin) {
		f.curateLocation(d.Gazetteer.Locate(curated.Origin))
	}
}

func isCountryAlone(path []kg.Place) bool { return len(path) == 1 && path[0].Level == kg.Country }

func (f *Facts) curateLocation(location gazetteer.Location) {
	f.Location = location
	f.SetOrigin(kg.FieldCountry, kg.Curated)
	f.SetOrigin(kg.FieldRegion, kg.Curated)
}

// curateCountry leaves a wine its region, if that lies in the country that a curator has set.
func (d *Deriver) curateCountry(f *Facts, curated *kg.Statement) {
	if curated == nil || !isCountryAlone(curated.Origin) {
		return
	}
	if country := d.Gazetteer.Locate(curated.Origin); !liesWithin(f.Location, country) {
		f.curateLocation(country)
	}
	f.SetOrigin(kg.FieldCountry, kg.Curated)
}

func liesWithin(narrow, wide gazetteer.Location) bool {
	return narrow.Place != nil && wide.Place != nil && narrow.Place.IsIn(wide.Place)
}

// Prevailing is what must be curated for a wine to stay what it is when others are merged into it. They
// may add to its facts, and bring what a curator has set of them, but they overrule nothing.
func (d *Deriver) Prevailing(kept Evidence, others []Evidence) kg.Statement {
	was, all := d.Derive(kept), kept
	c := *cmp.Or(kept.Curated, &kg.Statement{})
	for _, other := range others {
		all.Statements = slices.Concat(all.Statements, other.Statements)
		if other.Curated != nil {
			fillIn(&c, other.Curated)
		}
	}
	if all.Curated = &c; d.Derive(all).Title != was.Title {
		c.Title = was.Title
	}
	is := d.Derive(all)
	isGiven := func(field kg.WineField) bool { return !was.IsInferred(field) }
	if (was.Vintage != nil || was.NonVintage) && !reflect.DeepEqual(was.Vintage, is.Vintage) {
		c.Vintage, c.NonVintage = was.Vintage, was.NonVintage
	}
	if was.Winery != "" && isGiven(kg.FieldWinery) && was.Winery != is.Winery {
		c.Winery = was.Winery
	}
	if was.Designation != "" && isGiven(kg.FieldDesignation) && was.Designation != is.Designation {
		c.Designation = was.Designation
	}
	if was.Alcohol != nil && *was.Alcohol != *is.Alcohol {
		c.Alcohol = was.Alcohol
	}
	grapes := gazetteer.GrapeNames(was.Grapes)
	isBlendSpelledOut := len(grapes) == 1 && was.Grapes[0].IsBlend && was.Style == is.Style
	if isGiven(kg.FieldVarieties) && !isBlendSpelledOut && len(kg.Without(grapes, gazetteer.GrapeNames(is.Grapes)...)) > 0 {
		c.Varieties = grapes
	}
	if was.Style != "" && isGiven(kg.FieldStyle) && was.Style != is.Style {
		c.Style = was.Style
	}
	if was.Location.Place != nil && was.OriginOf(kg.FieldCountry) != kg.Predicted && !liesWithin(is.Location, was.Location) {
		c.Origin = was.Location.Path()
	}
	return c
}

func fillIn(s, from *kg.Statement) {
	s.Winery, s.Designation = cmp.Or(s.Winery, from.Winery), cmp.Or(s.Designation, from.Designation)
	s.Style, s.Alcohol, s.SKUs = cmp.Or(s.Style, from.Style), cmp.Or(s.Alcohol, from.Alcohol), kg.Distinct(slices.Concat(s.SKUs, from.SKUs))
	if s.Vintage == nil && !s.NonVintage {
		s.Vintage, s.NonVintage = from.Vintage, from.NonVintage
	}
	if len(s.Varieties) == 0 {
		s.Varieties = from.Varieties
	}
	if len(s.Origin) == 0 {
		s.Origin = from.Origin
	}
	for i, scale := range s.Taste.Values() {
		*scale = cmp.Or(*scale, *from.Taste.Values()[i])
	}
}
