package e2e_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/winegraph/winegraph/internal/catalog"
	"github.com/winegraph/winegraph/internal/testkit/apptest"
)

const tasteReviews = `title,taster,points,flawed,text
Elm Row Chardonnay Napa Valley 2019,Sample A,90,,"Delicious, with no oak. Crisp fruit, lemon, lemon zest and wet stone."
Elm Row Chardonnay Napa Valley 2020,Sample A,88,,
Elm Row Chardonnay Napa Valley 2020,Sample B,70,true,"Thin and unoaked, with cardboard."
Casa Esempio Barolo 2016,Sample A,93,,"Tar, clove and cherry."
Casa Esempio Barolo 2016,Sample B,94,,"Clove, and massive tannins."
Château Essai Sauternes 2015,,,,
Lot 7,Sample A,85,,
`

func (r factsRig) wineTitled(t *testing.T, title string) string {
	ids := r.Cypher(`MATCH (w:Wine) WHERE w.title CONTAINS $title RETURN w.id`, vars{"title": title})
	require.Len(t, ids, 1, title)
	return ids[0][0].(string)
}

func (r factsRig) taste(t *testing.T, title string) gjson.Result {
	return r.latest(t).Query(`query($id: ID!) { node(id: $id) { ... on Wine {
		taste { sweetness body tannin acidity oak flavours { name } origins { scale origin } } } } }`, vars{"id": r.wineTitled(t, title)}).Get("node.taste")
}

func originOf(taste gjson.Result, scale string) string {
	return taste.Get(`origins.#(scale="` + scale + `").origin`).Str
}

func TestTaste(t *testing.T) {
	r := newFactsRig(t, tasteReviews)

	t.Run("it is typical without a note, and moves with one", func(t *testing.T) {
		typical, unoaked := r.taste(t, "2020"), r.taste(t, "2019")
		assert.Greater(t, typical.Get("oak").Num, 0.6, "a flawed bottle tells nothing")
		assert.Less(t, unoaked.Get("oak").Num, 0.2)
		assert.Equal(t, []string{"TYPICAL", "NOTES", "TYPICAL"}, []string{originOf(typical, "OAK"), originOf(unoaked, "OAK"), originOf(unoaked, "BODY")})
		assert.Equal(t, `[null,null,null,null,null,[],[]]`, r.taste(t, "Lot 7").Get("@values").Raw)
		assert.Equal(t, [][]any{{unoaked.Get("oak").Num}}, r.Cypher(`MATCH (w:Wine {vintage: 2019}) RETURN w.oak`, nil))
	})

	t.Run("its flavours are the notes', or else the usual ones", func(t *testing.T) {
		flavours := func(title string) []string { return apptest.Strings(r.taste(t, title), "flavours.#.name") }
		assert.Equal(t, []string{"lemon zest", "wet stone"}, flavours("2019"))
		assert.Equal(t, []string{"clove", "tar", "cherry"}, flavours("Barolo"))
		assert.Equal(t, []string{"apricot", "honey", "marmalade", "botrytis", "pineapple"}, flavours("Sauternes"))
	})

	t.Run("a facet ignores its own scale alone", func(t *testing.T) {
		facets := r.latest(t).Query(`{ wines(filter: {taste: {sweetness: {gte: 0.5}, oak: {gte: 0.2}}}) {
			facets { sweetness(excludeOwnFilter: true) { name count } body { name count filter } } } }`, nil).Get("wines.facets")
		assert.JSONEq(t, `[{"name": "dry", "count": 2}, {"name": "sweet", "count": 1}]`, facets.Get("sweetness").Raw)
		assert.JSONEq(t, `[{"name": "full", "count": 1, "filter": {"taste": {"body": {"gte": 0.65}}}}]`, facets.Get("body").Raw)
	})

	t.Run("MCP has it too", func(t *testing.T) {
		hits := callTool(t, r.Client, "search_wines", `{"filter": {"minTannin": 0.65}}`).Get("structuredContent.hits").Array()
		require.Len(t, hits, 1)
		shown := callTool(t, r.Client, "get_wine", `{"wineId": `+hits[0].Get("wine.id").Raw+`}`).Get("structuredContent.taste")
		assert.Equal(t, r.taste(t, "Barolo").Get("[tannin,flavours.#.name]").Raw, shown.Get("[tannin,flavours]").Raw)
		assert.Equal(t, `["TANNIN=NOTES"]`, shown.Get("origins").Raw)
	})

	t.Run("a curator overrules it, and takes that back", func(t *testing.T) {
		id, before := r.wineTitled(t, "Barolo"), r.taste(t, "Barolo").Raw
		update := func(taste string) apptest.Response {
			return r.latest(t).Post(fmt.Sprintf(`mutation { updateWine(id: %q, taste: %s) { curation { id } } }`, id, taste), nil)
		}
		assert.Equal(t, "taste.oak", update(`{oak: 1.5}`).Get("errors.0.extensions.field").Str)
		assert.Contains(t, update(`{oak: null}`).Get("errors.0.message").Str, "nothing to take back")
		assert.Contains(t, r.Run("", "curate", "wine", id, "--oak", "NaN").Stderr, "from 0 to 1")

		done := update(`{oak: 0}`).Get("data.updateWine.curation.id").Str
		assert.Equal(t, `[0,"CURATED"]`, r.taste(t, "Barolo").Get(`[oak,origins.#(scale="OAK").origin]`).Raw)
		r.MustRun("curate", "undo", done)
		assert.Equal(t, before, r.taste(t, "Barolo").Raw)

		r.MustRun("curate", "wine", id, "--body", "0.3")
		assert.Equal(t, "0.3", r.taste(t, "Barolo").Get("body").Raw)
		update(`{body: null}`)
		assert.Equal(t, before, r.taste(t, "Barolo").Raw)
	})

	t.Run("a shop's description counts once, however many sizes repeat it", func(t *testing.T) {
		feed := func(rows string) gjson.Result {
			r.MustRun("import", "--seller", "Corner Shop", apptest.File(t, "feed.csv", "sku,title,size,price,description\n"+rows))
			return r.taste(t, "Fictive")
		}
		const bottle, magnum = "1,Fictive Merlot 2020,750 ml,12,Soft tannins and plum.\n", "2,Fictive Merlot 2020,1.5 L,25,Soft tannins and plum.\n"
		one := feed(bottle)
		assert.Equal(t, "NOTES", originOf(one, "TANNIN"))
		assert.Equal(t, `["plum"]`, one.Get("flavours.#.name").Raw)
		assert.Equal(t, one.Raw, feed(bottle+magnum).Raw)
	})

	t.Run("a graph from before profiles gets them", func(t *testing.T) {
		want := contents(r.Graph, true)
		r.Cypher(`MATCH (n:Wine|Review|Offer) REMOVE n.impression, n.sweetness, n.body, n.tannin, n.acidity, n.oak, n.tasteOrigins, n.usualFlavours`, nil)
		r.Cypher(`MATCH (n:Setting) WHERE n.id IN ["setting_taggedWith", "setting_derivedWith"] SET n.value = "earlier"`, nil)
		r.Stop()
		r.Serve()
		assert.Equal(t, want, contents(r.Graph, true))
	})
}

