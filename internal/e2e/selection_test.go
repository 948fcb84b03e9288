package e2e_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/winegraph/winegraph/internal/testkit/apptest"
)

const (
	addReview    = `mutation($input: AddReviewInput!) { addReview(input: $input) { added review { id wine { id } } } }`
	updateReview = `mutation($input: UpdateReviewInput!) { updateReview(input: $input) { review { id } } }`
	deleteReview = `mutation($id: ID!) { deleteReview(id: $id) { id } }`
)

func column(rows [][]any) []string {
	values := []string{}
	for _, row := range rows {
		values = append(values, fmt.Sprint(row[0]))
	}
	return values
}

// churner makes random writes, and remembers the wines whose sort keys they may have moved.
type churner struct {
	apptest.Client
	*rand.Rand
	reviews []gjson.Result
	moved   map[string]bool
}

func newChurner(c apptest.Client, seed uint64) *churner {
	reviews := c.Query(`{ reviews(first: 1000) { nodes { id text wine { id } } } }`, nil).Get("reviews.nodes").Array()
	return &churner{c, rand.New(rand.NewPCG(seed, 1)), reviews, map[string]bool{}}
}

func (c *churner) write() {
	i := c.IntN(len(c.reviews))
	review, text := c.reviews[i], fmt.Sprint(c.reviews[c.IntN(len(c.reviews))].Get("text"), " Bottle ", c.Uint32())
	wine := review.Get("wine.id").String()
	input := vars{"text": text, "points": 80 + c.IntN(20), "price": 5 + c.IntN(80)}
	switch c.IntN(4) {
	case 0:
		c.Query(deleteReview, vars{"id": review.Get("id").String()})
		c.reviews = slices.Delete(c.reviews, i, i+1)
	case 1:
		input["id"] = review.Get("id").String()
		c.Query(updateReview, vars{"input": input})
	case 2:
		input["wine"], input["taster"] = vars{"id": wine}, "Sample A"
		c.Query(addReview, vars{"input": input})
	default:
		input["wine"] = vars{"title": fmt.Sprint("Churn Cellars 2019 Lot ", c.Uint32()), "country": "Italy", "varieties": []string{"Nebbiolo"}}
		wine = c.Query(addReview, vars{"input": input}).Get("addReview.review.wine.id").String()
	}
	c.moved[wine] = true
}

// entangledReviews have what the sample has little of: clones, a grape beside its clone, named blends,
// regions within several others, and facts that only a title or a place tells.
const entangledReviews = `title,winery,variety,country,province,points,price,description
Poggio Finto 2018 Vino Nobile di Montepulciano,Poggio Finto,Prugnolo Gentile,Italy,Tuscany,91,30,Cherry and leather.
Poggio Finto 2019 Tre Uve,Poggio Finto,"Sangiovese, Prugnolo Gentile, Merlot",Italy,Tuscany,88,22,Plum and cherry.
Poggio Finto 2016 Brunello di Montalcino,,,,,94,58,Cherry and tobacco.
Masseria Finta 2020 Rosso,Masseria Finta,Primitivo,Italy,Puglia,86,14,Jammy blackberry.
Twin Gate 2019 Three Rows,Twin Gate,G-S-M,US,California,87,25,Raspberry and pepper.
Twin Gate 2020 Pinot Noir Carneros,,,,,90,40,Strawberry and clove.
Casa Finta 2020 Etna Rosso,,,Italy,,92,35,Red cherry and smoke.
`

func TestSelection(t *testing.T) {
	g := apptest.NewGraph(t)
	s := g.Serve(apptest.SampleFile(t))

	for _, backwards := range []bool{false, true} {
		t.Run(fmt.Sprintf("paging holds while writes go on, backwards=%v", backwards), func(t *testing.T) {
			pageDuringWrites(t, s.Client, backwards)
		})
	}
	g.MustRun("import", apptest.File(t, "entangled.csv", entangledReviews))
	stockShops(t, g)
	_, err := s.Mirror.Latest(t.Context())
	require.NoError(t, err)
	// The first server's index has been edited by now, the second's is scanned, and the third's is read from its file.
	scanned := g.Serve()
	g.Serve().Stop()
	require.FileExists(t, filepath.Join(g.Config.Data, "index.cache"))
	replica := g.Serve()
	t.Run("random filters and orders equal plain Cypher", func(t *testing.T) {
		compareWithCypher(t, g, s.Client, scanned.Client, replica.Client)
	})
	t.Run("every region and grape has Cypher's count", func(t *testing.T) { compareTermCounts(t, g, s.Client) })
	t.Run("clicking a facet returns its count", func(t *testing.T) { clickFacets(t, s.Client) })
	t.Run("statistics equal plain Cypher", func(t *testing.T) { compareStatistics(t, g, s.Client) })
	t.Run("similar wines are the exact top", func(t *testing.T) { compareSimilar(t, g, s.Client, scanned.Client, replica.Client) })
	t.Run("replicas rank alike", func(t *testing.T) {
		const query = `{ search(text: "ripe cherry", first: 50) { totalCount hits { score snippet wine { id } } }
			wines { facets { descriptor { name count } style { name count } } distinctive { lift } }
			suggest(prefix: "nebiolo") { label } models { totalCount }
			reviews(filter: {readyIn: 2026, polarity: POSITIVE, senses: {taste: {gt: 0.5}, smell: {gt: 0}, touch: {gt: 0}, vision: {lt: 1}},
				date: {isNull: false}}, orderBy: {field: SENTIMENT}) { totalCount nodes { id } } }`
		assert.JSONEq(t, replica.Query(query, nil).Raw, s.Query(query, nil).Raw)
	})
}

