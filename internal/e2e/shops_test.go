package e2e_test

import (
	"cmp"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/winegraph/winegraph/internal/testkit/apptest"
	"github.com/winegraph/winegraph/kg"
)

const (
	shopName    = "Corner Cellars"
	shopReviews = kaggleHeader + `France,Bordeaux,,Pauillac,Château Essai,Château Essai 2015 (Pauillac),Bordeaux-style Red Blend,Sample A,94,50,Cassis and firm tannins.
US,California,,Napa Valley,Twin Gate,Twin Gate 2017 Merlot (Napa Valley),Merlot,Sample A,89,22,Ripe cherry.
`
	shopHeader   = "Handle,Title,Body (HTML),Vendor,Type,Option1 Name,Option1 Value,Variant SKU,Variant Inventory Tracker,Variant Inventory Qty,Variant Price,Status\n"
	shopProducts = shopHeader + `essai,2015 Ch. Essai Pauillac,<p>Cedar and plum.</p>,Château Essai,Red Wine,Size,750ml,E-1,shopify,6,200.00,active
essai,,,,,,1.5L,E-2,shopify,1,380.00,
gate,Twin Gate Merlot Napa Valley 2017,,Twin Gate,Red Wine,Size,750ml,G-1,shopify,12,28.00,active
elm,Elm Row Sancerre 2022,Lime and flint.,Elm Row,White Wine,Size,750ml,S-1,shopify,3,24.00,active
glass,Crystal Glass,,Example Glassworks,Glassware,Title,Default Title,X-1,shopify,40,19.00,active
`
)

func TestTheShopsPageAsItIsWritten(t *testing.T) {
	page, err := os.ReadFile("../../docs/shops.md")
	require.NoError(t, err)
	g := apptest.NewGraph(t)
	s := g.Serve()
	files := map[string]string{"reviews.csv": apptest.File(t, "reviews.csv", shopReviews), "products.csv": apptest.File(t, "products.csv", shopProducts)}
	var answers []gjson.Result
	for _, block := range regexp.MustCompile("(?s)```(sh|graphql)\n(.*?)```").FindAllStringSubmatch(string(page), -1) {
		if block[1] == "graphql" {
			_, err := s.Mirror.Latest(t.Context())
			require.NoError(t, err)
			answers = append(answers, s.Query(block[2], vars{"seller": shopName, "sku": "E-1"}))
			continue
		}
		for line := range strings.Lines(block[2]) {
			args := regexp.MustCompile(`'[^']*'|\S+`).FindAllString(line, -1)[1:]
			for i, arg := range args {
				args[i] = cmp.Or(files[arg], strings.Trim(arg, "'"))
			}
			g.MustRun(args...)
		}
	}
	require.Len(t, answers, 3)
	assert.JSONEq(t, `[200,"USD",true,"Château Essai 2015 (Pauillac)",["Cassis and firm tannins."],94]`,
		answers[0].Get("offers.nodes.0.[price,currency,inStock,wine.title,wine.reviews.nodes.#.text,wine.points]").Raw)
	assert.JSONEq(t, `[["G-1"],["S-1"]]`, answers[1].Get("wines.nodes.#.offers.nodes.#.sku").Raw)
	assert.JSONEq(t, `[{"inStock":false}]`, answers[2].Get("upsertOffers.offers").Raw)
}

