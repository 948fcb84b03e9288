package facts_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/facts"
	"github.com/winegraph/winegraph/kg/gazetteer"
)

func titled(title string) kg.Statement { return kg.Statement{WineFacts: kg.WineFacts{Title: title}} }

func derive(statements ...kg.Statement) facts.Facts {
	return facts.BuiltIn().Derive(facts.Evidence{Statements: statements})
}

func TestEachFactComesFromTheFirstThatTellsIt(t *testing.T) {
	for title, want := range map[string][2]string{
		"Podere Esempio Barolo 2016":                {"Nebbiolo", "COUNTRY=TITLE REGION=TITLE STYLE=APPELLATION VARIETIES=APPELLATION VINTAGE=TITLE WINERY=TITLE"},
		"Elm Hill Cabernet Sauvignon":               {"Cabernet Sauvignon", "STYLE=TITLE VARIETIES=TITLE WINERY=TITLE"},
		"Domaine Témoin Chassagne-Montrachet Rouge": {"Pinot Noir", "COUNTRY=TITLE REGION=TITLE STYLE=TITLE VARIETIES=APPELLATION WINERY=TITLE"},
		"Elm Hill Napa Valley":                      {"", "COUNTRY=TITLE REGION=TITLE WINERY=TITLE"},
	} {
		f := derive(titled(title))
		assert.Equal(t, want, [2]string{strings.Join(gazetteer.GrapeNames(f.Grapes), ", "), strings.Join(f.Origins, " ")}, title)
	}
	stated := titled("Podere Esempio Barolo 2016")
	stated.Varieties = []string{"Barbera"}
	f := derive(stated)
	assert.Equal(t, "Barbera", f.Grapes[0].Name)
	assert.Equal(t, kg.Stated, f.OriginOf(kg.FieldVarieties))
}

func TestOnlyPredictionsThatAgreeFillWhatIsLeft(t *testing.T) {
	grapesOf := func(title string, labels ...string) []string {
		e := facts.Evidence{Statements: []kg.Statement{titled(title)}}
		for _, label := range labels {
			e.Predicted = append(e.Predicted, kg.Estimate{Task: kg.TaskVariety, Label: label})
		}
		return gazetteer.GrapeNames(facts.BuiltIn().Derive(e).Grapes)
	}
	assert.Equal(t, []string{"Riesling"}, grapesOf("Elm Hill Reserve", "Riesling"))
	assert.Equal(t, []string{"Nebbiolo"}, grapesOf("Esempio Barolo", "Riesling"))
	assert.Empty(t, grapesOf("Elm Hill Reserve", "Riesling", "Merlot"))
	assert.Empty(t, grapesOf("Elm Hill Reserve Rouge", "Riesling"))
}

func TestStyle(t *testing.T) {
	for _, c := range []struct {
		winery, name, variety string
		stated, want          kg.Style
	}{
		{"Red Barn", "2019 Riesling", "Riesling", "", kg.White},
		{"Port Elm", "2019 Red Shoulder Chardonnay", "Chardonnay", "", kg.White},
		{"Elm", "2019 Rosé of Pinot Noir", "Pinot Noir", "", kg.Rose},
		{"Elm", "NV Brut Rosé", "Pinot Noir", "", kg.Sparkling},
		{"Elm", "2019 Late Harvest", "Zinfandel", "", kg.Dessert},
		{"Elm", "NV 20 Year Tawny", "", "", kg.Fortified},
		{"Elm", "2019 White Zinfandel", "Zinfandel", "", kg.Rose},
		{"Elm", "2019 Tavel", "Grenache", "", kg.Rose},
		{"Elm", "2019 Pinot Noir (Port Phillip)", "", "", kg.Red},
		{"Elm", "2011 Vintage Port", "", kg.Dessert, kg.Fortified},
		{"Elm", "NV Fino (Jerez)", "Palomino", kg.White, kg.Fortified},
		{"Elm", "2012 Champagne", "Chardonnay", kg.White, kg.Sparkling},
		{"Elm", "2012 Douro", "", kg.Red, kg.Red},
		{"", "Château La Rose Imaginaire Pauillac", "", "", kg.Red},
		{"", "Château Imaginaire Pessac-Léognan White", "", "", kg.White},
	} {
		s := titled(c.winery + " " + c.name)
		s.Winery, s.Varieties, s.Style = c.winery, []string{c.variety}, c.stated
		assert.Equal(t, c.want, derive(s).Style, s.Title)
	}
}

func TestTheOrderOfRowsDoesNotMatter(t *testing.T) {
	statements := []kg.Statement{titled("Elm Red 2015"), titled("ELM RED 2015"), titled("Elm Red 2015"), titled("Elm Red 2015")}
	statements[0].Alcohol, statements[1].Alcohol, statements[2].Alcohol = new(13.0), new(14.0), new(14.0)
	statements[1].Varieties, statements[2].Varieties = []string{"Merlot"}, []string{"Merlot", "Malbec"}
	statements[0].Origin, statements[3].Origin = []kg.Place{{Name: "Napa Valley"}}, []kg.Place{{Name: "Oakville"}}
	want := derive(statements...)
	assert.Equal(t, 14.0, *want.Alcohol)
	assert.Len(t, want.Grapes, 2)
	assert.Equal(t, "Oakville", want.Location.Place.Name)
	r := rand.New(rand.NewPCG(1, 2))
	for range 20 {
		r.Shuffle(len(statements), func(i, j int) { statements[i], statements[j] = statements[j], statements[i] })
		assert.Equal(t, want, derive(statements...))
	}
}

func TestTheLabelSettlesWhichPartOfAProvince(t *testing.T) {
	for stated, want := range map[string]string{"South Coast": "Paso Robles", "California": "Paso Robles", "Oregon": "Oregon", "Oakville": "Oakville"} {
		s := titled("Elm 2010 Syrah Paso Robles")
		s.Origin = []kg.Place{{Name: "US"}, {Name: stated}}
		assert.Equal(t, want, derive(s).Location.Place.Name, stated)
	}
}