// stockShops has three shops sell some of the wines, a few in several sizes, and then withdraw some.
func stockShops(t *testing.T, g *apptest.Graph) {
	random, titles := rand.New(rand.NewPCG(5, 6)), column(g.Cypher(`MATCH (w:Wine) RETURN w.title ORDER BY w.title LIMIT 150`, nil))
	for _, shop := range [][2]string{{"North", "USD"}, {"South", "USD"}, {"East", "EUR"}} {
		var rows []vars
		for n := range 120 {
			rows = append(rows, vars{
				"sku": fmt.Sprint(shop[0], n), "title": titles[random.IntN(len(titles))], "price": 8 + random.IntN(60), "stock": random.IntN(3),
				"size": []string{"750ml", "375ml"}[n%2], "tags": []string{"Sale", "new"}[random.IntN(2)],
				"description": []string{"", "Ripe cherry and vanilla.", "Lemon, with a note of smoke."}[random.IntN(3)],
			})
		}
		for _, listed := range [][]vars{rows, rows[:100]} {
			feed, err := json.Marshal(listed)
			require.NoError(t, err)
			g.MustRun("import", "--seller", shop[0], "--currency", shop[1], "--sync", apptest.File(t, "feed.json", string(feed)))
		}
	}
}

func pageDuringWrites(t *testing.T, c apptest.Client, backwards bool) {
	const order = `orderBy: {field: POINTS, direction: DESC}`
	query, more, cursorPath := `wines(`+order+`, first: 9, after: $cursor)`, "hasNextPage", "endCursor"
	if backwards {
		query, more, cursorPath = `wines(`+order+`, last: 9, before: $cursor)`, "hasPreviousPage", "startCursor"
	}
	before := apptest.Strings(c.Query(`{ wines(`+order+`, first: 1000) { nodes { id } } }`, nil), "wines.nodes.#.id")
	churn := newChurner(c, uint64(len(before)))
	var (
		seen   []string
		cursor any
	)
	for going := true; going; {
		var writing sync.WaitGroup
		writing.Go(churn.write)
		page := c.Query(`query($cursor: String) { `+query+` { nodes { id } pageInfo { `+more+` `+cursorPath+` } } }`, vars{"cursor": cursor})
		writing.Wait()
		if ids := apptest.Strings(page, "wines.nodes.#.id"); backwards {
			seen = append(ids, seen...)
		} else {
			seen = append(seen, ids...)
		}
		going, cursor = page.Get("wines.pageInfo."+more).Bool(), page.Get("wines.pageInfo."+cursorPath).String()
	}
	moved := func(id string) bool { return churn.moved[id] }
	require.Greater(t, len(churn.moved), 15)
	assert.Equal(t, slices.DeleteFunc(before, moved), slices.DeleteFunc(seen, moved))
}

func compareWithCypher(t *testing.T, g *apptest.Graph, servers ...apptest.Client) {
	o, partial := newOracle(g, 7), 0
	for round := range 120 {
		o.params, o.shelf = map[string]any{}, nil
		list, label, draw := "wines", "Wine", o.wine
		if round%3 == 0 {
			list, label, draw = "reviews", "Review", o.review
		}
		if round%3 == 1 {
			draw = o.offered
		}
		filter, where := draw("x", 2)
		price := map[string]string{"wines": o.priceOf("x"), "reviews": trustedPrice("x")}[list]
		order := [][2]string{{"POINTS", "x.points"}, {"PRICE", price}, {"ID", "x.id"}}[o.IntN(3)]
		direction := []string{"ASC", "DESC"}[o.IntN(2)]
		want := column(g.Cypher(fmt.Sprintf(`MATCH (x:%s) WHERE %s WITH x, %s AS key RETURN x.id ORDER BY key IS NULL, key %s, x.id`,
			label, where, order[1], direction), o.params))
		for _, c := range servers {
			got := c.Query(fmt.Sprintf(`query($filter: %sFilter) { list: %s(filter: $filter, orderBy: {field: %s, direction: %s}, first: 1000) {
				totalCount nodes { id } } }`, label, list, order[0], direction), vars{"filter": filter})
			require.Equal(t, want, apptest.Strings(got, "list.nodes.#.id"), "%s %v", list, filter)
			require.EqualValues(t, len(want), got.Get("list.totalCount").Int())
		}
		if len(want) > 0 && len(want) < 250 {
			partial++
		}
	}
	assert.Greater(t, partial, 50, "most filters must select some rows and not all")
}

