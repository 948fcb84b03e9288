package ingest_test

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/internal/testkit/shared"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/ingest"
)

func rowsAt(t *testing.T, path string, opts ingest.Options) []ingest.Row {
	t.Helper()
	rows, _, err := readFile(t, path, opts)
	require.NoError(t, err)
	for _, row := range rows {
		require.Empty(t, row.Rejection, "line %d", row.Line)
	}
	return rows
}

func sample(name string) string { return filepath.Join("testdata", name) }

func assertRecords(t *testing.T, want []values, found []kg.Record) {
	t.Helper()
	require.Len(t, found, len(want))
	for i, record := range found {
		got := flat(t, record)
		for name, value := range want[i] {
			assert.EqualValues(t, value, got[name], "%s of %s", name, record.Title)
		}
	}
}

func TestPeoplesExports(t *testing.T) {
	for name, want := range map[string][]values{
		"vivino-export.csv": {
			{
				"title": "Viña Ejemplo 2018 Reserva Carmenère", "text": "Plum and green pepper. Great with ribs.", "score": 4.5, "scale": 5,
				"date": "2023-06-16", "sourceDrinkFrom": 2021, "sourceDrinkUntil": 2027,
			},
			{"score": 3, "style": "SPARKLING", "sourceDrinkFrom": nil},
			{"title": "Domaine Témoin 2020 Les Pierres", "score": nil, "text": nil},
		},
		"cellartracker-notes.csv": {
			{"taster": "sample_user", "sourceId": "9001", "skus": []any{"501"}, "nonVintage": true, "points": 92, "date": "2026-03-02", "flawed": false},
			{"flawed": true, "points": nil, "vintage": 2016},
			{"points": nil, "style": "DESSERT", "varieties": []any{"Sémillon", "Sauvignon Blanc"}},
		},
		"bottle-sizes.csv": {
			{"price": 30, "bottleMl": 1500}, {"price": 30, "bottleMl": 375}, {"price": 30, "bottleMl": 750}, {"price": 30, "bottleMl": 1500},
			{"price": 30, "vintage": 2019, "points": 93, "publication": "Robert Parker's Wine Advocate"},
		},
		"list-price.csv":  {{"title": "Example Hill 2019 Syrah", "text": "Pepper and plum.", "points": 90, "price": 30}},
		"issue-dates.csv": {{"date": "2021-07-01"}, {"date": "2021-08-01"}, {"date": "2021-11-01"}},
	} {
		t.Run(name, func(t *testing.T) { assertRecords(t, want, recordsAt(t, sample(name), ingest.Options{})) })
	}
}

func TestColumnsOfOtherExports(t *testing.T) {
	for content, want := range map[string]values{
		"Wine name,Scan date,Your review,Personal Note\nElm 2015,2023-06-16,,A secret.":                {"text": nil},
		"iWine,Wine,Designation,Vineyard,Note,Location,PScore\n1,Elm,Reserve,North Block,Mine.,Napa,9": {"designation": "Reserve North Block", "text": nil, "country": nil},
		"title,text,points,List Price,Bottle ml,Grape\nElm,Plum.,90,30,1500,Merlot":                    {"price": 15, "varieties": []any{"Merlot"}},
		"title,text,styleInferred,sku\nElm,Plum.,false,A1":                                             {"skus": []any{"A1"}},
		"title,text,price,listPrice,bottleMl\nElm,Plum.,15,30,1500":                                    {"price": 15, "listPrice": 30},
		"Wine,Vintage,Average rating\nElm,2015,4.1":                                                    {"score": nil, "vintage": 2015},
		"title,points,price\n\"\"\"Elm\"\"\",90,\"\"\"$20\"\"\"":                                       {"title": "Elm", "price": 20},
		`{"wine": {"name": "Elm", "vintage": 2015},` + "\n" + `"text": "Plum."}`:                       {"title": "Elm", "text": "Plum."},
		"LWIN,DISPLAY_NAME,PRODUCER_TITLE,PRODUCER_NAME,WINE,SITE,COLOUR,TYPE,SUB_TYPE,DESIGNATION\n" +
			`1000001,"Domaine Orme, Clos Haut",Domaine,Orme,NA,Clos Haut,White,Wine,Sparkling,AOP`: {
			"title": "Domaine Orme, Clos Haut", "winery": "Domaine Orme", "designation": "Clos Haut", "style": "SPARKLING", "skus": []any{"1000001"},
		},
	} {
		assertRecords(t, []values{want}, records(t, content, ingest.Options{}))
	}
}

func TestFirstsOfMonthsShowTheDateOrder(t *testing.T) {
	assert.Equal(t, "2021-07-01", records(t, "title,points,date\nElm,90,1/7/2021\nAsh,90,1/8/2021\n", ingest.Options{})[0].Date.String())
	_, _, err := read(t, "title,points,date\nElm,90,1/7/2021\nAsh,90,1/7/2022\n", ingest.Options{})
	assert.ErrorContains(t, err, "--date-order")
}

