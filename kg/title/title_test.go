package title_test

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/gazetteer"
	"github.com/winegraph/winegraph/kg/title"
)

var parser = sync.OnceValue(func() *title.Parser { return title.NewParser(gazetteer.BuiltIn()) })

// summary is "producer | cuvée | place | grapes | the rest".
func summary(p title.Parts) string {
	var place string
	if p.Place != nil {
		place = p.Place.Name
	}
	rest := []string{p.Tier, string(p.Colour), string(p.Method)}
	if p.Vintage != nil {
		rest = append(rest, fmt.Sprint(*p.Vintage))
	}
	if p.NonVintage {
		rest = append(rest, "NV")
	}
	if p.BottleML != 0 {
		rest = append(rest, fmt.Sprint(p.BottleML, "ml"))
	}
	fields := []string{p.Producer, p.Cuvee, place, strings.Join(gazetteer.GrapeNames(p.Grapes), ", "), strings.Join(rest, " ")}
	return strings.Join(strings.Fields(strings.Join(fields, " | ")), " ")
}

var hardTitles = map[string]string{
	// Each source's order.
	"Example Hill 2013 Monte Alto Cabernet Sauvignon (Santa Cruz Mountains)": "Example Hill | Monte Alto | Santa Cruz Mountains | Cabernet Sauvignon | 2013",
	"Example Hill Cabernet Sauvignon Oakville Au Sommet":                     "Example Hill | Au Sommet | Oakville | Cabernet Sauvignon |",
	"Bodegas Muestra Rioja Prado Alto Gran Reserva 2011":                     "Bodegas Muestra | Prado Alto | Rioja | | Gran Reserva 2011",
	"Muestra 2011 Prado Alto Gran Reserva (Rioja)":                           "Muestra | Prado Alto | Rioja | | Gran Reserva 2011",
	"2013 EXAMPLE CELLARS MONTE ALTO CAB 750ML":                              "EXAMPLE CELLARS | MONTE ALTO | | Cabernet Sauvignon | 2013 750ml",
	"Domaine Exemple, Puligny-Montrachet Premier Cru, Les Essais":            "Domaine Exemple | Les Essais | Puligny-Montrachet | | Premier Cru",
	"Elm Merlot (1.5 Liter Magnum) 2017":                                     "Elm | | | Merlot | 2017 1500ml",
	"Elm Merlot 2017 (Futures Pre-Sale)":                                     "Elm | | | Merlot | 2017",
	"Elm Merlot 2017 (Napa Valley)":                                          "Elm | | Napa Valley | Merlot | 2017",
	"Château Témoin à Pomerol 2000 Pomerol":                                  "Château Témoin à Pomerol | | Pomerol | | 2000",
	"Elm Cellars Pommard Clone Pinot Noir 2019":                              "Elm Cellars | Pommard Clone | | Pinot Noir | 2019",
	"Muestra 2008 Casa Malbec (Mendoza)":                                     "Muestra | Casa | Mendoza | Malbec | 2008",
	"La Prova Prosecco NV":                                                   "La Prova | | Prosecco | | NV",
	"Muestra Cantabria 2010 Rioja":                                           "Muestra Cantabria | | Rioja | | 2010",
	"Esempio Barbaresco 2015 Piedmont":                                       "Esempio | | Barbaresco | | 2015",
	"Muestra 2011 Toro":                                                      "Muestra | | Toro | | 2011",
	"Muestra Oloroso Sherry":                                                 "Muestra | Oloroso | Jerez | | FORTIFIED",
	"Esempio Etna Bianco 2020":                                               "Esempio | | Etna | | WHITE 2020",
	"Elm Dry Creek Zinfandel 2017":                                           "Elm | | Dry Creek Valley | Zinfandel | 2017",
	"Giuseppe Cortese Barbaresco 2019":                                       "Giuseppe Cortese | | Barbaresco | | 2019",
	"Esempio Sotto Castello di Prova Nebbiolo 2015":                          "Esempio Sotto Castello di Prova | | | Nebbiolo | 2015",
	"Elm Cellars Pride of the Barossa Shiraz 2019":                           "Elm Cellars | Pride of the Barossa | Barossa | Syrah | 2019",
	"Chablis Domaine Exemple 2019":                                           "Domaine Exemple | | Chablis | | 2019",
	"Ch. Témoin St.-Julien '19 Magnum":                                       "Ch. Témoin | | Saint-Julien | | 2019 1500ml",
	"Felsen Road Wines Ltd 2020 Pinot Noir":                                  "Felsen Road Wines Ltd | | | Pinot Noir | 2020",
	"Ca' Esempio (Modello) 2015 Bolgheri":                                    "Ca' Esempio (Modello) | | Bolgheri | | 2015",
	"Samplefolds Bin 77 2018":                                                "Samplefolds | Bin 77 | | | 2018",
	"Elm 2012 Syrah (Nowhere Known)":                                         "Elm | | | Syrah | 2012",

	// Places, grapes and colours within names.
	"Château Margaux 2015":                                   "Château Margaux | | | | 2015",
	"Château Margaux Margaux":                                "Château Margaux | | Margaux | |",
	"Bodega Norton Reserva Malbec 2019":                      "Bodega Norton | | | Malbec | Reserva 2019",
	"Dry Creek Vineyard Chenin Blanc Clarksburg":             "Dry Creek Vineyard | | Clarksburg | Chenin Blanc |",
	"Marchesi di Barolo Barbaresco 2016":                     "Marchesi di Barolo | | Barbaresco | | 2016",
	"Sonoma-Example Chardonnay 2019":                         "Sonoma-Example | | | Chardonnay | 2019",
	"Esempio Vino Nobile di Montepulciano 2016":              "Esempio | | Vino Nobile di Montepulciano | | 2016",
	"Esempio Montepulciano d'Abruzzo 2016":                   "Esempio | | Montepulciano d'Abruzzo | | 2016",
	"Elm 2016 Montepulciano (Texas)":                         "Elm | | Texas | Montepulciano | 2016",
	"Domaine Exemple Clos de Vougeot Grand Cru":              "Domaine Exemple | | Clos de Vougeot | | Grand Cru",
	"Napa Valley Cabernet Sauvignon 2018":                    "| | Napa Valley | Cabernet Sauvignon | 2018",
	"Château Cheval Blanc St.-Emilion":                       "Château Cheval Blanc | | Saint-Émilion | |",
	"Château La Rose Imaginaire Pauillac":                    "Château La Rose Imaginaire | | Pauillac | |",
	"Château Imaginaire Pessac-Léognan White":                "Château Imaginaire | | Pessac-Léognan | | WHITE",
	"Red Barn Riesling 2019":                                 "Red Barn | | | Riesling | 2019",
	"Port Elm 2019 Red Shoulder Chardonnay":                  "Port Elm | Red Shoulder | | Chardonnay | 2019",
	"Elm 2019 Merlot (Red Mountain)":                         "Elm | | Red Mountain | Merlot | 2019",
	"Elm 2019 Burgundy Hill Vineyard Pinot Noir (Oregon)":    "Elm | Burgundy Hill Vineyard | Oregon | Pinot Noir | 2019",
	"Elm 2019 Rutherford Cabernet Sauvignon (Napa Valley)":   "Elm | | Rutherford | Cabernet Sauvignon | 2019",
	"Elm 2019 Cabernet Sauvignon-Syrah (South Australia)":    "Elm | | South Australia | Cabernet Sauvignon, Syrah | 2019",
	"Château Témoin Saint-Émilion Grand Cru 2016":            "Château Témoin | | Saint-Émilion Grand Cru | | 2016",
	"Château Témoin Grand Cru Classé 2016":                   "Château Témoin | | | | 2016",
	"Podere Esempio 2010 Riserva (Brunello di Montalcino)":   "Podere Esempio | | Brunello di Montalcino | | Riserva 2010",
	"Esempio Chianti Classico DOCG Riserva, 2020":            "Esempio | | Chianti Classico | | Riserva 2020",
	"Weingut Muster 2019 Probe Trocken Spätlese Riesling":    "Weingut Muster | Probe | | Riesling | Spätlese Trocken 2019",
	"Elm 2019 Rosé of Pinot Noir":                            "Elm | | | Pinot Noir | ROSE 2019",
	"Elm 2019 White Zinfandel":                               "Elm | | | Zinfandel | ROSE 2019",
	"Elm 2019 Late Harvest Zinfandel":                        "Elm | | | Zinfandel | Late Harvest DESSERT 2019",
	"Elm NV Brut Rosé":                                       "Elm | | | | ROSE SPARKLING NV",
	"Elm NV 20 Year Tawny":                                   "Elm | 20 Year Tawny | | | FORTIFIED NV",
	"Exemple NV Blanc de Blancs Brut Chardonnay (Champagne)": "Exemple | Blanc de Blancs | Champagne | Chardonnay | SPARKLING NV",
}

