package ingest_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/charmap"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/ingest"
)

var shop = ingest.Options{Seller: "Corner Shop"}

// absent stands for a fact that a patch does not name, where nil is one that it clears.
const absent = "(absent)"

// assertOffers looks up each name in the row's patch, or else in its record. "skip" is part of the cause.
func assertOffers(t *testing.T, want []values, rows []ingest.Row) {
	t.Helper()
	require.Len(t, rows, len(want))
	for i, row := range rows {
		if cause, skipped := want[i]["skip"]; skipped {
			assert.Contains(t, row.Skip, cause)
			continue
		}
		require.NotNil(t, row.Offer, "line %d: %s", row.Line, row.Skip)
		encoded, err := json.Marshal(row.Offer)
		require.NoError(t, err)
		stated, got := values{"inStock": false, "withdrawn": false}, flat(t, row.Record)
		require.NoError(t, json.Unmarshal(encoded, &stated))
		for _, name := range []string{"price", "currency", "bottleMl", "url"} {
			assert.Nil(t, got[name], "the shop's %s is not the record's", name)
		}
		for _, f := range kg.OfferSchema.Fields {
			got[f.Name] = absent
		}
		for _, name := range row.Offer.Fields {
			got[name] = stated[name]
		}
		for name, value := range want[i] {
			assert.EqualValues(t, value, got[name], "%s at line %d", name, row.Line)
		}
	}
}

func TestShopify(t *testing.T) {
	rows := rowsAt(t, sample("shopify.csv"), shop)
	assertOffers(t, []values{
		{
			"title": "Elm Hill Merlot 2018", "winery": "Elm Hill", "areas": []any{"Napa Valley"}, "style": "RED", "text": nil, "score": nil,
			"sku": "ELM-18", "skus": []any{"ELM-18"}, "price": 24.5, "currency": absent, "bottleMl": 750, "pack": nil, "stock": 12, "inStock": true,
			"barcode": "0012345678905", "tags": []any{"organic", "staff pick"}, "description": "Plum & fig.", "withdrawn": false, "url": absent,
		},
		{"title": "Elm Hill Merlot 2019", "vintage": 2019, "bottleMl": 1500, "inStock": false, "barcode": nil, "imageUrl": "https://cdn.example/elm-magnum.jpg"},
		{"price": 140, "bottleMl": 750, "pack": 6, "stock": 0, "inStock": true, "imageUrl": "https://cdn.example/elm.jpg", "description": "Plum & fig."},
		{"skip": "another picture"},
		{
			"title": "Ash Vale Syrah 2017", "withdrawn": true, "stock": nil, "inStock": true, "barcode": absent, "tags": nil,
			"points": 92, "publication": "Wine Spectator", "text": nil, "description": "Pepper.",
		},
		{"skip": "Wine Glasses"},
		{"skip": "gift card"},
	}, rows)
	assert.Contains(t, rows[4].Warnings[0], "rounded by a spreadsheet")

	assertOffers(t, []values{
		{"title": "Elm Hill 2020 Red", "sku": "A", "price": 20, "currency": "EUR", "stock": 0, "inStock": true, "withdrawn": true, "imageUrl": "https://cdn.example/a.jpg"},
		{"title": "Elm Hill 2020 White", "style": "WHITE", "sku": absent, "inStock": false, "withdrawn": true, "description": "Dry."},
	}, rowsAt(t, write(t, "Title,URL handle,Description,Published on online store,Status,SKU,Option1 name,Option1 value,Price,Inventory tracker,"+
		"Inventory quantity,Continue selling when out of stock,Product image URL\n"+
		"Elm Hill 2020,elm,Dry.,FALSE,Active,A,Colour,Red,20,shopify,0,CONTINUE,https://cdn.example/a.jpg\n,elm,,,,,,White,22,shopify,0,DENY,\n"),
		ingest.Options{Seller: "Corner Shop", Currency: "eur"}))
}

