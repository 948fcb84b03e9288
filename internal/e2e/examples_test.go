package e2e_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/internal/testkit/apptest"
	"github.com/winegraph/winegraph/internal/testkit/shared"
)

type vars = apptest.Vars

func TestExampleOperationsOnTheRealCorpus(t *testing.T) {
	corpus := shared.Path(t, "data/wine-enthusiast.csv.gz")
	g := apptest.NewManagedGraph(t)
	s := g.Serve(corpus)

	counts := s.Example(t, "Counts", nil)
	assert.EqualValues(t, 40_863, counts.Get("reviews.totalCount").Int())
	distinct := g.Cypher(`MATCH (r:Review)-[:REVIEWS]->(w) RETURN count(DISTINCT r.key), count(DISTINCT [r.key, w.id])`, nil)[0]
	titles, titledWines := distinct[0].(int64), distinct[1].(int64)
	assert.InDelta(t, 40_551, titles, 15, "titles, less those that differ only in spelling")
	assert.InDelta(t, 70, titledWines-titles, 10, "titles that are two wines, such as a red and a white")
	assert.InDelta(t, 200, titledWines-counts.Get("wines.totalCount").Int(), 100, "titles that join another, such as barrel samples")

	shelf := s.Example(t, "Shelf", vars{"filter": vars{
		"region": []string{"italy"}, "variety": []string{"Nebbiolo"}, "points": vars{"gte": 90}, "price": vars{"lte": 60},
		"descriptors": vars{"all": []string{"cherry"}, "none": []string{"oak"}}, "not": vars{"vintage": vars{"lt": 2005}},
	}})
	require.Len(t, shelf.Get("wines.nodes").Array(), 24)
	assert.True(t, shelf.Get("wines.pageInfo.hasNextPage").Bool())
	assert.Equal(t, []string{"Italy", "Piedmont"}, apptest.Strings(shelf, "wines.nodes.0.region.path.#.name")[:2])
	id := shelf.Get("wines.nodes.0.id").String()

	page := s.Example(t, "WinePage", vars{"id": id}).Get("node")
	assert.Equal(t, []string{"POINTS", "AT_LEAST_90"}, apptest.Strings(page, "reviews.nodes.0.predictions.#.task"))
	assert.True(t, page.Get("reviews.nodes.0.predictions.0.heldOut").Bool())
	assert.NotEmpty(t, page.Get("reviews.nodes.0.descriptors.0.category.name").String())

	accuracy := g.Cypher(`
		MATCH (p:Prediction {task: 'AT_LEAST_90', heldOut: true})-[:ABOUT]->(r)
		RETURN count(p), avg(toInteger((p.probability >= 0.5) = (r.points >= 90)))`, nil)[0]
	assert.EqualValues(t, 40_863, accuracy[0])
	assert.InDelta(t, 0.86, accuracy[1], 0.02, "far above this, the predictions would not be out of fold")

	spanish := s.Example(t, "Reviews", vars{"filter": vars{"points": vars{"gte": 90}, "wine": vars{"region": []string{"Spain"}}}})
	assert.Len(t, spanish.Get("reviews.edges").Array(), 100)
	assert.Equal(t, "France", s.Example(t, "Facets", nil).Get("wines.facets.country.0.name").String())
	assert.Len(t, s.Example(t, "Stats", nil).Get("reviewStats").Array(), 20)
	assert.Len(t, s.Example(t, "Similar", vars{"id": id}).Get("node.similar").Array(), 10)

	for prefix, first := range map[string]string{
		"cotes du rh": "Côtes du Rhône", "gewurz": "Gewürztraminer", "shiraz": "Syrah", "Bourgogne": "Burgundy",
		"pinot grigio": "Pinot Gris", "USA": "US", "nebiolo": "Nebbiolo",
	} {
		assert.Equal(t, first, s.Example(t, "Suggest", vars{"prefix": prefix}).Get("suggest.0.label").String(), prefix)
	}
	for text, inTitle := range map[string]string{
		"penfolds grange": "Grange", "chateau d'yquem": "Yquem", "Chateau Margot": "Margaux", "gewurztraminer alsace": "Gewurztraminer",
		"brunelo di montalcino": "Brunello",
	} {
		titles := apptest.Strings(s.Example(t, "Search", vars{"text": text}), "search.hits.#.wine.title")
		assert.Contains(t, strings.Join(titles, "\n"), inTitle, text)
	}

	t.Run("a filter, ask and Cypher agree on every region", func(t *testing.T) { countEveryRegion(t, g, s.Client) })
	t.Run("places and grapes are found by any spelling", func(t *testing.T) { findByAliases(t, s.Client) })
	t.Run("labelled names are matched", func(t *testing.T) { matchLabelledNames(t, g) })

	analysis := s.Example(t, "Analyze", vars{"text": "🍷 Ripe black cherry, no oak. Best from 2020 through 2030."}).Get("analyze")
	assert.JSONEq(t, `{"start":24,"end":27,"negated":true,"descriptor":{"name":"oak"}}`, analysis.Get("mentions.@reverse.0").Raw)
	assert.JSONEq(t, `{"from":2020,"until":2030}`, analysis.Get("drinkingWindow").Raw)
	assert.Equal(t, "linear", analysis.Get("predictions.0.model.name").String())

	g.MustRun("import", "--seller", "Shop", "--currency", "USD", shared.Path(t, "data/catalogues/shopify.csv"))
	require.Eventually(t, func() bool {
		return s.Query(`query($filter: WineFilter) { wines(filter: $filter) { totalCount } }`, vars{"filter": inStockAt("Shop")}).Get("wines.totalCount").Int() > 0
	}, time.Minute, 50*time.Millisecond)
	t.Run("shoppers' questions", func(t *testing.T) { askAsShoppers(t, s.Client) })
	t.Run("shoppers' searches", func(t *testing.T) { searchAsShoppers(t, s.Client) })

	added := s.Example(t, "AddReview", vars{"title": "Test Cellars 2015 Syrah", "text": "Blackberry and toasty oak.", "points": 88})
	assert.Equal(t, []string{"blackberry", "toasty oak"}, apptest.Strings(added, "addReview.review.descriptors.#.name"))
}
