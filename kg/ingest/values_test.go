package ingest_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/ingest"
)

type (
	cells  = map[string]string
	values = map[string]any
)

func TestValues(t *testing.T) {
	for _, c := range []struct {
		cells   cells
		opts    ingest.Options
		want    values
		warning string
	}{
		{cells: cells{"price": "$50/375ml"}, want: values{"price": 100, "listPrice": 50, "bottleMl": 375}},
		{cells: cells{"price": "$50 "}, want: values{"price": 50, "listPrice": nil, "currency": nil}},
		{cells: cells{"price": "$1,200"}, want: values{"price": 1200}},
		{cells: cells{"price": "$NA/375 ml"}, want: values{"price": nil}},
		{cells: cells{"price": "N/A"}, want: values{"price": nil}},
		{cells: cells{"price": "$90", "Bottle Size": "1.5 L"}, want: values{"price": 45}},
		{cells: cells{"price": "€20"}, want: values{"price": nil, "listPrice": 20, "currency": "EUR"}},
		{cells: cells{"Price (€)": "20"}, want: values{"price": nil, "currency": "EUR"}},
		{cells: cells{"price_gbp": "20"}, want: values{"price": nil, "currency": "GBP"}},
		{cells: cells{"price": "$20", "currency": "aud"}, want: values{"price": nil, "currency": "AUD"}},
		{cells: cells{"price": "20", "currency": "beads"}, want: values{"price": nil, "listPrice": nil}, warning: "currency"},
		{cells: cells{"price": "20"}, opts: ingest.Options{Currency: "eur"}, want: values{"price": nil, "currency": "EUR"}},
		{cells: cells{"price": "$20"}, opts: ingest.Options{Currency: "EUR"}, want: values{"price": 20}},
		{cells: cells{"price": "$20-25"}, want: values{"price": nil}, warning: `price "$20-25"`},

		{cells: cells{"score": "92.0"}, want: values{"points": 92, "score": nil}},
		{cells: cells{"score": "9.2E+01", "vintage": "1001.0"}, want: values{"points": 92, "nonVintage": true}},
		{cells: cells{"drinking window": "until 2027"}, want: values{"sourceDrinkFrom": nil, "sourceDrinkUntil": 2027}},
		{cells: cells{"score": "92 pts"}, want: values{"points": 92}},
		{cells: cells{"score": "91-93"}, want: values{"points": 92, "pointsLow": 91, "pointsHigh": 93}},
		{cells: cells{"score": "95+"}, want: values{"points": 95}},
		{cells: cells{"score": "92.5"}, want: values{"points": 92, "score": 92.5}},
		{cells: cells{"score": "4.2"}, want: values{"points": nil, "score": 4.2, "scale": nil}, warning: "--scale"},
		{cells: cells{"score": "17/20"}, want: values{"points": nil, "score": 17, "scale": 20}},
		{cells: cells{"Score (out of 20)": "17"}, want: values{"points": nil, "score": 17, "scale": 20}},
		{cells: cells{"score": "45"}, opts: ingest.Options{Scale: 100}, want: values{"points": 45}},
		{cells: cells{"score": "WS 92"}, want: values{"points": 92}},
		{cells: cells{"score": "91-93 (RP)"}, want: values{"points": 92}},
		{cells: cells{"score": "★★★½☆"}, want: values{"points": nil, "score": 3.5, "scale": 5}},
		{cells: cells{"score": "***"}, want: values{"score": 3, "scale": nil}, warning: "--scale"},
		{cells: cells{"Note /20": "17"}, want: values{"score": 17, "scale": 20}},
		{cells: cells{"score": "920"}, want: values{"points": nil, "score": nil}, warning: "above the top score"},

		{cells: cells{"vintage": "2017.0"}, want: values{"vintage": 2017}},
		{cells: cells{"vintage": "NV"}, want: values{"vintage": nil, "nonVintage": true}},
		{cells: cells{"vintage": "1001"}, want: values{"vintage": nil, "nonVintage": true}},
		{cells: cells{"vintage": "2017-01-01 00:00:00"}, want: values{"vintage": 2017}},
		{cells: cells{"vintage": ""}, want: values{"vintage": 2015}},
		{cells: cells{"year": "2022"}, want: values{"vintage": 2015}},
		{cells: cells{"title": "Elm 1929 2015", "winery": "Elm 1929", "vintage": "1929"}, want: values{"vintage": 2015}},

		{cells: cells{"date": "44500"}, want: values{"date": "2021-10-31"}},
		{cells: cells{"date": "Sat May 01 10:00:00 +0000 2021"}, want: values{"date": "2021-05-01"}},
		{cells: cells{"date": "1970-01-01"}, want: values{"date": nil}},
		{cells: cells{"date": "5.1.2021"}, want: values{"date": "2021-01-05"}},
		{cells: cells{"date": "5/1/2021"}, opts: ingest.Options{DateOrder: "dmy"}, want: values{"date": "2021-01-05"}},
		{cells: cells{"alcohol": "13.5%"}, want: values{"alcohol": 13.5}},
		{cells: cells{"alcohol": "135%"}, want: values{"alcohol": nil}, warning: `alcohol "135%"`},

		{cells: cells{"country": " US"}, want: values{"country": "US"}},
		{cells: cells{"country": "USA"}, want: values{"country": "US"}},
		{cells: cells{"country": "ESP"}, want: values{"country": "Spain"}},
		{cells: cells{"country": "USA", "state": "WA"}, want: values{"province": "Washington"}},
		{cells: cells{"region": "Napa Valley, CA"}, want: values{"country": "US", "province": "California", "areas": []any{"Napa Valley"}}},
		{cells: cells{"country": "fr"}, want: values{"country": "France"}},
		{cells: cells{"country": "California"}, want: values{"country": "US", "province": "California"}},
		{cells: cells{"country": "United States", "region": "Napa"}, want: values{"province": "California", "areas": []any{"Napa Valley"}}},
		{cells: cells{"country": "US", "state": "Georgia"}, want: values{"country": "US", "province": "Georgia"}},
		{cells: cells{"country": "Georgia", "province": "Georgia"}, want: values{"country": "Georgia", "province": nil}},
		{
			cells: cells{"origin": " from Chianti Classico, Chianti, Tuscany, Italy"},
			want:  values{"country": "Italy", "province": "Tuscany", "areas": []any{"Chianti", "Chianti Classico"}},
		},
		{cells: cells{"region": "Italia > Toscana"}, want: values{"country": "Italy", "province": "Tuscany", "areas": nil}},
		{
			cells: cells{"country": "US", "province": "California", "region_1": "California", "region_2": "California Other"},
			want:  values{"province": "California", "areas": nil},
		},
		{
			cells: cells{"country": "France", "province": "France Other", "region_1": "Vin de France"},
			want:  values{"province": "Vin de France", "areas": nil},
		},

		{cells: cells{"text": "\n   Plum.        Sample Taster  "}, want: values{"text": "Plum.", "taster": "Sample Taster"}},
		{cells: cells{"grapes": "60% Merlot and 40% Oddling"}, want: values{"varieties": []any{"Merlot", "Oddling"}}},
		{cells: cells{"grapes": "Merlot (87,5 %), Oddling (12,5 %)"}, want: values{"varieties": []any{"Merlot", "Oddling"}}},
		{cells: cells{"grapes": "['Oddling', 'Merlot']"}, want: values{"varieties": []any{"Oddling", "Merlot"}}},
		{cells: cells{"descriptors": "['plum' 'fig']"}, want: values{"descriptors": []any{"plum", "fig"}}},
		{cells: cells{"text": "Plum. - Highly Enjoyable", "taster": "Sample A"}, want: values{"text": "Plum. - Highly Enjoyable"}},
		{cells: cells{"text": "Plum. — Ann Sample", "taster": "A. Sample"}, want: values{"text": "Plum.", "taster": "A. Sample"}},
		{cells: cells{"text": "Plum. —JM"}, want: values{"text": "Plum.", "taster": "JM"}},
		{cells: cells{"text": "<i>Plum</i> &amp;<br>fig."}, want: values{"text": "Plum & fig."}},
		{cells: cells{"color": "White", "wine_type": "sparkling"}, want: values{"style": "SPARKLING", "styleInferred": false}},
		{cells: cells{"url": "javascript:run()"}, want: values{"url": nil}, warning: "url"},
		{opts: ingest.Options{Publication: "the wine advocate"}, want: values{"publication": "Robert Parker's Wine Advocate"}},
	} {
		row := cells{"title": "Elm 2015 Merlot", "text": "Plum."}
		maps.Copy(row, c.cells)
		header := slices.Sorted(maps.Keys(row))
		line := make([]string, len(header))
		for i, name := range header {
			line[i] = row[name]
		}
		rows, _, err := read(t, csvOf(t, header, line), c.opts)
		require.NoError(t, err, c.cells)
		require.Len(t, rows, 1)
		require.Empty(t, rows[0].Rejection, c.cells)
		for name, want := range c.want {
			assert.EqualValues(t, want, flat(t, rows[0].Record)[name], "%s of %v", name, c.cells)
		}
		assert.Equal(t, c.warning != "", len(rows[0].Warnings) > 0, "%v: %v", c.cells, rows[0].Warnings)
		assert.Contains(t, strings.Join(rows[0].Warnings, "\n"), c.warning)
	}
}