func TestCriticsHabitsAreLearnedAtOnceOrByAJob(t *testing.T) {
	var rows strings.Builder
	for i := range 600 {
		critic, note := "Sample Always", "Tannic plum"
		if i%2 == 1 {
			critic, note = "Sample Seldom", map[bool]string{true: "Tannic plum", false: "Plum"}[i%20 == 1]
		}
		fmt.Fprintf(&rows, "Maker%d Merlot 2020,%s,%d,%s %d.\n", i, critic, 84+i%10, note, i)
	}
	file := apptest.File(t, "habits.csv", "title,taster,points,text\n"+rows.String())
	tannins := func(g *apptest.Graph) [][]any {
		return g.Cypher(`MATCH (t:Taster)-[:WROTE]->(r)-[:REVIEWS]->(w) WHERE r.text STARTS WITH "Tannic" RETURN DISTINCT w.tannin, t.name ORDER BY t.name`, nil)
	}

	var want [][]any
	t.Run("on a first start", func(t *testing.T) {
		g := apptest.NewGraph(t)
		s := g.Serve(file)
		want = tannins(g)
		require.Len(t, want, 2)
		assert.Less(t, want[0][0], want[1][0])
		isStale, err := s.Facts.AreStale(t.Context())
		require.NoError(t, err)
		assert.False(t, isStale, "each wine was written once")
	})
	t.Run("after a later import", func(t *testing.T) {
		g := apptest.NewGraph(t)
		_, err := g.Serve().Catalog.Import(t.Context(), catalog.File{Path: file})
		require.NoError(t, err)
		assert.Eventually(t, func() bool { return assert.ObjectsAreEqual(want, tannins(g)) }, time.Minute, 500*time.Millisecond)
	})
}