func compareTermCounts(t *testing.T, g *apptest.Graph, c apptest.Client) {
	compare := func(label, pattern string, filter func(id any) vars) {
		counts := map[any]any{}
		for _, row := range g.Cypher(`MATCH `+pattern+` RETURN n.id, count(DISTINCT w)`, nil) {
			counts[row[0]] = row[1]
		}
		require.NotEmpty(t, counts)
		for _, term := range g.Cypher(`MATCH (n:`+label+`) RETURN n.id, n.name`, nil) {
			want, _ := counts[term[0]].(int64)
			assert.Equal(t, want, countWines(c, filter(term[0])), "%s by %v", term[1], filter(term[0]))
		}
	}
	compare("Region", `(w)-[:FROM_REGION]->()-[:WITHIN*0..]->(n)`, func(id any) vars { return vars{"region": id} })
	for match, pattern := range grapesOf("w") {
		compare("Variety", pattern, func(id any) vars { return vars{"variety": id, "varietyMatch": match} })
	}
}

func countWines(c apptest.Client, filter vars) int64 {
	return c.Query(`query($filter: WineFilter) { wines(filter: $filter) { totalCount } }`, vars{"filter": filter}).Get("wines.totalCount").Int()
}

func clickFacets(t *testing.T, c apptest.Client) {
	count := func(filter vars) int64 { return countWines(c, filter) }
	byName := map[string]func(string) vars{
		"REGION":     func(name string) vars { return vars{"region": name} },
		"DESCRIPTOR": func(name string) vars { return vars{"descriptors": vars{"all": name}} },
		"CATEGORY":   func(name string) vars { return vars{"descriptors": vars{"all": name}} },
	}
	dimensions := apptest.Strings(c.Query(`{ __type(name: "Dimension") { enumValues { name } } }`, nil), "__type.enumValues.#.name")
	for _, base := range []vars{{"points": vars{"gte": 90}}, {"points": vars{"gte": 83}}, {"offer": vars{"inStock": true}}} {
		for _, dimension := range dimensions {
			facets := c.Query(`query($filter: WineFilter, $by: Dimension!) { wines(filter: $filter) {
				facets { by(dimension: $by, task: POINTS, first: 8) { name count filter } } } }`, vars{"filter": base, "by": dimension})
			require.NotEmpty(t, facets.Get("wines.facets.by").Array(), dimension)
			for _, facet := range facets.Get("wines.facets.by").Array() {
				assert.Equal(t, facet.Get("count").Int(), count(vars{"and": []any{base, facet.Get("filter").Value()}}), facet.Raw)
				if filter := byName[dimension]; filter != nil {
					assert.Equal(t, facet.Get("count").Int(), count(vars{"and": []any{base, filter(facet.Get("name").String())}}), facet.Raw)
				}
			}
		}
	}
	own := c.Query(`{ wines(filter: {country: "Italy", style: RED}) { facets {
		kept: country { name } left: country(excludeOwnFilter: true) { name count } } } }`, nil).Get("wines.facets")
	assert.Equal(t, []string{"Italy"}, apptest.Strings(own, "kept.#.name"))
	assert.Equal(t, count(vars{"country": "France", "style": "RED"}), own.Get(`left.#(name=="France").count`).Int())
}

func compareStatistics(t *testing.T, g *apptest.Graph, c apptest.Client) {
	want := g.Cypher(`
		MATCH (r:Review)-[:REVIEWS]->()-[:OF_VARIETY]->()-[:CLONE_OF*0..]->(v) WHERE r.points >= 85
		WITH DISTINCT r, v
		WITH v, count(r) AS count, avg(r.points) AS mean, percentileCont(`+trustedPrice("r")+`, 0.5) AS median, stDev(r.points) AS deviation
		WHERE count >= 4 RETURN v.name, count, mean, median, deviation ORDER BY count DESC, v.name`, nil)
	got := c.Query(`{ reviewStats(filter: {points: {gte: 85}}, groupBy: VARIETY, minCount: 4, first: 100) {
		name count meanPoints medianPrice pointsDeviation } }`, nil).Get("reviewStats").Array()
	require.Len(t, got, len(want))
	require.NotEmpty(t, got)
	for i, row := range want {
		assert.Equal(t, row[0], got[i].Get("name").String())
		for n, field := range []string{"count", "meanPoints", "medianPrice", "pointsDeviation"} {
			assert.InDelta(t, row[1+n], got[i].Get(field).Float(), 1e-9, "%s of %s", field, row[0])
		}
	}
	top := c.Query(`{ reviews(filter: {points: {gte: 92}}) { distinctive(first: 1, minSupport: 4, adjusted: false) { support lift descriptor { id } } } }`, nil).
		Get("reviews.distinctive.0")
	lift := g.Cypher(`
		MATCH (r:Review) WITH r.points >= 92 AS inside, EXISTS { (r)-[:MENTIONS]->({id: $id}) } AS has
		RETURN sum(toInteger(inside AND has)), avg(CASE WHEN inside THEN toInteger(has) END) / avg(toInteger(has))`,
		vars{"id": top.Get("descriptor.id").String()})[0]
	assert.EqualValues(t, lift[0], top.Get("support").Int())
	assert.InDelta(t, lift[1], top.Get("lift").Float(), 1e-9)
}