func TestDateOrderIsSettledForTheWholeColumn(t *testing.T) {
	const start = "title,points,date\nElm,90,5/1/2021\n"
	assert.Equal(t, "2021-01-05", records(t, start+"Oak,90,25/1/2021\n", ingest.Options{})[0].Date.String())
	assert.Equal(t, "2021-05-01", records(t, start+"Oak,90,1/25/2021\n", ingest.Options{})[0].Date.String())

	rows, _, err := read(t, start+"Oak,90,6/2/2021\n", ingest.Options{})
	assert.ErrorContains(t, err, `line 2: the date "5/1/2021"`)
	assert.ErrorContains(t, err, "--date-order")
	assert.Empty(t, rows)

	_, _, err = read(t, start+"Oak,90,25/1/2021\nAsh,90,1/25/2021\n", ingest.Options{})
	assert.ErrorContains(t, err, "line 3 has the day first but line 4 the month")
}

func TestDecimalMarkIsSettledForTheWholeTable(t *testing.T) {
	const start = "title;points;price\nElm;90;1.200\n"
	found := records(t, start+"Oak;90;12,50\n", ingest.Options{})
	assert.Equal(t, []float64{1200, 12.5}, []float64{*found[0].Price, *found[1].Price})
	assert.Equal(t, 1.2, *records(t, start+"Oak;90;12.50\n", ingest.Options{})[0].Price)

	_, _, err := read(t, start, ingest.Options{})
	assert.ErrorContains(t, err, "--decimal")
	assert.Equal(t, 1200.0, *records(t, start, ingest.Options{Decimal: ","})[0].Price)
}