func TestAShopsFeeds(t *testing.T) {
	g := apptest.NewGraph(t)
	s := g.Serve(apptest.File(t, "reviews.csv", shopReviews))
	feed := func(content string, flags ...string) apptest.Output {
		return g.Run("", append([]string{"import", "--json", "--seller", shopName, apptest.File(t, "feed.csv", content)}, flags...)...)
	}
	mustFeed := func(content string, flags ...string) gjson.Result {
		out := feed(content, flags...)
		require.Zero(t, out.Status, out.Stderr)
		return gjson.Parse(out.Stdout)
	}
	prices := func() string { return fmt.Sprint(g.Cypher(`MATCH (w:Wine) RETURN w.price ORDER BY w.title`, nil)) }
	graph := func() []string {
		return append(contents(g, true), fmt.Sprint(g.Cypher(`MATCH (n:Offer|Seller) RETURN properties(n), [(n)-[:OFFERS]->(w) | w.id] ORDER BY n.id`, nil)))
	}
	unsold := graph()
	first := mustFeed(shopProducts)
	stocked := graph()

	t.Run("offers join their wines, whose price is the lowest standard bottle in stock", func(t *testing.T) {
		assert.JSONEq(t, `[5,4,1,1,0]`, first.Get("[rows,added,skippedRows,winesAdded,reviewsAdded]").Raw)
		assert.Equal(t, "[[200] [24] [28]]", prices())
	})
	t.Run("an unchanged feed writes nothing", func(t *testing.T) {
		version := func() [][]any { return g.Cypher(`MATCH (h:Winegraph) RETURN h.version`, nil) }
		before := version()
		assert.JSONEq(t, `[0,4,0]`, mustFeed(shopProducts, "--sync").Get("[added,present,updated]").Raw)
		assert.Equal(t, before, version())
	})
	t.Run("prices and stock alone update, and are undone", func(t *testing.T) {
		account := mustFeed("sku,price,stock\nE-1,210,0\nG-1,28,0\nNONE,5,1\n")
		assert.JSONEq(t, `[2,1]`, account.Get("[updated,rejected]").Raw)
		assert.Equal(t, "[[190] [24] [22]]", prices(), "a magnum's, and the review's")
		assert.Contains(t, g.Run("", "imports", "undo", first.Get("id").Str).Stderr, "first undo "+account.Get("id").Str)
		g.MustRun("imports", "undo", account.Get("id").Str)
		assert.Equal(t, stocked, graph())
	})
	t.Run("a SKU follows its new vintage", func(t *testing.T) {
		account := mustFeed(strings.Replace(shopProducts, "Napa Valley 2017", "Napa Valley 2018", 1))
		assert.Equal(t, [][]any{{int64(2018), nil}}, g.Cypher(`MATCH (:Offer {sku: 'G-1'})-[:OFFERS]->(w) RETURN w.vintage, w.points`, nil))
		g.MustRun("imports", "undo", account.Get("id").Str)
		assert.Equal(t, stocked, graph())
	})
	t.Run("sync withdraws a few, most only if told, and they can come back", func(t *testing.T) {
		listed := func() any { return g.Cypher(`MATCH (o:Offer {withdrawn: false}) RETURN count(o)`, nil)[0][0] }
		const one = "sku,price\nS-1,24\n"
		assert.Contains(t, feed(one, "--sync").Stderr, "would withdraw 3 of the 4 offers")
		assert.Equal(t, stocked, graph())
		undo := []string{mustFeed(one+"E-1,200\nE-2,380\n", "--sync").Get("id").Str}
		assert.EqualValues(t, 3, listed())
		undo = append(undo, mustFeed(one, "--sync", "--withdraw-most").Get("id").Str)
		assert.EqualValues(t, 1, listed())
		undo = append(undo, mustFeed(shopProducts).Get("id").Str)
		assert.EqualValues(t, 4, listed())
		for _, id := range slices.Backward(undo) {
			g.MustRun("imports", "undo", id)
		}
		assert.Equal(t, stocked, graph())
	})
	t.Run("undoing the first feed leaves the graph as it was", func(t *testing.T) {
		g.MustRun("imports", "undo", first.Get("id").Str)
		assert.Equal(t, unsold, graph())
	})
	t.Run("mutations", func(t *testing.T) {
		const upsert = `mutation($input: [OfferInput!]!) { upsertOffers(seller: "Stall", input: $input) { offers { price withdrawn wine { points } } } }`
		merlot := func(title string, price float64) vars {
			return vars{"input": []vars{{"wine": vars{"title": title}, "price": price}}}
		}
		assert.Equal(t, "NOT_FOUND", s.Post(upsert, vars{"input": []vars{{"sku": "NONE", "price": 3}}}).Code())
		assert.Equal(t, "INVALID", s.Post(upsert, merlot("Elm 2020", -1)).Code())
		assert.JSONEq(t, `[{"price":30,"withdrawn":false,"wine":{"points":89}}]`, s.Query(upsert, merlot("Twin Gate Napa Valley Merlot 2017", 30)).Get("upsertOffers.offers").Raw)
		s.Query(upsert, merlot("2017 Twin Gate Merlot, Napa Valley", 31))
		assert.JSONEq(t, `[31]`, s.Query(`{ offers { nodes { price } } }`, nil).Get("offers.nodes.#.price").Raw, "with no SKU, a wine and size is one offer")
	})
}

