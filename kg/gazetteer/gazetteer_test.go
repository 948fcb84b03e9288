package gazetteer_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/gazetteer"
)

func locate(g *gazetteer.Gazetteer, path string) gazetteer.Location {
	var steps []kg.Place
	for name := range strings.SplitSeq(path, " > ") {
		steps = append(steps, kg.Place{Name: name})
	}
	return g.Locate(steps)
}

func TestPlacesNest(t *testing.T) {
	g := gazetteer.BuiltIn()
	for _, c := range []struct {
		place, wider string
		isIn         bool
	}{
		{"Pauillac", "Médoc", true}, {"Pauillac", "Left Bank", true}, {"Pomerol", "Left Bank", false},
		{"Oakville", "Napa Valley", true}, {"Richebourg", "Côte de Nuits", true}, {"Côte-Rôtie", "Northern Rhône", true},
		{"Etna", "Sicily & Sardinia", true}, {"Sardinia", "Sicily", false}, {"Rioja", "Northern Spain", true},
		{"Carneros", "Napa Valley", true}, {"Carneros", "Sonoma County", true}, {"Yakima Valley", "Oregon", false},
	} {
		assert.Equal(t, c.isIn, locate(g, c.place).Place.IsIn(locate(g, c.wider).Place), "%s in %s", c.place, c.wider)
	}
}

func TestLocate(t *testing.T) {
	for path, want := range map[string]string{
		"Italy > Sicily & Sardinia > Sicilia":     "Italy > Sicily",
		"France > Bourgogne":                      "France > Burgundy",
		"Chile > Central Valley":                  "Chile > Central Valley",
		"US > Georgia":                            "US > Georgia",
		"Georgia":                                 "Georgia",
		"Barolo DOCG":                             "Italy > Piedmont > Langhe > Barolo",
		"Meursault 1er Cru 'Les Charmes'":         "France > Burgundy > Côte d'Or > Côte de Beaune > Meursault",
		"Italy > Tuscany > Poggio Sconosciuto":    "Italy > Tuscany > Poggio Sconosciuto",
		"US > Michigan > Napa Valley":             "US > Michigan > Napa Valley",
		"Atlantis > North":                        "Atlantis > North",
		"Italy > Staff Picks > Piemonte > Barolo": "Italy > Piedmont > Langhe > Barolo",
	} {
		var got []string
		for _, step := range locate(gazetteer.BuiltIn(), path).Path() {
			got = append(got, step.Name)
		}
		assert.Equal(t, want, strings.Join(got, " > "), path)
	}
}

func TestCodesAndAdjectives(t *testing.T) {
	g := gazetteer.BuiltIn()
	assert.Equal(t, "US", g.CountryNamed(" usa").Name)
	assert.Equal(t, "Italy", g.PlaceOfAdjective("italian").Name)
	assert.Equal(t, "Germany", g.CountryCoded("DEU").Name)
	assert.Equal(t, "Western Australia", g.StateCoded(g.CountryCoded("au"), "WA").Name)
	assert.Nil(t, g.CountryNamed("California"))
}

func TestVarietiesSplitBlends(t *testing.T) {
	for label, want := range map[string][]string{
		"Shiraz-Viognier":                    {"Syrah", "Viognier"},
		"Corvina, Rondinella, Molinara":      {"Corvina", "Rondinella", "Molinara"},
		"Cabernet Merlot":                    {"Cabernet Sauvignon", "Merlot"},
		"Müller-Thurgau":                     {"Müller-Thurgau"},
		"Unheard-Of":                         {"Unheard-Of"},
		"Syrah/Shiraz":                       {"Syrah"},
		"Primitivo, Zinfandel":               {"Primitivo"},
		"Meritage, Bordeaux-style Red Blend": {"Meritage"},
		"Other Red Blends":                   {"Red Blend"},
		" , ":                                nil,
	} {
		assert.Equal(t, want, gazetteer.GrapeNames(gazetteer.BuiltIn().Varieties(label)), label)
	}
}

func TestAnOperatorsListExtendsIt(t *testing.T) {
	g, err := gazetteer.Extended("Meursault = Msault\r\n\tClos Imaginaire | white: Nouveau\r\n[white grapes]\r\nNouveau\r\nChardonnay = Shardy")
	require.NoError(t, err)
	clos := locate(g, "Clos Imaginaire").Place
	assert.True(t, clos.IsIn(locate(g, "msault").Place) && clos.IsIn(locate(g, "Burgundy").Place))
	assert.Equal(t, []string{"Nouveau"}, gazetteer.GrapeNames(clos.GrapesOf(kg.White)))
	assert.Equal(t, "Chardonnay", g.GrapeNamed("shardy").Name)
	assert.Nil(t, gazetteer.BuiltIn().GrapeNamed("shardy"))

	for list, want := range map[string]string{
		"France\n  Nulle Part | red: Unheard Of": "line 2: there is no grape",
		"Burgundy | in: Meursault":               "cannot contain it",
		"Tuscany\n  Barolo":                      "listed already",
		"Burgundy | colour: red":                 "is none of",
		"[wines]\nBarolo":                        "heading",
	} {
		_, err := gazetteer.Extended(list)
		assert.ErrorContains(t, err, want)
	}
}

func FuzzExtended(f *testing.F) {
	f.Add("France\n  A = ?B | in: Burgundy | mostly red: Merlot | code: X\n[red grapes]\nC | blend: C\n Merlot")
	f.Fuzz(func(t *testing.T, list string) {
		g, err := gazetteer.Extended(list)
		if err != nil {
			require.NotEqual(t, kg.Internal, kg.CodeOf(err))
			return
		}
		last := g.Places[len(g.Places)-1]
		assert.True(t, last.IsIn(last.Country()))
	})
}