func TestWooCommerce(t *testing.T) {
	assertOffers(t, []values{
		{
			"title": "Elm Hill Merlot 2018", "winery": "Elm Hill", "style": "RED", "styleInferred": false, "areas": []any{"Napa Valley"}, "sku": "ELM-18",
			"price": 20, "bottleMl": 750, "pack": nil, "stock": 7, "inStock": true, "imageUrl": "https://cdn.example/elm.jpg", "description": "Plum. Fig.",
		},
		{"title": "Elm Hill Merlot 2019", "price": 140, "pack": 6, "inStock": false, "tags": []any{"organic"}},
		{"skip": "variations"},
		{"winery": "Ash Vale", "vintage": 2017, "price": 1200, "withdrawn": true, "inStock": true, "description": "Pepper."},
		{"skip": "Spirits > Gin"},
		{"skip": "group"},
	}, rowsAt(t, sample("woocommerce.csv"), shop))
}

const (
	merchantItems = `<item><g:id>1</g:id><title>Château Orme 2015 (6 x 75cl)</title><link>https://shop.example/1?a=b&amp;c=d</link>
		<description><![CDATA[<p>Plum.</p>]]></description><g:shipping><g:price>5 EUR</g:price></g:shipping><g:price>120.00 EUR</g:price>
		<g:sale_price>99.00 EUR</g:sale_price><g:sale_price_effective_date>2001-02-24T13:00-0800/2099-02-28T15:30-0800</g:sale_price_effective_date>
		<g:availability>in stock</g:availability><g:custom_label_0>Vegan</g:custom_label_0><g:custom_label_1>Gift</g:custom_label_1></item>
		<item><g:id>2</g:id><title>Ash NV</title><link>https://shop.example/2</link><description>Lime <b>and</b> salt.</description><g:price>10 EUR</g:price>
		<g:sale_price>8 EUR</g:sale_price><g:sale_price_effective_date>2098-01-01T00:00Z/2099-01-01T00:00Z</g:sale_price_effective_date>
		<g:availability>preorder</g:availability></item>`
	merchantRSS = `<rss xmlns:g="http://base.google.com/ns/1.0"><channel><title>Shop</title>` + "\n" + merchantItems + "</channel></rss>"
)

func TestGoogleMerchant(t *testing.T) {
	atom := strings.NewReplacer("item>", "entry>", "description>", "summary>", "<link>", `<link href="`, "</link>", `"/>`).Replace(merchantItems)
	for name, content := range map[string]string{
		"RSS":     `<?xml version="1.0"?><!-- nightly -->` + merchantRSS,
		"Atom":    `<feed xmlns="http://www.w3.org/2005/Atom" xmlns:g="http://base.google.com/ns/1.0"><title>Shop</title>` + atom + "</feed>",
		"Latin-1": encoded(t, charmap.ISO8859_1, `<?xml version="1.0" encoding="ISO-8859-1"?>`+merchantRSS),
		"TSV": "id\ttitle\tlink\tdescription\tprice\tsale price\tsale_price_effective_date\tavailability\tcustom_label_0\tcustom_label_1\n" +
			"1\tChâteau Orme 2015 (6 x 75cl)\thttps://shop.example/1?a=b&c=d\tPlum.\t120.00 EUR\t99.00 EUR\t\tin_stock\tVegan\tGift\n" +
			"2\tAsh NV\thttps://shop.example/2\tLime and salt.\t10 EUR\t8 EUR\t2001-01-01/2001-02-01\tout_of_stock\t\t\n",
	} {
		t.Run(name, func(t *testing.T) {
			assertOffers(t, []values{
				{
					"title": "Château Orme 2015", "sku": "1", "price": 99, "currency": "EUR", "bottleMl": 750, "pack": 6, "stock": absent, "inStock": true,
					"url": "https://shop.example/1?a=b&c=d", "tags": []any{"vegan", "gift"}, "description": "Plum.", "text": nil,
				},
				{"price": 10, "inStock": false, "description": "Lime and salt."},
			}, rowsAt(t, write(t, content), shop))
		})
	}
	_, _, err := read(t, merchantRSS[:len(merchantRSS)-30], shop)
	assert.ErrorContains(t, err, "damaged or cut short")
	requireRefused(t, write(t, "<rss>"+strings.Repeat("<a>", 1000)), "nested")
	requireRefused(t, write(t, "<rss><item>"+strings.Repeat("<title>Elm</title>", 1<<20)), "longer than 4 MiB")
}

