package e2e_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/internal/testkit/apptest"
	"github.com/winegraph/winegraph/internal/testkit/shared"
	"github.com/winegraph/winegraph/internal/transport/web"
)

func TestGraphQL(t *testing.T) {
	g := apptest.NewGraph(t)
	s := g.Serve(apptest.SampleFile(t))
	g.Config.CacheMB = 0
	uncached := g.Serve()

	t.Run("every kind of node is listed, and fetched by ID", func(t *testing.T) { fetchEveryKind(t, s.Client) })
	t.Run("answers do not depend on the cache", func(t *testing.T) {
		const query = `{ wines(first: 40) { edges { cursor node { title price varieties { name } reviews { nodes {
			text date senses { taste } drinkingWindow { from until fromNow } foods { name } descriptors { name } wine { id }
			predictions { task value low probability } } } } } } }`
		assert.JSONEq(t, s.Query(query, nil).Raw, uncached.Query(query, nil).Raw)
	})
	t.Run("the manual's examples run", func(t *testing.T) {
		for _, page := range []string{"README.md", "docs/graphql.md", "docs/discovery.md"} {
			text, err := os.ReadFile(filepath.Join(shared.Checkout(t), page))
			require.NoError(t, err)
			examples := regexp.MustCompile("(?s)```graphql\n(.*?)```").FindAllSubmatch(text, -1)
			require.NotEmpty(t, examples, page)
			for _, example := range examples {
				s.Query(string(example[1]), nil)
			}
		}
	})
	t.Run("bad requests get a code and a cause", func(t *testing.T) { refuseBadRequests(t, s.Client) })
	t.Run("search", func(t *testing.T) { searchNotes(t, s.Client) })
	t.Run("recommendations", func(t *testing.T) { recommendWines(t, s.Client) })
	t.Run("walks", func(t *testing.T) { walkGraph(t, g, s.Client) })
	t.Run("a review is added, changed and deleted", func(t *testing.T) { editReview(t, s.Client, uncached.Client) })
	t.Run("writes over Bolt show up", func(t *testing.T) {
		count := func() int64 {
			return s.Query(`{ wines(filter: {points: {lt: 60}}) { totalCount } }`, nil).Get("wines.totalCount").Int()
		}
		g.Cypher(`CREATE (:Wine {title: 'Stray', points: 55})`, nil)
		g.MustRun("reindex")
		require.Eventually(t, func() bool { return count() == 1 }, 20*time.Second, 50*time.Millisecond, "after reindex")
		// A direct write that coincides with one of ours is missed, so this one waits for quiet.
		time.Sleep(time.Second)
		g.Cypher(`MATCH (w:Wine {title: 'Stray'}) SET w.points = 'unknown'`, nil)
		require.Eventually(t, func() bool { return count() == 0 }, 20*time.Second, 50*time.Millisecond, "unaided")
	})
}

func fetchEveryKind(t *testing.T, c apptest.Client) {
	var ids, kinds []string
	for list := range strings.FieldsSeq(`wines reviews wineries regions varieties tasters publications foods descriptors
		subcategories categories predictions models imports`) {
		node := c.Query(`{ list: `+list+`(last: 1) { edges { node { id __typename } } } }`, nil).Get("list.edges.0.node")
		require.True(t, node.Exists(), list)
		ids, kinds = append(ids, node.Get("id").String()), append(kinds, node.Get("__typename").String())
	}
	found := c.Query(`query($ids: [ID!]!) { nodes(ids: $ids) { id __typename } }`, vars{"ids": append(ids, "job_0", "`) DELETE n //_x", "")})
	assert.Equal(t, kinds, apptest.Strings(found, "nodes.#.__typename"))
	assert.Equal(t, ids, apptest.Strings(found, "nodes.#.id"))
	assert.Len(t, found.Get("nodes").Array(), len(ids)+3)
}

