package e2e_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/winegraph/winegraph/internal/registry"
	"github.com/winegraph/winegraph/internal/testkit/apptest"
	"github.com/winegraph/winegraph/internal/testkit/shared"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/ingest"
	"github.com/winegraph/winegraph/ml/eval"
	"github.com/winegraph/winegraph/ml/mining/critics"
	"github.com/winegraph/winegraph/ml/mining/patterns"
	"github.com/winegraph/winegraph/ml/nlp/wheel"
)

const pricedHeader = "title,winery,country,points,price,text\n"

func TestASuspectPriceIsReportedAndLeftOut(t *testing.T) {
	r := newFactsRig(t, pricedHeader+`Château Mouton Rothschild 2010 Pauillac,Château Mouton Rothschild,France,99,$1,Cassis.
Château Mouton Rothschild 2011 Pauillac,Château Mouton Rothschild,France,95,$545,Cedar.
Elm 2015 Merlot,Elm,US,85,4,Plum.
`)
	c := r.latest(t)
	assert.JSONEq(t, `[{"price":1,"peerPrice":545,"wine":{"price":null}}]`,
		c.Query(`{ reviews(filter: {priceSuspect: true}) { nodes { price peerPrice wine { price } } } }`, nil).Get("reviews.nodes").Raw)
	got := c.Query(`{
		wines(orderBy: {field: VALUE, direction: DESC}) { nodes { vintage } }
		reviews(orderBy: {field: VALUE, direction: DESC}) { nodes { points } }
		cheap: reviews(filter: {price: {lt: 10}}) { totalCount }
		reviewStats(groupBy: COUNTRY, filter: {wine: {country: "France"}}, minCount: 1) { meanPrice } }`, nil)
	assert.JSONEq(t, `[[2015,2011,2010],[85,95,99],1,545]`,
		got.Get("[wines.nodes.#.vintage,reviews.nodes.#.points,cheap.totalCount,reviewStats.0.meanPrice]").Raw)

	account := gjson.Parse(r.MustRun("import", "--json", apptest.File(t, "more.csv", pricedHeader+
		"Elm 2016 Merlot,Elm,US,85,5,Fig.\nChâteau Mouton Rothschild 2009 Pauillac,Château Mouton Rothschild,France,98,$1,Tar.\n")))
	assert.Equal(t, `[1,[3]]`, account.Get("[warned,warnings.#.line]").Raw)
	assert.Contains(t, account.Get("warnings.0.cause").Str, "Château Mouton Rothschild 2009 Pauillac is priced at $1 where its peers cost about $545")

	for keep, want := range map[bool]int{false: 3, true: 5} {
		corpus, err := r.Registry.Corpus(t.Context(), registry.Choice{KeepSuspectPrices: keep})
		require.NoError(t, err)
		assert.Len(t, corpus.Where(func(record *kg.Record) bool { return record.Price != nil }).Records, want)
	}
}