func TestAFeedNeedsASeller(t *testing.T) {
	for _, path := range []string{sample("shopify.csv"), sample("woocommerce.csv"), write(t, merchantRSS)} {
		_, _, err := readFile(t, path, ingest.Options{})
		assert.ErrorContains(t, err, "--seller")
		assert.False(t, ingest.HoldsNoReviews(err), "it is not passed over in a folder")
		wine := rowsAt(t, path, ingest.Options{}.WithoutNotes())[0]
		assert.True(t, wine.Record.Title != "" && wine.Offer == nil && !wine.Record.IsReview())
	}
	assert.Equal(t, "Plum & fig.", rowsAt(t, sample("shopify.csv"), ingest.Options{Map: cells{"text": "Body (HTML)"}})[0].Record.Text)
}

func TestOtherFeeds(t *testing.T) {
	for content, want := range map[string]values{
		"sku,price,stock\nA,€12.5,0":                            {"title": nil, "sku": "A", "price": 12.5, "currency": "EUR", "inStock": false, "bottleMl": absent, "tags": absent},
		"sku,brand,price\nA,Elm,9":                              {"title": nil, "price": 9},
		"sku,gtin,qty,published\n12.0,850 000 000 001,(2),-1.0": {"sku": "12", "barcode": "850000000001", "stock": 0, "withdrawn": true},
		"sku,price\nA,ask":                                      {"price": nil, "currency": absent, "inStock": absent},
		"sku,qty\nA,":                                           {"price": absent, "stock": nil, "inStock": absent},
		"name,cost,url\nElm 2015,9,file:///a":                   {"sku": absent, "price": absent, "url": absent},
		"name,price,rating,notes\nElm,9,4.4,Plum.":              {"score": nil, "text": nil, "description": "Plum."},
		"name,price,rating,rated_by,desc\nElm Magnum,9,95,WS,Plum.": {
			"title": "Elm", "text": "Plum.", "points": 95, "publication": "Wine Spectator", "description": nil, "bottleMl": 1500,
		},
		"name,price,expert rating,description\nElm,9,93 • James Suckling,\"James Suckling-Tuscany, Italy - Burgundy-like.\"": {
			"text": "Burgundy-like.", "points": 93, "description": nil,
		},
		"name,price,expert rating,description\nElm,9,93 • James Suckling,James Suckling loves it.": {
			"text": nil, "points": 93, "description": "James Suckling loves it.",
		},
	} {
		assertOffers(t, []values{want}, rowsAt(t, write(t, content), shop))
	}
	rows, _, err := read(t, "sku,title,price\n8.5E+11,Elm,9\nA,"+strings.Repeat("x", 2000)+",9\nTotal,,18\nThe end\n", shop)
	require.NoError(t, err)
	assert.Contains(t, rows[0].Rejection, "rounded by a spreadsheet")
	assert.Equal(t, []string{"it sums up other rows", "the wine has no title"}, []string{rows[2].Rejection, rows[3].Rejection})
	assert.True(t, rows[1].Rejection != "" && rows[1].Offer.SKU == "A", "a rejected row is still listed")
}

func TestAVendorIsTheWineryOnlyIfItMadeTheWine(t *testing.T) {
	for vendor, c := range map[string]struct {
		titles     []string
		isProducer bool
	}{
		"Tenuta Olmo":      {[]string{"Sassolino 2015", "Sassolino 2016", "Guidone 2016"}, true},
		"Corner Vineyards": {[]string{"2019 Chardonnay", "2020 Pinot Noir"}, true},
		"Corner Shop":      {[]string{"Elm Hill Merlot 2015"}, false},
		"Oak Imports":      {[]string{"Elm Hill Merlot 2015"}, false},
		"Sample & Sons":    {[]string{"Elm Hill Merlot 2015", "Ash Vale Syrah 2016", "Château Orme Pauillac 2010"}, false},
	} {
		content := "title,vendor,price\n" + strings.Join(c.titles, ","+vendor+",9\n") + "," + vendor + ",9\n"
		row := rowsAt(t, write(t, content), shop)[0]
		assert.Equal(t, c.isProducer, row.Record.Winery == vendor, vendor)
		assert.Equal(t, c.isProducer, len(row.Warnings) == 0, vendor)
		assert.Equal(t, vendor, rowsAt(t, write(t, content), ingest.Options{Seller: "Corner Shop", Map: cells{"winery": "vendor"}})[0].Record.Winery)
	}
}