func TestEachCriticInARowIsAReview(t *testing.T) {
	const advocate = "Robert Parker's Wine Advocate"
	for content, want := range map[string][]values{
		"wine,score\nElm,93 • James Suckling":                     {{"points": 93, "publication": "James Suckling"}},
		"wine,score\nElm,91 • Sample Weekly":                      {{"points": 91, "publication": "Sample Weekly"}},
		"wine,score\nElm,Wine Spectator: 92 pts":                  {{"points": 92, "publication": "Wine Spectator"}},
		"wine,score\nElm,90 Very Good":                            {{"publication": nil}},
		"wine,score\nElm,92 PTS":                                  {{"points": 92, "publication": nil}},
		"wine,rating,rated_by\nElm,98-100,RP-NM":                  {{"points": 99, "publication": advocate, "taster": "NM"}},
		"wine,rating,rated_by\nElm,90,Sample A":                   {{"publication": nil, "taster": "Sample A"}},
		"wine,score,price\nElm,\"WS 92, RP 94+\",20":              {{"points": 92, "publication": "Wine Spectator"}, {"points": 94, "publication": advocate, "price": 20}},
		"wine,score\nElm,JS95/WE 90-92":                           {{"points": 95}, {"points": 91, "publication": "Wine Enthusiast", "title": "Elm"}},
		"wine,WA,WS score\nElm,,91":                               {{"points": 91, "publication": "Wine Spectator"}},
		"wine,note,Decanter\nElm,Plum.,91":                        {{"text": "Plum.", "points": nil, "publication": nil}, {"text": nil, "points": 91}},
		"wine,Customer Rating,Expert Rating\nElm,4.2/5,Not rated": {{"points": nil, "score": nil}},
	} {
		row := rowsAt(t, write(t, content), ingest.Options{})[0]
		assertRecords(t, want, append([]kg.Record{row.Record}, row.MoreReviews...))
	}
}

func TestAWineNeedsNoReview(t *testing.T) {
	row := rowsAt(t, write(t, "Producer,Wine,Vintage,Price,Bin\nElm,Merlot,2015,20,Top left\n"), ingest.Options{Publication: "Sample Weekly"})[0]
	assertRecords(t, []values{{"title": "Elm 2015 Merlot", "price": 20, "publication": nil}}, []kg.Record{row.Record})
	assert.False(t, row.Record.IsReview())
	assert.NotEmpty(t, row.WhyNoReview())
	_, err := ingest.Clean(row.Record)
	assert.ErrorContains(t, err, "no text, score or descriptors")
}

func TestNotesUnderAnUnknownNameAreNotLost(t *testing.T) {
	for _, note := range []string{"Plum.", "ripe plum and a little cedar"} {
		content := "Wine,Vintage,Impressions\nAsh,2014,\nElm,2015," + note
		_, _, err := read(t, content, ingest.Options{})
		assert.ErrorContains(t, err, `--map text="Impressions"`)
		assert.Len(t, records(t, content, ingest.Options{}.WithoutNotes()), 2)
	}
}

func TestRowsThatAreNotWineAreSkipped(t *testing.T) {
	for line, isSkipped := range map[string]bool{
		"Tall Stem,Wine Glasses":                           true,
		"Red Stem,Glassware > Red Wine":                    true,
		"Juniper Nights,Wine & Spirits > Spirits":          true,
		"Hop Along,414":                                    true,
		"Gift Card $50,":                                   true,
		"Juniper Nights Dry Gin 70cl,Gifts":                true,
		"Riedel Bordeaux (set of 2),":                      true,
		"Elm Hill Corkscrew,":                              true,
		"Elm Hill Corkscrew,Red Wine":                      false,
		"Elm Hill Corkscrew 2019,":                         false,
		"Looking Glass,":                                   false,
		"Rose Colored Glasses,":                            false,
		"Show Stopper,Wine & Spirits":                      false,
		"Whisky Barrel Aged Red,":                          false,
		"Elm Shiraz finished in Whisky,":                   false,
		"Elm Brut with 2 Champagne Flutes,Gifts":           false,
		"Beer Family Riesling,Wines for cheese":            false,
		`Elm Brut,"Food, Beverages & Tobacco > Beverages"`: false,
	} {
		row := rowsAt(t, write(t, "title,category,price\n"+line+",20"), shop)[0]
		assert.Equal(t, isSkipped, row.Skip != "", "%s: %s", line, row.Skip)
	}
	rows := rowsAt(t, write(t, "LWIN,STATUS,DISPLAY_NAME,TYPE,Remark\n1,Live,Peat,Spirit,\n2,Deleted,Elm,Wine,\n3,Live,Ash,Fortified Wine,\n,,,,Sum\n"), ingest.Options{})
	assert.Equal(t, []bool{true, true, false, true}, []bool{rows[0].Skip != "", rows[1].Skip != "", rows[2].Skip != "", rows[3].Skip != ""})
}

func TestRealCatalogues(t *testing.T) {
	for name, want := range map[string]struct{ wines, reviews, skipped int }{
		"catalogues/shopify.csv": {63, 0, 0}, "catalogues/merchant.tsv": {60, 0, 0}, "catalogues/merchant.xml": {60, 0, 0},
		"catalogues/sokolin.csv": {250, 243, 0}, "catalogues/total-wine.csv": {68, 38, 0},
		"catalogues/liv-ex-1000.xlsx": {1000, 0, 4}, "x-wines/wines.csv": {999, 0, 8},
	} {
		opts := shop
		if want.skipped > 0 {
			opts.Seller = ""
		}
		var wines, reviews, skipped int
		for _, row := range rowsAt(t, shared.Path(t, "data/"+name), opts) {
			assert.Empty(t, row.Warnings, name)
			switch {
			case row.Skip != "":
				skipped++
				continue
			case row.Record.IsReview():
				reviews++
			}
			wines++
			assert.True(t, opts.Seller == "" || row.Offer.Price != nil, row.Record.Title)
		}
		assert.Equal(t, []int{want.wines, want.reviews, want.skipped}, []int{wines, reviews, skipped}, name)
	}
}