func TestHardTitles(t *testing.T) {
	for text, want := range hardTitles {
		assert.Equal(t, want, summary(parser().Parse(text, title.Hints{})), text)
	}
}

func TestAStatedWineryIsSetAside(t *testing.T) {
	for _, c := range []struct{ title, winery, want string }{
		{"2013 Example Monte Alto Cab", "Example Vineyards", "Example Vineyards | Monte Alto | | Cabernet Sauvignon | 2013"},
		{"Domaine Exemple Meursault", "Exemple", "Exemple | | Meursault | |"},
		{"Merlot Oakville Au Sommet", "Elm", "Elm | Au Sommet | Oakville | Merlot |"},
		{"Margaux", "Château Margaux", "Château Margaux | | Margaux | |"},
		{"Les Forts de Témoin 2016", "Château Témoin", "Château Témoin | Les Forts de Témoin | | | 2016"},
	} {
		assert.Equal(t, c.want, summary(parser().Parse(c.title, title.Hints{Winery: c.winery})), c.title)
	}
}

func TestAKnownWineryEndsTheProducer(t *testing.T) {
	known := knownWineries("Example Hill", "Example", "Château Témoin", "Napa")
	for text, want := range map[string]string{
		"2013 Example Hill Monte Alto Cab": "Example Hill | Monte Alto | | Cabernet Sauvignon | 2013",
		"Ch. Temoin Pauillac":              "Château Témoin | | Pauillac | |",
		"Château Témoin Voisin Pauillac":   "Château Témoin Voisin | | Pauillac | |",
		"Example-Other Merlot":             "Example-Other | | | Merlot |",
		"Napa Valley Merlot":               "| | Napa Valley | Merlot |",
	} {
		assert.Equal(t, want, summary(parser().Parse(text, title.Hints{KnownWinery: known})), text)
	}
	assert.True(t, parser().Parse("2013 Example Hill Monte Alto Cab", title.Hints{}).ProducerIsGuess)
	assert.False(t, parser().Parse("2013 Example Hill Monte Alto Cab", title.Hints{KnownWinery: known}).ProducerIsGuess)
}

