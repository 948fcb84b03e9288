package e2e_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/winegraph/winegraph/internal/testkit/apptest"
)

const askedReviews = `title,description,points,price,country,variety,winery
Alpha 2015 Syrah,"Peppery and full-bodied, with no oak.",91,25,France,Syrah,Alpha
Beta 2016 Syrah,Full-bodied. Clove and toasty oak.,94,28,France,Syrah,Beta
Gamma 2014 Garnacha,Spicy and full in body. Pair it with rib-eye.,90,12,Spain,Garnacha,Gamma
Delta 2014 Syrah,"Spicy, full-bodied and long.",95,80,France,Syrah,Delta
Epsilon 2017 Riesling,Spicy and full-bodied; wet zorble.,92,20,Germany,Riesling,Epsilon
Zeta 2013 Syrah,Spicy and full-bodied.,93,,France,Syrah,Zeta
`

func TestAskAndWheel(t *testing.T) {
	g, file := apptest.NewGraph(t), apptest.File(t, "reviews.csv", askedReviews)
	s := g.Serve(file)
	const (
		question = "a spicy, full-bodied red under $30, 90+, not oaky"
		query    = `query($question: String!, $filter: WineFilter) { ask(question: $question, filter: $filter) {
			intent text unmet understood ignored filter totalCount wines { totalCount } hits { reason snippet highlights { start end } wine { winery { name } } } } }`
	)
	ask := func(question string, filter any) gjson.Result {
		return s.Query(query, apptest.Vars{"question": question, "filter": filter}).Get("ask")
	}
	wineries := func(answer gjson.Result) []string { return apptest.Strings(answer, "hits.#.wine.winery.name") }

	t.Run("hits meet every constraint and quote the review", func(t *testing.T) {
		answer := ask(question, nil)
		assert.Equal(t, []string{"Alpha", "Gamma"}, wineries(answer))
		assert.Empty(t, apptest.Strings(answer, "ignored"))
		assert.EqualValues(t, 2, answer.Get("wines.totalCount").Int())
		assert.Equal(t, "91 points, $25, full-bodied, pepper. “Peppery and full-bodied, with no oak.”", answer.Get("hits.0.reason").String())
		assert.JSONEq(t, `[{"start":0,"end":7},{"start":12,"end":23}]`, answer.Get("hits.0.highlights").Raw)
	})
	t.Run("the example operation", func(t *testing.T) {
		assert.Len(t, s.Example(t, "Ask", apptest.Vars{"question": question}).Get("ask.hits").Array(), 2)
	})
	t.Run("follow-ups refine the filter", func(t *testing.T) {
		filter := ask(question, nil).Get("filter").Value()
		assert.Equal(t, []string{"Gamma"}, wineries(ask("cheaper", filter)))
		assert.Equal(t, []string{"Epsilon"}, wineries(ask("white instead", filter)))
		assert.Equal(t, []string{"Delta", "Beta", "Zeta", "Alpha"}, wineries(ask("any price", ask("Syrah under $30", nil).Get("filter").Value())))
	})
	t.Run("ranking", func(t *testing.T) {
		assert.Equal(t, []string{"Beta", "Alpha", "Delta", "Zeta", "Gamma"}, wineries(ask("what goes with steak?", nil)))
		assert.Equal(t, []string{"Alpha", "Beta", "Delta", "Zeta"}, wineries(ask("cheapest French shiraz", nil)))
		assert.Equal(t, []string{"Epsilon"}, wineries(ask("reisling", nil)))
		assert.Equal(t, []string{"Epsilon"}, wineries(ask("zorble", nil)))
		assert.Empty(t, wineries(ask("qwxzy", nil)))
		second := s.Query(`{ ask(question: "Syrah", skip: 1, first: 1) { hits { wine { winery { name } } } } }`, nil)
		assert.Equal(t, []string{"Alpha"}, wineries(second.Get("ask")))
	})
	t.Run("it explains, declines, and breaks no demand", func(t *testing.T) {
		for _, c := range [][4]string{
			{"what grape is in Barolo", "EXPLAIN", "made from Nebbiolo", "[[],0]"},
			{"is Syrah always sweet?", "EXPLAIN", "seldom sweet. Of the 4 wines", "[[],4]"},
			{"where is Syrah grown", "EXPLAIN", "France \\(100%\\)", "[[],4]"},
			{"Syrah vs Riesling", "EXPLAIN", "more tannic.* than Riesling", "[[],5]"},
			{"what does tannin mean", "EXPLAIN", "grape skins", ""},
			{"something like Delta but cheaper", "SIMILAR", "nearest to Delta", "[[],3]"},
			{"where is my order", "NONE", "ask the shop", "[[],0]"},
			{"non alcoholic red for my pregnant sister", "FIND", "cannot check", `[["alcohol-free (“non alcoholic”)"],0]`},
			{"shiraz under 25 quid", "FIND", "no exchange rate", `[["price under GBP 25 (“under 25 quid”)"],0]`},
		} {
			answer := ask(c[0], nil)
			assert.Equal(t, c[1], answer.Get("intent").Str, c[0])
			assert.Regexp(t, c[2], answer.Get("text").Str, c[0])
			assert.Contains(t, answer.Get("[unmet,hits.#]").Raw, c[3], c[0])
			assert.Equal(t, answer.Get("text").Str, callTool(t, s.Client, "ask", `{"question": "`+c[0]+`"}`).Get("structuredContent.text").Str)
		}
	})
	t.Run("no text is an error, but too much is", func(t *testing.T) {
		for _, text := range []string{"", "🍷", `50/50 cab-merlot (Napa) AND "`} {
			ask(text, nil)
		}
		assert.Equal(t, "LIMIT_EXCEEDED", s.Post(query, apptest.Vars{"question": strings.Repeat("red ", 600)}).Code())
	})
	t.Run("the ask command", func(t *testing.T) {
		answer := gjson.Parse(g.MustRun("ask", question, "--then", "from Spain instead", "--json"))
		assert.Equal(t, []string{"Gamma 2014 Garnacha"}, apptest.Strings(answer, "hits.#.title"))
	})
	t.Run("the wheel command", func(t *testing.T) {
		report := g.MustRun("wheel", "--json")
		assert.JSONEq(t, g.MustRun("wheel", "--json", file), report)
		assert.EqualValues(t, 6, gjson.Get(report, "coverage.tagged").Int())
		assert.Contains(t, apptest.Strings(gjson.Parse(report), "coverage.missed.#.name"), "wet zorble")

		labels := apptest.File(t, "labels.csv", "Text;Attributes\nCherry and zorble.;cherry, zorble\n")
		assert.Contains(t, g.MustRun("wheel", "--labels", labels), "50.0% (1 of 2 attributes), at 100.0% precision")
		assert.Contains(t, g.Run("", "wheel", "--labels", file).Stderr, "needs a column named text and one named attributes")
	})
	t.Run("an edited wheel re-tags the graph", func(t *testing.T) {
		edited := apptest.File(t, "wheel.tsv", g.MustRun("wheel", "--export")+"Earthy\tMoldy\tzorble\tzorble\n")
		g.MustRun("wheel", "--wheel", edited)
		require.Equal(t, [][]any{{int64(1)}}, g.Cypher("MATCH (:Review)-[:MENTIONS]->(:Descriptor {name: 'zorble'}) RETURN count(*)", nil))
	})
}
