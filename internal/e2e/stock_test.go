package e2e_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/winegraph/winegraph/internal/testkit/apptest"
	"github.com/winegraph/winegraph/internal/testkit/shared"
)

const (
	criticsOfShops = `title,winery,variety,country,points,price,description
Alder Bend 2019 Pinot Noir,Alder Bend,Pinot Noir,US,93,20,Cherry and clove.
Twin Gate 2018 Merlot,Twin Gate,Merlot,US,95,15,Plum and cherry.
Casa Finta 2017 Nebbiolo,Casa Finta,Nebbiolo,Italy,96,10,Cherry and tar.
`
	cornerFeed = `sku,title,winery,price,stock,url,description
C1,Alder Bend 2019 Pinot Noir,Alder Bend,45,3,https://corner.example/c1,
C2,Twin Gate 2018 Merlot,Twin Gate,18,0,https://corner.example/c2,
C3,Moss Hill 2021 Pinot Noir,Moss Hill,25,8,https://corner.example/c3,Bright cherry with a whiff of violet.
C4,Moss Hill 2022 Chardonnay,Moss Hill,17,8,https://corner.example/c4,
`
	rivalFeed = `sku,title,winery,price,stock,description
R1,Alder Bend 2019 Pinot Noir,Alder Bend,22,5,Cheapest at Rival.
R2,Twin Gate 2018 Merlot,Twin Gate,19,5,
`
)

func inStockAt(seller string) vars { return vars{"offer": vars{"seller": seller, "inStock": true}} }