func TestWinesWithoutReviews(t *testing.T) {
	g := apptest.NewGraph(t)
	s := g.Serve()
	list := func(price int) *kg.Import {
		return importPath(t, s, apptest.File(t, "list.csv", fmt.Sprintf("wine,producer,vintage,price\nSancerre,Elm Row,2022,%d\nBarolo,Casa Esempio,2016,\n", price)))
	}
	found := func() string {
		_, err := s.Mirror.Latest(t.Context())
		require.NoError(t, err)
		return s.Query(`{ wines(filter: {variety: "Sauvignon Blanc"}) { nodes { price reviews { totalCount } } } }`, nil).Get("wines.nodes").Raw
	}
	first := list(20)
	assert.Equal(t, []int{2, 2, 0}, []int{first.Added, first.WinesAdded, first.ReviewsAdded})
	second := list(25)
	assert.JSONEq(t, `[{"price":25,"reviews":{"totalCount":0}}]`, found())
	undoImport(t, s, second)
	assert.JSONEq(t, `[{"price":20,"reviews":{"totalCount":0}}]`, found())
	undoImport(t, s, first)
	assert.Empty(t, contents(g, true))
}

func TestCurrencies(t *testing.T) {
	g := apptest.NewGraph(t)
	s := g.Serve(apptest.File(t, "reviews.csv", "title,text,price\nAsh 2020,Plum.,$25\nBox 2020,Fig.,€40\n"))
	g.MustRun("import", "--seller", shopName, apptest.File(t, "feed.csv", "sku,title,price\n1,Cob Merlot 2020,8 GBP\n"))
	prices := func(want string, reviewsUnder45, offersUnder9 int) {
		t.Helper()
		_, err := s.Mirror.Latest(t.Context())
		require.NoError(t, err)
		assert.JSONEq(t, fmt.Sprintf("[%s,%d,%d]", want, reviewsUnder45, offersUnder9), s.Query(`{
			currency wines(orderBy: {field: TITLE, direction: ASC}) { nodes { price } }
			reviews(filter: {price: {lt: 45}}) { totalCount } offers(filter: {price: {lt: 9}}) { totalCount } }`, nil).
			Get("[currency,wines.nodes.#.price,reviews.totalCount,offers.totalCount]").Raw)
	}
	prices(`"USD",[25,null,null]`, 1, 1)
	g.MustRun("currency", "eur")
	prices(`"EUR",[null,40,null]`, 1, 1)
	g.MustRun("currency", "--rates", apptest.File(t, "eurofxref.csv", "Date, USD, GBP, \n04 January 2027, 1.25, 0.8, \n"))
	prices(`"EUR",[20,40,10]`, 2, 0)
	assert.JSONEq(t, `[["price under €25"],["Ash 2020","Cob Merlot 2020"],"€10–€15"]`, s.Query(`{
		ask(question: "cheapest under 25 euros") { understood hits { wine { title } } } wines { facets { priceBand { name } } } }`, nil).
		Get(`[[ask.understood.0],[ask.hits.1.wine.title,ask.hits.0.wine.title],wines.facets.priceBand.0.name]`).Raw)
	g.MustRun("import", apptest.File(t, "more.csv", "title,text,price\nDew 2020,Tar.,12\n"))
	g.MustRun("currency", "USD")
	prices(`"USD",[25,50,12.5,15]`, 2, 0)
}
