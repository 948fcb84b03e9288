package match_test

import (
	"encoding/csv"
	"iter"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/facts"
	"github.com/winegraph/winegraph/kg/gazetteer"
	"github.com/winegraph/winegraph/kg/match"
)

func nameOfRecord(r kg.Record) match.Name {
	f := facts.BuiltIn().Derive(facts.Evidence{Statements: []kg.Statement{r.Statement()}})
	return match.NameOf(&f)
}

func nameOf(title string) match.Name {
	return nameOfRecord(kg.Record{WineFacts: kg.WineFacts{Title: title}})
}

// rowsOf reads a CSV file, less its header.
func rowsOf(t *testing.T, path string) [][]string {
	file, err := os.Open(path)
	require.NoError(t, err)
	defer file.Close()
	rows, err := csv.NewReader(file).ReadAll()
	require.NoError(t, err)
	return rows[1:]
}

func TestPairsOfNames(t *testing.T) {
	for _, row := range rowsOf(t, "testdata/names.csv") {
		verdict := match.Compare(nameOf(row[0]), nameOf(row[1]))
		assert.Equal(t, row[2] == "1", verdict.Sure, "%s / %s: %+v", row[0], row[1], verdict)
	}
}

// oneWine and twoWines have a pair of titles on each line.
const oneWine = `Château d'Essai 2010 Pauillac / Chateau dEssai Pauillac 2010
Château Témoin 2015 Saint-Émilion / Ch. Temoin Saint-Emilion Grand Cru 2015
Château Témoin 2015 Bordeaux Blanc / Château Témoin Bordeaux White 2015
Château Témoin 2014 Barsac / Château Témoin Sauternes 2014
Château Témoin 2012 Le Petit Témoin (Pauillac) / Le Petit Témoin Pauillac 2012
J.-A. Exemple 2015 Pouilly-Fuissé / Domaine Exemple Pouilly-Fuissé 2015
Domaine Exemple 2015 Chambertin / Domaine Exemple Chambertin Grand Cru 2015
Domaine Exemple 2015 Les Essais Premier Cru (Volnay) / Domaine Exemple Volnay Essais 2015
Weingut Müster 2019 Terrassen Federspiel Riesling (Wachau) / Muester Riesling Federspiel Trocken Wachau Terrassen 2019
Sample's 1997 Vintage (Port) / Sample Port DOC 1997
Exemple NV Brut (Champagne) / Exemple Brut Champagne
Elm Hill 2013 Monte Alto Vineyard Merlot (Napa Valley) / Elm Hill Winery Merlot Napa Valley Monte Alto 2013`

const twoWines = `Château Témoin Pessac-Léognan 2010 / Château Témoin Pessac-Léognan White 2010
Château Témoin 2010 Pomerol / Clos Témoin 2010 Pomerol
Château Témoin 2010 Pomerol / Domaine Témoin 2010 Pomerol
Château Témoin 2010 Sauternes / Château Témoin 2010 T de Témoin (Sauternes)
Château Témoin 2010 Cahors / Château Témoin 2010 Le Témoin (Cahors)
Château Haut Témoin 2010 Pauillac / Château Haut Témoin 2010 Les Hauts de Témoin (Pauillac)
Château Témoin Essai 2010 Fronsac / Château Témoin Essai 2010 Château Témoin (Fronsac)
Château La Tour 2010 Médoc / Château La Tour de By 2010 Médoc
Podere Esempio 2015 Barolo / Podere Esempio 2015 Bussia (Barolo)
Domaine Exemple 2015 Chablis / Domaine Exemple 2015 Premier Cru (Chablis)
Domaine Exemple 2015 Vieilles Vignes (Bourgogne) / Domaine Exemple 2015 Vieilles Vignes (Pommard)
Weingut Muster 2019 Juffer Spätlese Riesling (Mosel) / Weingut Muster 2019 Juffer Spätlese Trocken Riesling (Mosel)
Exemple NV Brut (Champagne) / Exemple NV Brut Rosé (Champagne)
Exemple NV Royale Brut (Champagne) / Exemple NV Royale Blanc de Blancs Brut (Champagne)
Exemple NV Cuvée Rosé (Champagne) / Exemple NV Cuvée D Rosé (Champagne)
Exemple NV Brut (Champagne) / Exemple 2008 Brut (Champagne)
Elm Hill 2013 Zinfandel (Lodi) / Elm Hill 2013 Primitivo (Lodi)
Elm Hill 2013 Merlot (Napa Valley) / Elm Hill 2013 Estate Merlot (Napa Valley)
Elm Hill 2013 Merlot (Napa Valley) / Elm Hill 2013 Merlot (Oakville)
Elm Hill 2013 Merlot (Napa Valley) / Elm Hill 2013 Merlot (Maipo Valley)
Viña Muestra 2013 Reserva Malbec (Mendoza) / Viña Muestra 2013 Reserva de Familia Malbec (Mendoza)`

func pairsIn(lines string) iter.Seq2[string, string] {
	return func(yield func(a, b string) bool) {
		for line := range strings.SplitSeq(lines, "\n") {
			if a, b, _ := strings.Cut(line, " / "); !yield(a, b) {
				return
			}
		}
	}
}

func TestOneWine(t *testing.T) {
	for a, b := range pairsIn(oneWine) {
		verdict := match.Compare(nameOf(a), nameOf(b))
		assert.True(t, verdict.Sure, "%s / %s: %+v", a, b, verdict)
		assert.Equal(t, nameOf(a).CuveeKey(), nameOf(strings.NewReplacer("201", "200", "199", "198").Replace(b)).CuveeKey(), "another vintage of %s", b)
	}
}