func TestAShopsStock(t *testing.T) {
	g := apptest.NewGraph(t)
	g.MustRun("import", apptest.File(t, "critics.csv", criticsOfShops))
	g.MustRun("import", "--seller", "Corner", "--currency", "USD", apptest.File(t, "corner.csv", cornerFeed))
	g.MustRun("import", "--seller", "Rival", "--currency", "USD", apptest.File(t, "rival.csv", rivalFeed))
	s, corner := g.Serve(), vars{"stock": inStockAt("Corner")}
	wineID := func(text string) string {
		return s.Query(`query($text: String!) { search(text: $text) { hits { wine { id } } } }`, vars{"text": text}).Get("search.hits.0.wine.id").Str
	}

	t.Run("prices are the shop's", func(t *testing.T) {
		wines := s.Query(`query($stock: WineFilter) { wines(filter: $stock, orderBy: {field: PRICE}) {
			nodes { offers(filter: {seller: "corner"}) { nodes { sku } } } stats { count meanPrice } facets { priceBand { name } } } }`, corner).Get("wines")
		assert.Equal(t, []string{"C4", "C3", "C1"}, apptest.Strings(wines, "nodes.#.offers.nodes.0.sku"))
		assert.Equal(t, "[1,29]", wines.Get("stats.[count,meanPrice]").Raw)
		assert.Equal(t, []string{"$15–$20", "$20–$30", "$30–$50"}, apptest.Strings(wines, "facets.priceBand.#.name"))
		assert.Equal(t, `[["Corner",4,4,2],["Rival",2,2,2]]`, s.Query(`{ sellers { nodes { name offers { totalCount } wines { totalCount } reviews { totalCount } } } }`, nil).
			Get("sellers.nodes.#.[name,offers.totalCount,wines.totalCount,reviews.totalCount]").Raw)
	})

	t.Run("the operations that clients are written against run", func(t *testing.T) {
		assert.Equal(t, []string{"C4", "C2", "C3", "C1"}, apptest.Strings(s.Example(t, "Offers", vars{"seller": "Corner"}), "offers.nodes.#.sku"))
		assert.EqualValues(t, 2, s.Example(t, "InStock", vars{"seller": "Corner"}).Get("wines.totalCount").Int())
	})

	t.Run("a wine with no review is found by the shop's words", func(t *testing.T) {
		found := s.Query(`query($stock: WineFilter, $liked: ID!) {
			search(text: "violet", filter: $stock) { hits { snippet review { id } offer { sku } wine { reviews { totalCount } descriptors { name } } } }
			recommend(liked: [$liked], filter: $stock) { offer { sku } }
			node(id: $liked) { ... on Wine { similar(filter: $stock) { offer { sku } } } } }`, vars{"stock": corner["stock"], "liked": wineID("nebbiolo")})
		assert.Equal(t, `[["Bright cherry with a whiff of violet.",null,"C3",0]]`, found.Get("search.hits.#.[snippet,review,offer.sku,wine.reviews.totalCount]").Raw)
		assert.Subset(t, apptest.Strings(found, "search.hits.0.wine.descriptors.#.name"), []string{"cherry", "violet"})
		assert.ElementsMatch(t, []string{"C1", "C3"}, apptest.Strings(found, "recommend.#.offer.sku"))
		assert.ElementsMatch(t, []string{"C1", "C3"}, apptest.Strings(found, "node.similar.#.offer.sku"))
		for _, input := range []vars{{"wine": wineID("violet")}, {"filter": vars{"winery": "Moss Hill", "style": "RED"}}} {
			prompts := s.Query(`query($input: PromptInput!) { composePrompts(input: $input) { text } }`, vars{"input": input})
			assert.Contains(t, prompts.Get("composePrompts.0.text").Str, "violet")
		}
	})

	t.Run("no question lifts within", func(t *testing.T) {
		ask := func(question string, filter any) gjson.Result {
			return s.Query(`query($question: String!, $within: WineFilter, $filter: WineFilter) { ask(question: $question, within: $within, filter: $filter) {
				filter hits { reason offer { sku } } wines { facets { priceBand(excludeOwnFilter: true) { count } } } } }`,
				vars{"question": question, "within": corner["stock"], "filter": filter}).Get("ask")
		}
		first := ask("pinot noir under $30", nil)
		assert.Equal(t, []string{"$25. Its seller says: “Bright cherry with a whiff of violet.”"}, apptest.Strings(first, "hits.#.reason"))
		assert.Equal(t, "[1,1]", first.Get("wines.facets.priceBand.#.count").Raw)
		assert.Contains(t, ask("any price", first.Get("filter").Value()).Get("hits.0.reason").Str, "93 points, $45.")
		assert.ElementsMatch(t, []string{"C1", "C3", "C4"}, apptest.Strings(ask("start over", first.Get("filter").Value()), "hits.#.offer.sku"))
		assert.Empty(t, ask("merlot", inStockAt("Rival")).Get("hits").Array())

		printed := gjson.Parse(g.MustRun("ask", "--seller", "corner", "--json", "merlot", "--then", "start over"))
		assert.ElementsMatch(t, []string{"C1", "C3", "C4"}, apptest.Strings(printed, "hits.#.sku"))
	})

	t.Run("MCP can be held to it", func(t *testing.T) {
		held := func(tool, arguments string) gjson.Result {
			return callToolAt(t, s.Client, "/mcp?seller=Corner", tool, arguments)
		}
		pinot, merlot := wineID("alder"), wineID("merlot")
		for _, c := range [][4]string{
			{"ask", `{"earlierQuestions": ["merlot"], "question": "start over, cheapest"}`, "hits.#.offer.sku", `["C4","C3","C1"]`},
			{"search_wines", `{"text": "alder"}`, "hits.#.[wine.price,offer.price,offer.currency,offer.url]", `[[45,45,"USD","https://corner.example/c1"]]`},
			{"search_wines", `{"text": "violet"}`, "hits.#.[sellerQuote,reviewIds]", `[["Bright cherry with a whiff of violet.",[]]]`},
			{"search_wines", `{"filter": {"maxPrice": 30}, "sortBy": "CHEAPEST"}`, "hits.#.offer.sku", `["C4","C3"]`},
			{"search_wines", `{"filter": {"offer": {"seller": "Rival"}}}`, "totalCount", "0"},
			{"search_wines", `{"filter": {"offer": {"inStock": false}}}`, "totalCount", "0"},
			{"similar_wines", `{"wineId": "` + merlot + `"}`, "hits.#", "2"},
			{"get_wine", `{"wineId": "` + pinot + `"}`, "[wine.price,offers.#.sku]", `[45,["C1"]]`},
			{"find_names", `{"name": "twin gate"}`, "matches", "[]"},
			{"match_wine", `{"title": "Twin Gate 2018 Merlot"}`, "candidates", "[]"},
			{"match_wine", `{"title": "Alder Bend Pinot Noir 2019"}`, "candidates.0.offer.sku", `"C1"`},
			{"review_stats", `{}`, "[wines,all.reviews,all.meanPrice]", "[3,1,29]"},
		} {
			result := held(c[0], c[1])
			assert.Equal(t, c[3], result.Get("structuredContent."+c[2]).Raw, "%s %s: %s", c[0], c[1], result.Raw)
			assert.NotContains(t, result.Raw, "Rival")
		}
		assert.Contains(t, held("get_wine", `{"wineId": "`+merlot+`"}`).Get("content.0.text").Str, "in stock")
		assert.False(t, held("cypher", `{"statement": "RETURN 1"}`).Exists())
		for query, status := range map[string]int{
			"seller=Nobody": http.StatusNotFound, "seller=": http.StatusNotFound,
			"seller=Corner&seller=Rival": http.StatusBadRequest, "seller=100%": http.StatusBadRequest,
		} {
			assert.Equal(t, status, sendRaw(t, s.Client, http.MethodPost, "/mcp?"+query, "{}").Status, query)
		}

		assert.Equal(t, `["R1","C1"]`, callTool(t, s.Client, "get_wine", `{"wineId": "`+pinot+`"}`).Get("structuredContent.offers.#.sku").Raw)
		assert.Equal(t, `["R2"]`, callTool(t, s.Client, "ask", `{"question": "merlot", "within": {"offer": {"inStock": true}}}`).
			Get("structuredContent.hits.#.offer.sku").Raw)
	})
}

func TestQuestionsWithinARealShop(t *testing.T) {
	g := apptest.NewGraph(t)
	g.MustRun("import", "--seller", "Shop", "--currency", "USD", shared.Path(t, "data/catalogues/shopify.csv"))
	s := g.Serve()
	for question, want := range map[string][]string{
		"pinot noir": {"WS-1035", "WS-1041", "WS-1043"},
		"port":       {"WS-1039"},
		"napa cab":   {"WS-1037"},
		"champagne":  {"WS-1005", "WS-1006-MAG", "WS-1007", "WS-1008"},
	} {
		answer := s.Query(`query($question: String!, $within: WineFilter) { ask(question: $question, within: $within) { hits { offer { sku } } } }`,
			vars{"question": question, "within": inStockAt("Shop")})
		require.ElementsMatch(t, want, apptest.Strings(answer, "ask.hits.#.offer.sku"), question)
	}
}