func TestTitlesAreComposedWhereTheSourceHasNoWholeOne(t *testing.T) {
	for content, want := range map[string]string{
		"Producer,Wine,Vintage,Score\nElm,Merlot Reserve,2015,90":                "Elm 2015 Merlot Reserve",
		"Producer,Wine,Vintage,Score\nElm,Brut,NV,90":                            "Elm NV Brut",
		"Producer,Wine,Score\nElm,Elm Merlot 2015,90":                            "Elm Merlot 2015",
		"Producer,Title,Score\nElm,Merlot,90":                                    "Merlot",
		"winery,designation,variety,region_1,points\nElm,Reserve,Merlot,Lodi,90": "Elm Reserve Merlot (Lodi)",
	} {
		assert.Equal(t, want, records(t, content, ingest.Options{})[0].Title)
	}
}

func TestYesOrNoColumnsAreDescriptorsWhereThereIsNoText(t *testing.T) {
	rows, summary, err := read(t, "Wine,Year,Score,PLUM,DATE,BODY,organic\nChÃ¢teau Orme,2008,84,1,1,0,1\nOrme,2009,85,0,0,1,0\n", ingest.Options{})
	require.NoError(t, err)
	assert.Equal(t, "Château Orme", rows[0].Record.Title)
	assert.Equal(t, []string{"PLUM", "DATE"}, rows[0].Record.Descriptors)
	assert.Empty(t, rows[0].Warnings)
	assert.Equal(t, []string{"organic"}, summary.UnusedColumns)

	assert.Empty(t, records(t, "title,text,RED,US\nElm,Plum.,1,1\n", ingest.Options{})[0].Descriptors)
}

