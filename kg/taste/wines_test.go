package taste_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/facts"
	"github.com/winegraph/winegraph/kg/taste"
)

func typicalOf(s kg.Statement) taste.Profile {
	f := facts.BuiltIn().Derive(facts.Evidence{Statements: []kg.Statement{s}})
	return f.Typical()
}

func titled(title string) taste.Profile {
	return typicalOf(kg.Statement{WineFacts: kg.WineFacts{Title: title}})
}

// bandsOf names the band of each scale, as a facet would.
func bandsOf(p taste.Profile) (names []string) {
	for i, value := range new(p.Taste()).Values() {
		bands, n := kg.WineSchema.Field(kg.Scales[i].Name()).Bands, 0
		for *value != nil && n < len(bands.Edges) && **value >= bands.Edges[n] {
			n++
		}
		names = append(names, map[bool]string{true: bands.Names[n], false: "null"}[*value != nil])
	}
	return names
}

// The bands are of sweetness, body, tannin, acidity and oak. A slash allows either, and a dash any.
const wellKnown = `
Château Latour Pauillac 2010 | dry full high medium oaky | black currant
Château Margaux Margaux 2015 | dry full high medium oaky | violet
Pétrus Pomerol 2009 | dry full medium/high medium oaky | plum
Château d'Yquem Sauternes 2011 | sweet full low medium oaky | botrytis
Domaine Dujac Chambolle-Musigny 2017 | dry medium medium high lightly | red cherry
Armand Rousseau Chambertin Grand Cru 2015 | dry medium medium high lightly/oaky | red cherry
William Fèvre Chablis 2020 | dry medium low high unoaked | seashell
Coche-Dury Meursault 2018 | dry medium/full low medium/high oaky | hazelnut
Georges Duboeuf Beaujolais Nouveau 2022 | dry light low high unoaked | banana
Marcel Lapierre Morgon 2020 | dry medium medium high unoaked/lightly | raspberry
Krug Grande Cuvée Brut Champagne NV | dry medium low high - | brioche
Veuve Clicquot Demi-Sec Champagne NV | sweet medium low high unoaked | apple
Billecart-Salmon Brut Rosé Champagne NV | dry medium low high unoaked | strawberry
Trimbach Riesling Alsace 2019 | dry light/medium low high unoaked | lime
Zind-Humbrecht Gewürztraminer Alsace 2019 | off-dry full low low unoaked | lychee
Vacheron Sancerre Blanc 2021 | dry light low high unoaked | flint
Domaine de la Pépière Muscadet Sèvre et Maine 2021 | dry light low high unoaked | seashell
Huet Vouvray Demi-Sec 2018 | off-dry medium low high unoaked | quince
Huet Vouvray Sec 2018 | dry medium low high unoaked | quince
Bernard Baudry Chinon 2019 | dry medium medium high unoaked/lightly | raspberry
Jean-Louis Chave Hermitage 2016 | dry full high medium lightly/oaky | black pepper
Guigal Condrieu 2020 | dry full low low lightly | apricot
Château de Beaucastel Châteauneuf-du-Pape 2016 | dry full medium/high medium lightly | garrigue
Whispering Angel Côtes de Provence Rosé 2022 | dry light low medium unoaked | strawberry
Château d'Aqueria Tavel 2021 | dry medium low medium unoaked | strawberry
Château Montus Madiran 2015 | dry full high medium/high oaky | blackberry
Cauhapé Jurançon Sec 2020 | dry medium low high unoaked | grapefruit
Clos Uroulat Jurançon 2019 | sweet full low - - | honey
Giacomo Conterno Barolo 2013 | dry full high high lightly/oaky | tar
Vietti Barbera d'Asti 2020 | dry medium low high lightly | sour cherry
Saracco Moscato d'Asti 2022 | sweet light low medium unoaked | orange blossom
La Marca Prosecco NV | off-dry light low medium unoaked | pear
Nino Franco Prosecco Brut NV | dry light low medium unoaked | pear
Masi Costasera Amarone della Valpolicella 2015 | dry full high medium oaky | raisin
Allegrini Valpolicella 2021 | dry medium medium medium/high lightly | sour cherry
Pieropan Soave Classico 2021 | dry light/medium low medium unoaked | almond
Santa Margherita Pinot Grigio Alto Adige 2022 | dry light low medium unoaked | lemon
Fontodi Chianti Classico 2019 | dry medium high high lightly | sour cherry
Biondi-Santi Brunello di Montalcino 2012 | dry full high high oaky | leather
Avignonesi Vin Santo di Montepulciano 2005 | sweet full low medium oaky | dried apricot
Cleto Chiarli Lambrusco di Sorbara Secco NV | dry light low high unoaked | strawberry
La Rioja Alta Gran Reserva 904 Rioja 2011 | dry full medium medium oaky | vanilla
Vega Sicilia Único Ribera del Duero 2009 | dry full high medium oaky | blackberry
Pazo de Señorans Albariño Rías Baixas 2021 | dry light low high unoaked | saline
Gramona Brut Nature Cava 2016 | dry light low high unoaked | almond
González Byass Tío Pepe Fino Sherry NV | dry light low medium unoaked | flor
Lustau Don Nuño Dry Oloroso Sherry NV | dry full low medium oaky | walnut
Harveys Bristol Cream Sherry NV | sweet full low medium oaky | raisin
Lustau San Emilio Pedro Ximénez Sherry NV | sweet full low low oaky | molasses
Taylor Fladgate Vintage Port 2017 | sweet full high medium lightly | blackberry
Graham's 20 Year Old Tawny Port NV | sweet full low medium oaky | caramel
Blandy's 10 Year Old Sercial Madeira NV | off-dry medium low high oaky | walnut
Aveleda Vinho Verde 2022 | dry light low high unoaked | lemon
Joh. Jos. Prüm Wehlener Sonnenuhr Riesling Kabinett Mosel 2020 | off-dry light low high unoaked | slate
Dönnhoff Riesling Trocken Nahe 2021 | dry light low high unoaked | lime
Künstler Riesling Spätlese Trocken Rheingau 2019 | dry light/medium low high unoaked | lime
Egon Müller Scharzhofberger Riesling Trockenbeerenauslese Mosel 2005 | sweet full low high unoaked | botrytis
Hirtzberger Grüner Veltliner Smaragd Wachau 2019 | dry full low high unoaked | white pepper
Royal Tokaji Aszú 5 Puttonyos Tokaj 2016 | sweet full low high lightly | marmalade
Sigalas Assyrtiko Santorini 2021 | dry medium low high unoaked | saline
Caymus Cabernet Sauvignon Napa Valley 2020 | dry full high medium oaky | black currant
Rombauer Chardonnay Napa Valley 2021 | dry full low medium oaky | butter
Mer Soleil Unoaked Chardonnay Monterey 2020 | dry medium low medium unoaked | apple
Ridge Lytton Springs Zinfandel Dry Creek Valley 2019 | dry full medium low/medium oaky | blackberry jam
Sutter Home White Zinfandel California 2021 | off-dry light/medium low medium unoaked | strawberry
Barefoot Moscato California NV | sweet light low medium unoaked | peach
Domaine Drouhin Pinot Noir Dundee Hills 2019 | dry medium medium high lightly | red cherry
Inniskillin Vidal Icewine Niagara Peninsula 2019 | sweet full low high unoaked | honey
Penfolds Kalimna Shiraz Barossa Valley 2018 | dry full medium/high medium oaky | chocolate
Grosset Polish Hill Riesling Clare Valley 2021 | dry light low high unoaked | lime
Chambers Rutherglen Muscat NV | sweet full low low oaky | toffee
Cloudy Bay Sauvignon Blanc Marlborough 2022 | dry light low high unoaked | passion fruit
Catena Malbec Mendoza 2020 | dry full medium low/medium oaky | violet
Kanonkop Pinotage Stellenbosch 2019 | dry full medium medium oaky | smoke`

