package names

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/winegraph/winegraph/kg"
)

func TestKeyJoinsSynonymsAndNothingElse(t *testing.T) {
	for _, c := range []struct {
		kind kg.Kind
		a, b string
		same bool
	}{
		{kg.KindVariety, "Shiraz", "SYRAH", true},
		{kg.KindVariety, "Pinot Grigio", "pinot gris", true},
		{kg.KindVariety, "Petite Sirah", "Syrah", false},
		{kg.KindVariety, "Primitivo", "Zinfandel", false},
		{kg.KindVariety, "Welschriesling", "Riesling", false},
		{kg.KindRegion, "Bourgogne", "Burgundy", true},
		{kg.KindRegion, "U.S.A.", "United States", true},
		{kg.KindRegion, "St. Amour", "Saint-Amour", true},
		{kg.KindRegion, "Chianti", "Chianti Classico", false},
		{kg.KindRegion, "Shiraz", "Syrah", false},
		{kg.KindWinery, "Bourgogne", "Burgundy", false},
		{kg.KindWinery, "Château Éden", "chateau eden", true},
		{kg.KindPublication, "The Wine Advocate", "Robert Parker's Wine Advocate", true},
	} {
		assert.Equal(t, c.same, Key(c.kind, c.a) == Key(c.kind, c.b), "%s: %s and %s", c.kind, c.a, c.b)
	}
}

func TestNoSpellingIsListedForTwoThings(t *testing.T) {
	for _, g := range []glossary{varieties(), places(), publications()} {
		for _, listed := range g.entries {
			for _, spelling := range listed.spellings {
				assert.Same(t, listed, lookUp(g.kind, spelling), spelling)
			}
		}
	}
}

func TestCanonicalNames(t *testing.T) {
	assert.Equal(t, "Syrah", Variety("shiraz"))
	assert.Equal(t, "Unheard Of", Variety("Unheard Of"))
	assert.Equal(t, "Piedmont", Locate("Piemonte").Name)
	assert.Equal(t, []string{"Pinot Noir", "Spätburgunder", "Blauburgunder"}, Aliases(kg.KindVariety, "pinot nero"))
	assert.Empty(t, Aliases(kg.KindTaster, "Shiraz"))
}

func TestCountries(t *testing.T) {
	for want, find := range map[string]func() (string, bool){
		"US":                func() (string, bool) { return Country(" usa") },
		"Italy":             func() (string, bool) { return CountryOfDemonym("italian") },
		"Portugal":          func() (string, bool) { return CountryOfCode("pt") },
		"Germany":           func() (string, bool) { return CountryOfCode("DEU") },
		"Western Australia": func() (string, bool) { return StateOfCode("Australia", "WA") },
		"":                  func() (string, bool) { return Country("California") },
	} {
		got, found := find()
		assert.Equal(t, want, got)
		assert.Equal(t, want != "", found)
	}
}

func TestVarietiesSplitBlends(t *testing.T) {
	for label, want := range map[string][]string{
		"Shiraz-Viognier":                    {"Syrah", "Viognier"},
		"Corvina, Rondinella, Molinara":      {"Corvina", "Rondinella", "Molinara"},
		"Müller-Thurgau":                     {"Müller-Thurgau"},
		"Unheard-Of":                         {"Unheard-Of"},
		"Syrah/Shiraz":                       {"Syrah"},
		"Primitivo, Zinfandel":               {"Primitivo"},
		"Meritage, Bordeaux-style Red Blend": {"Meritage"},
		"Other Red Blends":                   {"Red Blend"},
		" , ":                                nil,
	} {
		assert.Equal(t, want, Varieties(label), label)
	}
}

func TestParseStyle(t *testing.T) {
	for label, want := range map[string]kg.Style{
		"Red": kg.Red, "blush": kg.Rose, "Port/Sherry": kg.Fortified, "White Wine": kg.White,
		"Sparkling Rosé": kg.Sparkling, "still": "",
	} {
		got, known := ParseStyle(label)
		assert.True(t, known, label)
		assert.Equal(t, want, got, label)
	}
	_, known := ParseStyle("Gifts")
	assert.False(t, known)
}

func TestInferStyle(t *testing.T) {
	for _, c := range []struct {
		winery, name, variety string
		want                  kg.Style
	}{
		{"Red Barn", "2019 Riesling", "Riesling", kg.White},
		{"Port Elm", "2019 Red Shoulder Chardonnay", "Chardonnay", kg.White},
		{"Elm", "2019 Rosé of Pinot Noir", "Pinot Noir", kg.Rose},
		{"Elm", "NV Brut Rosé", "Pinot Noir", kg.Sparkling},
		{"Elm", "2019 Late Harvest", "Zinfandel", kg.Dessert},
		{"Elm", "NV 20 Year Tawny", "", kg.Fortified},
		{"Elm", "2019 White Zinfandel", "Zinfandel", kg.Rose},
		{"Elm", "2019 Pinot Noir (Port Phillip)", "", kg.Red},
		{"", "Château La Rose Imaginaire Pauillac", "", kg.Red},
		{"", "Château Imaginaire Pessac-Léognan White", "", kg.White},
		{"", "Château Imaginaire Pessac-Léognan", "", ""},
	} {
		wine := kg.Record{Winery: c.winery}
		wine.Title = c.winery + " " + c.name
		if c.variety != "" {
			wine.Varieties = []string{c.variety}
		}
		assert.Equal(t, c.want, InferStyle(&wine), wine.Title)
	}
}