func TestAVagueNameIsBorneOutByItsColumn(t *testing.T) {
	for content, want := range map[string]values{
		"Vin;Note;Commentaire\nElm;92;Prune.":                                             {"text": "Prune.", "points": 92.0},
		"Wine,Note,Score\nElm,5,90\nOak,Plum.,91":                                         {"text": "5"},
		"Wine,Score,Body\nElm,90,Medium-bodied\nOak,91,4":                                 {"text": nil},
		"Wine,Score,Location,Region\nElm,90,Rack 3,Rioja":                                 {"province": "Rioja", "areas": nil},
		"Wine,Score,Location\nElm,90,Nether Hill\nOak,90,Napa":                            {"province": "Nether Hill"},
		"Wine,Score,Category,Type\nElm,90,Dry,White":                                      {"style": "WHITE", "styleInferred": false},
		"Product,Item,Score\n4711,Elm,90":                                                 {"title": "Elm"},
		"review_title,review_description,user_name,review_year\nElm,Plum.,A,2020":         {"title": "Elm", "text": "Plum.", "taster": "A", "vintage": nil},
		"Wine name,Average rating,Your rating,Your review,Wine price\nElm,80,90,Plum.,20": {"text": "Plum.", "points": 90.0, "price": 20.0},
	} {
		assert.Subset(t, flat(t, records(t, content, ingest.Options{})[0]), want, content)
	}
	mapped := records(t, "Wine,Score,Location\nElm,90,Nether Hill", ingest.Options{Map: cells{"origin": "Location"}})
	assert.Equal(t, "Nether Hill", mapped[0].Origin[0].Name)
}

func TestMap(t *testing.T) {
	const content = "Bottle,Impressions,Notes,Price\nElm,Plum.,Shelf 3,20\n"
	_, _, err := read(t, content, ingest.Options{})
	assert.ErrorContains(t, err, "--map title=COLUMN")
	assert.True(t, ingest.HoldsNoReviews(err))

	rows, summary, err := read(t, content, ingest.Options{Map: cells{"title": "bottle", "Impressions": "text", "price": ""}})
	require.NoError(t, err)
	assert.Equal(t, "Plum.", rows[0].Record.Text)
	assert.Nil(t, rows[0].Record.Price)
	assert.Equal(t, []string{"Notes", "Price"}, summary.UnusedColumns)

	_, _, err = read(t, content, ingest.Options{Map: cells{"title": "Bottle", "text": "Thoughts"}})
	assert.ErrorContains(t, err, `--map names the column "Thoughts"`)
	_, _, err = read(t, content, ingest.Options{Map: cells{"flavour": "Impressions"}})
	assert.ErrorContains(t, err, `"flavour" is not a field`)
}

func TestBadOptionsAreRefused(t *testing.T) {
	for _, opts := range []ingest.Options{{DateOrder: "ymd"}, {Decimal: ";"}, {Scale: -1}, {Currency: "beads"}, {Encoding: "runes"}} {
		_, _, err := read(t, "title,text\nElm,Plum.\n", opts)
		assert.Equal(t, kg.Invalid, kg.CodeOf(err), opts)
	}
}