func TestOffersOnPages(t *testing.T) {
	page := func(markup string) string { return write(t, `<script type="application/ld+json">`+markup+`</script>`) }
	const group = `"@type":"ProductGroup","@id":"#g","name":"Elm Hill Merlot","brand":{"name":"Elm Hill"},"description":"Plum.",` +
		`"image":["https://cdn.example/a.jpg"],"aggregateRating":{"ratingValue":4.5}`
	const first = `"@type":"Product","name":"Elm Hill Merlot 2018","sku":"A","gtin13":"1234567890128","offers":{"price":"20","priceCurrency":"EUR",` +
		`"availability":"https://schema.org/InStock","url":"https://shop.example/a"}`
	const second = `"@type":"Product","name":"2019 Magnum","sku":"B","offers":{"availability":"http://schema.org/OutOfStock","priceSpecification":[` +
		`{"price":60,"priceCurrency":"EUR","priceType":"https://schema.org/StrikethroughPrice"},{"price":50,"priceCurrency":"EUR"}]}`
	want := []values{
		{
			"title": "Elm Hill Merlot 2018", "winery": "Elm Hill", "sku": "A", "price": 20, "currency": "EUR", "inStock": true, "barcode": "1234567890128",
			"url": "https://shop.example/a", "imageUrl": "https://cdn.example/a.jpg", "description": "Plum.", "text": nil, "score": nil,
		},
		{"title": "Elm Hill Merlot 2019", "sku": "B", "price": 50, "bottleMl": 1500, "inStock": false, "barcode": absent},
	}
	nested := `{` + group + `,"hasVariant":[{` + first + `},{` + second + `},{"url":"https://shop.example/c"}]}`
	assertOffers(t, want, rowsAt(t, page(nested), shop))
	assertOffers(t, want, rowsAt(t, page(`[{`+group+`},{"isVariantOf":{"@id":"#g"},`+first+`},{"isVariantOf":{"@id":"#g"},`+second+`}]`), shop))
	assertRecords(t, []values{{"text": nil, "listPrice": 20}, {"vintage": 2019}}, recordsAt(t, page(nested), ingest.Options{}))

	assertOffers(t, []values{
		{"title": "Elm 2015", "sku": "A", "bottleMl": 750, "text": "Fig.", "points": 91, "publication": "Decanter", "description": "Buy it."},
		{"title": "Elm 2015", "sku": "B", "price": 45, "bottleMl": 1500, "points": nil},
	}, rowsAt(t, page(`{"@type":"Product","name":"Elm 2015","description":"Buy it.","offers":[{"sku":"A","name":"750ml","price":20},`+
		`{"sku":"B","name":"1.5L","price":45}],"review":{"reviewBody":"Fig.","publisher":"Decanter","reviewRating":{"ratingValue":91}}}`), shop))
}

func TestCleanOffer(t *testing.T) {
	given := kg.OfferFacts{SKU: " A ", Price: new(149.47699999), Currency: "eur", Tags: []string{"Vegan", "vegan ", ""}}
	cleaned, err := ingest.CleanOffer(kg.OfferPatch{OfferFacts: given, Fields: []string{"sku", "price", "currency", "tags"}})
	require.NoError(t, err)
	assert.Equal(t, kg.OfferFacts{SKU: "A", Price: new(149.48), Currency: "EUR", Tags: []string{"vegan"}}, cleaned.OfferFacts)
	again, err := ingest.CleanOffer(cleaned)
	require.NoError(t, err)
	assert.Equal(t, cleaned, again)

	for field, facts := range map[string]kg.OfferFacts{
		"price": {Price: new(-1.0)}, "currency": {Currency: "beads"}, "pack": {Pack: new(0)}, "stock": {Stock: new(-1)}, "bottleMl": {BottleML: new(1)},
		"url": {URL: "javascript:run()"}, "imageUrl": {ImageURL: "data:,"}, "barcode": {Barcode: "8.5E+11"},
		"description": {Description: strings.Repeat("x", kg.MaxTextBytes+1)}, "tags": {Tags: strings.Fields(strings.Repeat("a ", kg.MaxTags+1))},
	} {
		_, err := ingest.CleanOffer(kg.OfferPatch{OfferFacts: facts})
		assert.ErrorContains(t, err, field)
		assert.Equal(t, kg.Invalid, kg.CodeOf(err), field)
	}
	_, err = ingest.CleanOffer(kg.OfferPatch{Fields: []string{"history"}})
	assert.ErrorContains(t, err, "not a fact of an offer")
}