func refuseBadRequests(t *testing.T, c apptest.Client) {
	cursor := c.Query(`{ wines(first: 1) { pageInfo { endCursor } } }`, nil).Get("wines.pageInfo.endCursor").String()
	for _, bad := range []struct{ query, code, field string }{
		{`{ wines(first: 1001) { totalCount } }`, "LIMIT_EXCEEDED", ""},
		{`{ wines(first: -1) { totalCount } }`, "INVALID", "first"},
		{`{ wines(after: "nonsense") { nodes { id } } }`, "INVALID", "after"},
		{`{ wines(filter: {style: RED}, after: "` + cursor + `") { nodes { id } } }`, "INVALID", "after"},
		{`{ wines(filter: ` + strings.Repeat("{not: ", 20) + "{}" + strings.Repeat("}", 20) + `) { totalCount } }`, "LIMIT_EXCEEDED", ""},
		{`{ reviews(filter: {date: {gte: "May"}}) { totalCount } }`, "INVALID", ""},
		{`{ search(text: "` + strings.Repeat("a ", 100) + `") { totalCount } }`, "LIMIT_EXCEEDED", ""},
		{`{ analyze(text: "x") { predictions(model: "nope") { task } } }`, "NOT_FOUND", ""},
		{`mutation { addReview(input: {wine: {title: " "}, text: "x"}) { added } }`, "INVALID", "wine.title"},
		{`mutation { addReview(input: {wine: {title: "A"}, points: 188}) { added } }`, "INVALID", "points"},
		{`mutation { addReview(input: {wine: {id: "wine_0"}, text: "x"}) { added } }`, "NOT_FOUND", ""},
		{`mutation { deleteReview(id: "review_0") { id } }`, "NOT_FOUND", ""},
	} {
		response := c.Post(bad.query, nil)
		assert.Equal(t, bad.code, response.Code(), response.Raw)
		assert.Equal(t, bad.field, response.Get("errors.0.extensions.field").String(), response.Raw)
	}
	assert.Equal(t, "UNAUTHENTICATED", c.WithKey("").Post(deleteReview, vars{"id": "review_0"}).Code())
	assert.Equal(t, http.StatusUnauthorized, c.WithKey("wrong").Post(`{ version }`, nil).Status)
	assert.Positive(t, c.WithKey("").Query(`{ version }`, nil).Get("version").Int())
}

func searchNotes(t *testing.T, c apptest.Client) {
	c.Query(addReview, vars{"input": vars{"wine": vars{"title": "Zéphyr Ridge 2020 Shiraz"}, "text": "🍷 Crème brûlée and smoked quandongs, then mulberry."}})
	const query = `query($text: String!) { search(text: $text) { totalCount partial hits { snippet highlights { start end } wine { title } } } }`
	for text, marked := range map[string][]string{
		"QUANDONG":                    {"quandongs"},
		"qaundong creme":              {"Crème", "quandongs"},
		`zephyr "smoked quandong"`:    {"smoked quandongs"},
		`the quandong (AND "mulberry`: {"quandongs", "mulberry"},
	} {
		found := c.Query(query, vars{"text": text}).Get("search")
		require.EqualValues(t, 1, found.Get("totalCount").Int(), text)
		snippet, got := []rune(found.Get("hits.0.snippet").String()), []string{}
		for _, span := range found.Get("hits.0.highlights").Array() {
			got = append(got, string(snippet[span.Get("start").Int():span.Get("end").Int()]))
		}
		assert.Equal(t, marked, got, text)
	}
	assert.Zero(t, c.Query(query, vars{"text": `"quandong smoked"`}).Get("search.totalCount").Int())
	assert.True(t, c.Query(query, vars{"text": "quandong riesling"}).Get("search.partial").Bool())
	for _, odd := range []string{"", "🍷", `50/50 cab-merlot (Napa) AND "`, `""`, "*:*", "\x00"} {
		assert.True(t, c.Query(query, vars{"text": odd}).Get("search.hits").IsArray(), odd)
	}
	assert.JSONEq(t, `[{"label":"Zéphyr Ridge","highlights":[{"start":0,"end":6},{"start":7,"end":9}]},
		{"label":"Zéphyr Ridge 2020 Shiraz","highlights":[{"start":0,"end":6},{"start":7,"end":9}]}]`,
		c.Query(`{ suggest(prefix: "zephyr ri") { label highlights { start end } } }`, nil).Get("suggest").Raw)
}

func recommendWines(t *testing.T, c apptest.Client) {
	tastes := c.Query(`{ red: wines(filter: {style: RED}, first: 2) { nodes { id } } white: wines(filter: {style: WHITE}, first: 1) { nodes { id } } }`, nil)
	liked := apptest.Strings(tastes, "red.nodes.#.id")
	picks := c.Query(`query($liked: [ID!]!, $disliked: [ID!]) { recommend(liked: $liked, disliked: $disliked, filter: {price: {lt: 60}}) {
		reason shared { name } like { id title } wine { id price winery { id } } } }`, vars{"liked": liked, "disliked": apptest.Strings(tastes, "white.nodes.#.id")})
	wineries := map[string]bool{}
	for _, pick := range picks.Get("recommend").Array() {
		wineries[pick.Get("wine.winery.id").String()] = true
		assert.NotContains(t, liked, pick.Get("wine.id").String())
		assert.Contains(t, liked, pick.Get("like.id").String())
		assert.Contains(t, pick.Get("reason").String(), pick.Get("shared.0.name").String())
		assert.Contains(t, pick.Get("reason").String(), pick.Get("like.title").String())
		assert.Less(t, pick.Get("wine.price").Float(), 60.0)
	}
	assert.Len(t, wineries, 10)
}

