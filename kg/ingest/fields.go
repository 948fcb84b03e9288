package ingest

import (
	"slices"
	"strings"
	"sync"

	"github.com/winegraph/winegraph/kg"
)

// field is something that a column can hold: a position in importable.
type field int

// importable are the fields of a record that other people's files may have, and then the columns
// that only help to make one.
var importable = append(slices.DeleteFunc(kg.RecordFields(), func(f *kg.Field) bool { return f.Columns == nil }),
	helper("country", "country, country name, country of origin, wine country, country code, pays, pais, paese, land"),
	helper("province", "province, state, state province, provincia"),
	helper("region_2", "region 2"),
	helper("region", "region, region name, wine region, regione, regiao"),
	helper("region_1", "region 1"),
	helper("subregion", "subregion, district, area"),
	helper("appellation", "appellation, ava, denomination"),
	helper("color", "color, colour, wine color, wine colour, couleur, farbe, colore"),
)

func helper(name, columns string) *kg.Field {
	return &kg.Field{ImportName: name, Columns: strings.Split(columns, ", ")}
}

// The fields that are read by rules of their own. Any other is read by its type.
var (
	fieldTitle, fieldVintage, fieldWinery    = named("title"), named("vintage"), named("winery")
	fieldDesignation, fieldVarieties         = named("designation"), named("varieties")
	fieldCountry, fieldProvince, fieldOrigin = named("country"), named("province"), named("origin")
	fieldRegion2, fieldRegion, fieldRegion1  = named("region_2"), named("region"), named("region_1")
	fieldSubregion, fieldAppellation         = named("subregion"), named("appellation")
	fieldColor, fieldStyle                   = named("color"), named("style")
	fieldAlcohol, fieldSKU                   = named("alcohol"), named("sku")
	fieldText, fieldPoints, fieldScale       = named("text"), named("points"), named("scale")
	fieldPrice, fieldCurrency                = named("price"), named("currency")
	fieldBottleSize, fieldDate, fieldURL     = named("bottleSize"), named("date"), named("url")
	fieldTaster, fieldPublication            = named("taster"), named("publication")
	fieldDescriptors                         = named("descriptors")

	// placeFields run from the widest to the narrowest.
	placeFields = []field{fieldCountry, fieldProvince, fieldOrigin, fieldRegion2, fieldRegion, fieldRegion1, fieldSubregion, fieldAppellation}
	hasOwnRules = append([]field{
		fieldTitle, fieldVintage, fieldWinery, fieldDesignation, fieldVarieties, fieldColor, fieldStyle, fieldAlcohol, fieldSKU,
		fieldText, fieldPoints, fieldScale, fieldPrice, fieldCurrency, fieldBottleSize, fieldDate, fieldURL, fieldTaster, fieldDescriptors,
	}, placeFields...)
)

func named(name string) field { return field(slices.Index(Fields(), name)) }

func (f field) String() string { return importable[f].ImportName }

// Fields lists what Options.Map can name.
func Fields() []string {
	names := make([]string, len(importable))
	for i, f := range importable {
		names[i] = f.ImportName
	}
	return names
}

// meaning is the field that a column's name stands for. Of several columns, the lowest rank wins.
type meaning struct {
	field field
	rank  int
	// name is the usual name that it goes by, or empty if the user mapped it.
	name string
}

var usualMeanings = sync.OnceValue(func() map[string]meaning {
	meanings := map[string]meaning{}
	for f, declared := range importable {
		for rank, name := range declared.Columns {
			meanings[columnKey(name)] = meaning{field(f), rank, name}
		}
	}
	return meanings
})

// columnKey makes taster_name, "Taster Name" and tasterName equal.
func columnKey(name string) string { return strings.ReplaceAll(kg.Fold(name), " ", "") }