func TestTwoWines(t *testing.T) {
	for a, b := range pairsIn(twoWines) {
		verdict := match.Compare(nameOf(a), nameOf(b))
		assert.False(t, verdict.Sure, "%s / %s", a, b)
		assert.Less(t, verdict.Confidence, 0.5, "%s / %s", a, b)
		if verdict.Reason != "chateau or domaine" {
			assert.NotEqual(t, nameOf(a).CuveeKey(), nameOf(b).CuveeKey(), "%s / %s", a, b)
		}
	}
}

func TestANameWithNoProducerJoinsNothing(t *testing.T) {
	name := nameOf("Reserve Merlot 2017")
	assert.Empty(t, name.Key())
	assert.Empty(t, name.CuveeKey())
	assert.False(t, match.Compare(name, name).Sure)
}

func TestCuveeName(t *testing.T) {
	for title, want := range map[string]string{
		"Château Témoin 2009 Pauillac":                       "Château Témoin Pauillac",
		"Château Témoin Pessac-Léognan White 2009":           "Château Témoin Pessac-Léognan White",
		"Elm Hill 2013 Monte Alto Reserve Merlot (Oakville)": "Elm Hill Monte Alto Merlot Oakville Reserve",
		"Exemple NV Brut Rosé (Champagne)":                   "Exemple Champagne Rosé NV",
	} {
		assert.Equal(t, want, nameOf(title).CuveeName())
	}
}

func TestWineries(t *testing.T) {
	winery := func(spelled string) match.Winery {
		name, place, _ := strings.Cut(spelled, " in ")
		return match.Winery{Name: name, Places: gazetteer.BuiltIn().PlacesNamed(place)}
	}
	for isSure, pairs := range map[bool]string{
		true: `Domaine Exemple in Volnay / Exemple in Côte de Beaune
Domaine Jean Exemple in Volnay / Jean Exemple et Fils in Chablis
Château St.-Témoin in Pauillac / Chateau de Saint Témoin in Pauillac
Elm Hill Wines Ltd in Marlborough / Elm Hill`,
		false: `Château Témoin in Pomerol / Domaine Témoin in Pomerol
Château Témoin in Pomerol / Château de Témoin in Pauillac
Château Témoin in Bordeaux / Château Le Témoin in Sauternes
Podere Esempio in Barolo / Esempio in Etna
Il Esempio in Tuscany / Esempio in Tuscany
Jean Exemple in Volnay / Paul Exemple in Volnay`,
	} {
		for a, b := range pairsIn(pairs) {
			assert.Equal(t, isSure, match.CompareWineries(winery(a), winery(b)).Sure, "%s / %s", a, b)
		}
	}
}

func TestNearPairs(t *testing.T) {
	collect := func(pairs iter.Seq2[int, int]) (all [][2]int) {
		for i, j := range pairs {
			all = append(all, [2]int{i, j})
		}
		return all
	}
	var keys []string
	for _, title := range []string{
		"Elm Hill 2013 Monte Merlot (Lodi)", "Elm Hill 2013 Montte Merlot (Lodi)", "Elm Hill 2013 Reserve Merlot (Lodi)",
		"Elm Hill 2014 Monte Merlot (Lodi)", "Oak Hill 2013 Monte Merlot (Lodi)", "Reserve Merlot 2013", "Reserve Syrah 2013",
	} {
		keys = append(keys, nameOf(title).Key())
	}
	assert.ElementsMatch(t, [][2]int{{0, 1}, {0, 2}, {1, 2}}, collect(match.NearWines(keys)))
	assert.ElementsMatch(t, [][2]int{{0, 1}, {2, 3}, {4, 5}},
		collect(match.NearWineries([]string{"Casa Finta", "Casafinta", "Domaine Exemple", "Exemple", "Château Témoin", "Témoine"})))
}

func FuzzCompare(f *testing.F) {
	for a, b := range pairsIn(oneWine + "\n" + twoWines + "\nL' / d'\n's / \xff'S\nLa / Château (") {
		f.Add(a, b)
	}
	f.Fuzz(func(t *testing.T, a, b string) {
		x, y := nameOf(a), nameOf(b)
		verdict := match.Compare(x, y)
		require.Equal(t, verdict, match.Compare(y, x))
		require.True(t, verdict.Confidence >= 0 && verdict.Confidence < 1, verdict)
		require.True(t, !verdict.Sure || x.Key() == y.Key())

		verdict = match.CompareWineries(match.Winery{Name: a}, match.Winery{Name: b})
		require.Equal(t, verdict, match.CompareWineries(match.Winery{Name: b}, match.Winery{Name: a}))
		require.True(t, !verdict.Sure || match.WineryKey(a) == match.WineryKey(b))
		require.Equal(t, kg.Fold(a) == "", match.WineryKey(a) == "")
	})
}

func BenchmarkNameOf(b *testing.B) {
	wine := kg.Statement{WineFacts: kg.WineFacts{Title: "Château Témoin 2013 Les Hauts d'Essai Reserve Merlot (Pauillac)"}}
	f := facts.BuiltIn().Derive(facts.Evidence{Statements: []kg.Statement{wine}})
	for b.Loop() {
		match.NameOf(&f)
	}
}