func TestAStatedPlaceRulesOutOtherCountries(t *testing.T) {
	parts := parser().Parse("Elm Hearty Burgundy", title.Hints{Within: gazetteer.BuiltIn().CountryNamed("US")})
	assert.Equal(t, "Hearty Burgundy", strings.TrimPrefix(parts.Producer+" "+parts.Cuvee, "Elm "))
	assert.Nil(t, parts.Place)
}

func knownWineries(names ...string) func(string) (string, bool) {
	byKey := map[string]string{}
	for _, name := range names {
		byKey[kg.Fold(name)] = name
	}
	return func(key string) (string, bool) { return byKey[key], byKey[key] != "" }
}

func FuzzParse(f *testing.F) {
	for text := range hardTitles {
		f.Add(text, "")
		f.Add(text, "Elm")
	}
	f.Add("\xff(́ 2019", "́")
	f.Fuzz(func(t *testing.T, text, winery string) {
		keys := parser().WineryKeys(text)
		parts := parser().Parse(text, title.Hints{Winery: winery, KnownWinery: func(key string) (string, bool) {
			require.True(t, slices.Contains(keys, key), "WineryKeys lacks %q", key)
			return "", false
		}})
		require.False(t, parts.NonVintage && parts.Vintage != nil)
		if winery == "" && parts.BottleML == 0 {
			require.Contains(t, text, parts.Producer)
			for word := range strings.FieldsSeq(parts.Cuvee) {
				require.Contains(t, text, word)
			}
		}
	})
}

func BenchmarkParse(b *testing.B) {
	var titles []string
	for text := range hardTitles {
		titles = append(titles, text)
	}
	p := parser()
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		p.Parse(titles[i%len(titles)], title.Hints{})
	}
}