func walkGraph(t *testing.T, g *apptest.Graph, c apptest.Client) {
	ends := apptest.Strings(c.Query(`{ wineries(first: 2) { nodes { id } } }`, nil), "wineries.nodes.#.id")
	data := c.Query(`query($a: ID!, $b: ID!) {
		near: neighbourhood(id: $a, depth: 3, limit: 25) { truncated cuts { omitted } nodes { id label } edges { from to type } }
		whole: neighbourhood(id: $a) { truncated edges { from } }
		path(from: $a, to: $b, kinds: [WINE, REVIEW, DESCRIPTOR]) { nodes { id } edges { from to type } }
		blocked: path(from: $a, to: $b, maxDegree: 1) { nodes { id } skippedHubs { id } } }`, vars{"a": ends[0], "b": ends[1]})
	assert.True(t, data.Get("near.truncated").Bool())
	assert.LessOrEqual(t, len(data.Get("near.nodes").Array()), 25)
	assert.False(t, data.Get("whole.truncated").Bool())
	assert.Equal(t, column(g.Cypher(`MATCH (n:Winery {id: $id}) RETURN COUNT { (n)--() }`, vars{"id": ends[0]}))[0], data.Get("whole.edges.#").String())
	for _, edge := range append(data.Get("near.edges").Array(), data.Get("path.edges").Array()...) {
		assert.Len(t, g.Cypher(`MATCH ({id: $from})-[e]->({id: $to}) WHERE type(e) = $type RETURN e`, edge.Value().(vars)), 1, edge.Raw)
	}
	path := apptest.Strings(data, "path.nodes.#.id")
	shortest := g.Cypher(`MATCH p = shortestPath((:Winery {id: $a})-[:MADE_BY|REVIEWS|MENTIONS|KIND_OF*]-(:Winery {id: $b})) RETURN size(nodes(p))`,
		vars{"a": ends[0], "b": ends[1]})
	require.Equal(t, column(shortest)[0], fmt.Sprint(len(path)))
	assert.Equal(t, ends, []string{path[0], path[len(path)-1]})
	assert.Empty(t, data.Get("blocked.nodes").Array())
	assert.NotEmpty(t, data.Get("blocked.skippedHubs").Array())
}

func editReview(t *testing.T, c, replica apptest.Client) {
	input := vars{"wine": vars{"title": "Edit Estate 2018 Malbec", "country": "Argentina"}, "text": "Thin and sour.", "points": 81, "price": 12}
	response := c.Post(addReview, vars{"input": input})
	id := response.Get("data.addReview.review.id").String()
	const read = `query($id: ID!) { node(id: $id) { ... on Review {
		text points price descriptors { name } predictions { value } wine { title vintage points price } } } }`
	replica.Header = http.Header{web.VersionHeader: response.Header.Values(web.VersionHeader)}
	first := replica.Query(read, vars{"id": id}).Get("node")
	assert.JSONEq(t, `{"title":"Edit Estate 2018 Malbec","vintage":2018,"points":81,"price":12}`, first.Get("wine").Raw, "the replica reads the write at once")
	assert.False(t, c.Query(addReview, vars{"input": input}).Get("addReview.added").Bool())

	c.Query(updateReview, vars{"input": vars{"id": id, "text": "Superb, profound and long, with layers of cassis and violet.", "price": nil}})
	changed := c.Query(read, vars{"id": id}).Get("node")
	assert.EqualValues(t, 81, changed.Get("points").Int())
	assert.Equal(t, "null", changed.Get("wine.price").Raw)
	assert.Contains(t, apptest.Strings(changed, "descriptors.#.name"), "violet")
	assert.Len(t, changed.Get("predictions").Array(), 2)
	assert.Greater(t, changed.Get("predictions.0.value").Float(), first.Get("predictions.0.value").Float())

	c.Query(updateReview, vars{"input": vars{"id": id, "wine": vars{"title": "Edit Estate 2019 Malbec"}}})
	assert.Equal(t, []string{"Edit Estate", "Edit Estate 2019 Malbec"}, apptest.Strings(c.Query(`{ suggest(prefix: "edit estate") { label } }`, nil), "suggest.#.label"))

	c.Query(deleteReview, vars{"id": id})
	assert.Equal(t, "null", c.Query(read, vars{"id": id}).Get("node").Raw)
}