func TestAPricesVerdictFollowsItsPeers(t *testing.T) {
	r := newFactsRig(t, pricedHeader+"Elm 2015 Merlot,Elm,US,88,250,Plum.\nOak Hollow 2015 Syrah,Oak Hollow,US,92,4500,Pepper.\n")
	suspects := func() []string {
		return column(r.Cypher(`MATCH (r:Review {priceSuspect: true})-[:REVIEWS]->(w) WHERE w.price IS NULL RETURN w.title ORDER BY w.title`, nil))
	}
	assert.Empty(t, suspects())

	peers := gjson.Get(r.MustRun("import", "--json", apptest.File(t, "peers.csv", pricedHeader+`Elm 2014 Merlot,Elm,US,88,25,Cherry.
Oak Hollow 2015 Viognier,Oak Hollow,US,90,30,Peach.
Oak Hollow 2014 Grenache,Oak Hollow,US,90,45,Berry.
`)), "id").Str
	assert.Equal(t, []string{"Elm 2015 Merlot", "Oak Hollow 2015 Syrah"}, suspects(), "by a cuvée, and by a winery")

	c := r.latest(t)
	dear := c.Query(`mutation { addReview(input: {wine: {title: "Oak Hollow 2016 Mourvèdre", winery: "Oak Hollow", country: "US"},
		text: "Game.", points: 95, price: 900}) { review { id } } }`, nil).Get("addReview.review.id").Str
	assert.Equal(t, []string{"Elm 2015 Merlot"}, suspects(), "another dear wine bears it out")
	c.Query(`mutation($id: ID!) { deleteReview(id: $id) { __typename } }`, vars{"id": dear})
	assert.Len(t, suspects(), 2)

	merlot := column(r.Cypher(`MATCH (r:Review {price: 250}) RETURN r.id`, nil))[0]
	for _, price := range []any{nil, 250, 26} {
		edited := c.Query(`mutation($input: UpdateReviewInput!) { updateReview(input: $input) { review { priceSuspect } } }`,
			vars{"input": vars{"id": merlot, "price": price}})
		assert.Equal(t, price == 250, edited.Get("updateReview.review.priceSuspect").Bool(), price)
	}

	c.Query(`mutation($input: UpdateReviewInput!) { updateReview(input: $input) { review { id } } }`,
		vars{"input": vars{"id": merlot, "price": 250, "wine": vars{"title": "Elm 2013 Merlot", "winery": "Elm", "country": "US"}}})
	assert.Contains(t, suspects(), "Elm 2013 Merlot", "moved to a wine that is new")

	r.MustRun("imports", "undo", peers)
	assert.Equal(t, [][]any{{250.0, false}, {4500.0, false}},
		r.Cypher(`MATCH (r:Review)-[:REVIEWS]->(w) RETURN w.price, r.priceSuspect ORDER BY w.price`, nil))
}

func TestASourcesOwnDescriptorsMapOntoTheWheelOrStayOutOfFacets(t *testing.T) {
	r := newFactsRig(t, "Wine,Year,Score,PLUM,FLAVORS,TANNINS_LOW,BRAISED FIG\nChâteau Essai Pauillac,2010,90,1,1,1,1\n")
	got := r.latest(t).Query(`{ wines(filter: {descriptors: {all: ["flavors", "tannins", "fig"]}}) { facets { descriptor(first: 50) { name } } } }`, nil)
	names := apptest.Strings(got, "wines.facets.descriptor.#.name")
	assert.Subset(t, names, []string{"plum", "fig"})
	for _, own := range []string{"flavors", "tannins_low", "braised fig"} {
		assert.NotContains(t, names, own)
	}
	tastings, mined := r.Mirror.View().All(kg.KindReview).Tastings()
	require.Len(t, tastings, 1)
	assert.ElementsMatch(t, []string{"plum", "tannins", "fig"}, mined)
}

func TestTheBordeauxFileBesideWineEnthusiast(t *testing.T) {
	bordeaux, err := eval.ReadFiles(t.Context(), []string{shared.Path(t, "data/BordeauxWines.zip")}, ingest.Options{})
	require.NoError(t, err)
	assert.Equal(t, "Wine Spectator", bordeaux.Records[0].Publication)
	assert.NotContains(t, strings.Join(patterns.SelectionOf(wheel.Default(), bordeaux.Records).Names, " "), "tannins_")
	bordeaux, err = registry.Choice{}.Among(bordeaux)
	require.NoError(t, err)
	assert.Empty(t, bordeaux.Where(func(r *kg.Record) bool { return r.Price != nil && *r.Price < 5 }).Records)

	enthusiast, err := eval.ReadFiles(t.Context(), []string{shared.Path(t, "data/wine-enthusiast.csv.gz")}, ingest.Options{})
	require.NoError(t, err)
	agreements, err := critics.Agreements(wheel.Default(), append(bordeaux.Records, enthusiast.Records...), 90)
	require.NoError(t, err)
	i := slices.IndexFunc(agreements, func(a critics.Agreement) bool { return a.First == "Wine Enthusiast" && a.Second == "Wine Spectator" })
	require.GreaterOrEqual(t, i, 0)
	a := agreements[i]
	assert.Greater(t, a.Wines, 700)
	assert.Greater(t, a.Pearson, 0.6)
	assert.Greater(t, a.Overlap, a.ChanceOverlap)
}