func TestWellKnownWinesFromTheirNamesAlone(t *testing.T) {
	for line := range strings.Lines(strings.TrimSpace(wellKnown)) {
		cells := strings.Split(strings.TrimSpace(line), " | ")
		p := titled(cells[0])
		t.Log(cells[0], numbers(p), p.Flavours)
		for i, want := range strings.Fields(cells[1]) {
			if got := strings.Fields(bandsOf(p)[i])[0]; want != "-" {
				assert.Contains(t, strings.Split(want, "/"), got, "the %s of %s", kg.Scales[i].Name(), cells[0])
			}
		}
		assert.Contains(t, p.Flavours, cells[2], cells[0])
	}
}

func numbers(p taste.Profile) (text string) {
	for _, value := range new(p.Taste()).Values() {
		if *value != nil {
			text += fmt.Sprintf(" %.2f", **value)
		}
	}
	return text
}

func TestOnlyAWineOfWhichNothingIsKnownHasNoProfile(t *testing.T) {
	unknown := titled("Lot 7")
	assert.Zero(t, unknown.Taste())
	unknown.Hear([]taste.Note{{Impression: "tannin:0.9-1*2"}}, nil)
	assert.Equal(t, []string{"null", "null", "high", "null", "null"}, bandsOf(unknown))
	assert.Equal(t, []string{"TANNIN=NOTES"}, unknown.Origins())

	strong := typicalOf(kg.Statement{WineFacts: kg.WineFacts{Title: "Lot 7", Alcohol: new(16.5)}})
	assert.Equal(t, "full", bandsOf(strong)[1])
	rare := typicalOf(kg.Statement{WineFacts: kg.WineFacts{Title: "Lot 7"}, Varieties: []string{"Vuillermin"}})
	assert.Equal(t, []string{"dry", "medium", "medium", "medium", "lightly oaked"}, bandsOf(rare))
}

func TestAProducersNameTellsNothing(t *testing.T) {
	of := func(winery string) kg.Taste {
		return new(typicalOf(kg.Statement{WineFacts: kg.WineFacts{Title: winery + " 2019 Riesling (Mosel)"}, Winery: winery})).Taste()
	}
	assert.Equal(t, of("Elm"), of("Dry River"))
}
