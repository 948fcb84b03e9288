package e2e_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/winegraph/winegraph/internal/testkit/apptest"
	"github.com/winegraph/winegraph/internal/testkit/shared"
)

const curationHeader = "title,winery,variety,country,region_1,taster_name,publication,points,description\n"

// Each review has points of its own, by which the tests find it. The notes are short, so that a
// repeat is only recognised if its row agrees with its wine.
const curationReviews = curationHeader + `Twin Gate 2016 Merlot,Twin Gate,Merlot,US,Oakville,Sample A,Cork Weekly,80,Plum and cedar.
Twyn Gait Estate Bottled Red Wine 2015,Twyn Gait,Syrah,US,Paso Robles,Sample Ay,Cork Wkly,81,Pepper.
Twyn Gait 2017 Zinfandel,Twyn Gait,Zinfandel,US,Paso Robles,Sample A,,82,Jam.
Twin Gate 2017 Carmenère,Twin Gate,Carmenère,Chile,Maipo Valley,Sample B,,83,Mint.
Château Quarterpenny 2015 Pauillac,Château Quarterpenny,,France,Pauillac,Sample A,,84,Cassis and graphite.
Château Quarterpenny 2015 Pauillac,Château Quarterpenny,,France,Pauillac,Sample B,,85,"Rose, no oak."
Quarterpenny 2016 Pauillac,Quarterpenny,,France,Pauillac,Sample B,,86,Tobacco.
Flat Acre 2018 Old Block,Flat Acre,Imaginary Noir,US,Nowhere Ridge,Sample C,,87,Bramble.
Flat Acre 2018 Syrah,Flat Acre,Syrah,US,Paso Robles,Sample C,,88,Bacon.
Flat Acre 2018 Shiraz Lot 9,Flat Acre,Syrah,US,Paso Robles,Sample C,,89,Olive.
`

type curationRig struct {
	factsRig
	file string
}

func newCurationRig(t *testing.T) *curationRig {
	g, file := apptest.NewGraph(t), apptest.File(t, "reviews.csv", curationReviews)
	return &curationRig{factsRig{g, g.Serve(file)}, file}
}

// id follows a pattern from the review r that has some points to a node n.
func (r *curationRig) id(points int, pattern string) string {
	return r.Cypher(`MATCH (r:Review {points: $points}) MATCH `+pattern+` RETURN n.id`, vars{"points": points})[0][0].(string)
}

func (r *curationRig) review(points int) string { return r.id(points, `(n) WHERE n = r`) }
func (r *curationRig) wine(points int) string   { return r.id(points, `(r)-[:REVIEWS]->(n)`) }
func (r *curationRig) taster(points int) string { return r.id(points, `(r)<-[:WROTE]-(n)`) }
func (r *curationRig) ofWine(points int, edge string) string {
	return r.id(points, `(r)-[:REVIEWS]->()-[:`+edge+`]->(n)`)
}
func (r *curationRig) winery(points int) string { return r.ofWine(points, "MADE_BY") }

// content is the graph of wines, but for some properties and edges.
func (r *curationRig) content(ignored ...string) (lines []string) {
	for _, row := range r.Cypher(`MATCH (n:Wine|Cuvee|Winery|Region|Variety|Review|Taster|Publication)
		UNWIND [key IN keys(n) | [key, n[key]]] + [(n)-[e]->(m) | [type(e), m.id]] AS part
		WITH n, part WHERE NOT part[0] IN $ignored RETURN n.id, part`, vars{"ignored": append([]string{}, ignored...)}) {
		lines = append(lines, fmt.Sprint(row))
	}
	return lines
}

// curate sends a mutation whose payload has a curation and a node, and returns their IDs.
func (r *curationRig) curate(t *testing.T, format string, args ...any) (curation, node string) {
	t.Helper()
	done := r.latest(t).Query(fmt.Sprintf(`mutation { done: `+format+` { curation { id } node { id } } }`, args...), nil).Get("done")
	return done.Get("curation.id").Str, done.Get("node.id").Str
}

func (r *curationRig) undo(t *testing.T, curation string) {
	t.Helper()
	r.curate(t, `undoCuration(id: %q)`, curation)
}

// refusal is the code and message of a mutation that must fail, and change nothing.
func (r *curationRig) refusal(t *testing.T, format string, args ...any) string {
	t.Helper()
	before := r.content()
	response := r.latest(t).Post(fmt.Sprintf(`mutation { `+format+` { curation { id } } }`, args...), nil)
	assert.ElementsMatch(t, before, r.content())
	return response.Code() + ": " + response.Get("errors.0.message").Str
}

// bring imports more rows, and returns a function that takes them back.
func (r *curationRig) bring(t *testing.T, rows ...string) (undo func()) {
	t.Helper()
	account := gjson.Parse(r.MustRun("import", "--json", apptest.File(t, "more.csv", curationHeader+strings.Join(rows, "\n")+"\n")))
	require.EqualValues(t, len(rows), account.Get("added").Int(), account.Raw)
	return func() { r.MustRun("imports", "undo", account.Get("id").Str) }
}

func (r *curationRig) added(t *testing.T) int64 {
	t.Helper()
	reviews := func() int64 { return r.Cypher(`MATCH (n:Review) RETURN count(n)`, nil)[0][0].(int64) }
	before := reviews()
	r.MustRun("import", r.file)
	return reviews() - before
}

// example sends an operation of api-additions.graphql as it is written, if that file is there.
func (r *curationRig) example(t *testing.T, name string, variables vars) gjson.Result {
	text, err := os.ReadFile(shared.Path(t, "api-additions.graphql"))
	require.NoError(t, err)
	_, operation, _ := strings.Cut(string(text), "mutation "+name+"(")
	operation, _, _ = strings.Cut(operation, "\n}")
	return r.latest(t).Query("mutation "+name+"("+operation+"\n}", variables)
}

func TestCurationsOutlastImportsAndABackupAndAreUndone(t *testing.T) {
	r := newCurationRig(t)
	original := r.content("formerIds")
	former := map[string]string{"wine": r.wine(81), "winery": r.winery(82), "taster": r.taster(81)}
	require.Equal(t, r.winery(84), r.winery(86))
	curate := func(args ...string) { r.MustRun(append([]string{"curate"}, args...)...) }

	curate("merge", r.wine(80), r.wine(81))
	curate("merge", r.winery(80), r.winery(82), r.winery(83))
	curate("merge", r.taster(80), r.taster(81))
	curate("merge", r.id(80, `(r)-[:PUBLISHED_IN]->(n)`), r.id(81, `(r)-[:PUBLISHED_IN]->(n)`))
	curate("split", r.wine(84), r.review(85))
	curate("split", r.winery(84), "--spelling", "quarterpenny")
	curate("differ", r.wine(88), r.wine(89))
	curate("wine", r.wine(87), "--title", "Flat Acre Oldest Block 2019", "--vintage", "2019", "--varieties", "Petite Sirah", "--alcohol", "14.5")
	curate("rename", r.winery(87), "Level Field")
	curate("rename", r.ofWine(88, "FROM_REGION"), "The Pass")
	curate("rename", r.ofWine(88, "OF_VARIETY"), "Dark One")
	curate("rename", r.taster(87), "Sample Sea")
	curate("descriptors", r.review(85), "--add", "violets", "--remove", "rose,oak")

	check := func(t *testing.T) {
		assert.Equal(t, "Twin Gate | Merlot | US/California/North Coast/Napa Valley/Oakville", strings.Split(r.facts(t, "Twin Gate 2016 Merlot"), " | WINERY")[0])
		assert.Equal(t, []string{r.wine(80), r.winery(80), r.winery(80), r.taster(80)}, []string{r.wine(81), r.winery(82), r.winery(83), r.taster(81)})
		assert.NotEqual(t, r.wine(84), r.wine(85))
		assert.NotEqual(t, r.winery(84), r.winery(86))
		assert.Regexp(t, `^Level Field \| Petite Sirah .* VINTAGE=CURATED VARIETIES=CURATED`, r.facts(t, "Flat Acre Oldest Block 2019"))
		assert.Regexp(t, `^Level Field \| Dark One \| .*/The Pass `, r.facts(t, "Flat Acre 2018 Syrah"))
		client := r.latest(t)
		for count, filters := range map[int][]vars{
			1: {{"id": former["wine"]}, {"descriptors": vars{"all": "violet"}}},
			2: {{"variety": "Syrah"}, {"variety": "Dark One"}},
			3: {{"winery": "Twyn Gait"}, {"winery": former["winery"]}, {"winery": "Flat Acre"}, {"winery": "Level Field"}, {"taster": "Sample C"},
				{"taster": "Sample Sea"}, {"taster": former["taster"]}, {"region": "Paso Robles"}, {"region": "The Pass"}},
		} {
			for _, filter := range filters {
				assert.EqualValues(t, count, countWines(client, filter), filter)
			}
		}
		assert.JSONEq(t, fmt.Sprintf(`{"descriptors": [{"name": "violet"}], "lacks": [], "mentions": [], "wine": {"differsFrom": [{"id": %q}]}}`, r.wine(84)),
			client.Query(`query($id: ID!) { node(id: $id) { ... on Review { descriptors { name } lacks { name } mentions { start } wine { differsFrom { id } } } } }`,
				vars{"id": r.review(85)}).Get("node").Raw)
	}
	t.Run("each takes effect", check)
	curated := r.content()

	t.Run("the file is imported again", func(t *testing.T) {
		assert.Zero(t, r.added(t))
		assert.ElementsMatch(t, curated, r.content())
	})
	t.Run("later rows follow them, by the old names and the new", func(t *testing.T) {
		undo := r.bring(t,
			"Twyn Gait Estate Bottled Red Wine 2015,Twyn Gait,Syrah,US,Paso Robles,Sample Ay,Cork Wkly,70,Tar.",
			"Twin Gate 2019 Malbec,Twin Gate,Malbec,Chile,Maipo Valley,,,71,Ink.",
			"Quarterpenny 2017 Pauillac,Quarterpenny,,France,Pauillac,,,72,Smoke.",
			"Flat Acre 2018 Old Block,Flat Acre,Imaginary Noir,US,Nowhere Ridge,Sample C,,73,Fig.",
			"Level Field 2020 Lot 1,Level Field,Dark One,US,The Pass,Sample Sea,,74,Soot.")
		assert.Equal(t,
			[]string{r.wine(80), r.taster(80), r.winery(80), r.winery(86), r.wine(87), r.taster(87), r.winery(87), r.taster(87), r.ofWine(88, "FROM_REGION"), r.ofWine(88, "OF_VARIETY")},
			[]string{r.wine(70), r.taster(70), r.winery(71), r.winery(72), r.wine(73), r.taster(73), r.winery(74), r.taster(74), r.ofWine(74, "FROM_REGION"), r.ofWine(74, "OF_VARIETY")})
		undo()
		assert.ElementsMatch(t, curated, r.content())
	})
	t.Run("the graph is tagged and derived again", func(t *testing.T) {
		r.MustRun("gazetteer", apptest.File(t, "mine.txt", "Napa Valley\n  Hazy Gulch\n"))
		r.MustRun("gazetteer", "--remove")
		r.MustRun("import", "--wheel", apptest.File(t, "wheel.txt", "CATEGORY_NAME\tSUBCATEGORY_NAME\tSPECIFIC_NAME\tNORMALIZED_NAME\nFLORAL\tRED\tROSE\tROSE\n"), r.file)
		assert.Equal(t, []string{"violet"}, column(r.Cypher(`MATCH (:Review {points: 85})-[:MENTIONS]->(d) RETURN d.name`, nil)))
		r.MustRun("import", "--wheel", "default", r.file)
		assert.ElementsMatch(t, r.content("aliases"), slices.DeleteFunc(slices.Clone(curated), func(line string) bool { return strings.Contains(line, "[aliases ") }))
		check(t)
	})
	t.Run("a backup is restored", func(t *testing.T) {
		file := filepath.Join(t.TempDir(), "wine.zip")
		r.Stop()
		r.MustRun("backup", file)
		r.Cypher(`MATCH (n) DETACH DELETE n`, nil)
		r.MustRun("restore", file)
	})
	r.Server = r.Serve()
	t.Run("each is in the backup", check)

	t.Run("each is listed, and undone", func(t *testing.T) {
		first := r.Run("", "curate", "list", "--first", "10")
		assert.Contains(t, first.Stdout, `Renamed the winery "Flat Acre" to "Level Field"`)
		_, cursor, _ := strings.Cut(strings.TrimSpace(first.Stderr), "--after ")
		assert.Equal(t, 3, strings.Count(r.MustRun("curate", "list", "--json", "--after", cursor), `"action":"MERGE"`))

		const list = `{ curations { nodes { id by undoneBy } } }`
		ids := apptest.Strings(r.latest(t).Query(list, nil), "curations.nodes.#.id")
		require.Len(t, ids, 13)
		for _, id := range ids {
			r.undo(t, id)
		}
		assert.ElementsMatch(t, original, r.content("formerIds"))
		for _, entry := range r.latest(t).Query(list, nil).Get("curations.nodes").Array() {
			assert.NotEmpty(t, entry.Get("by").Str)
			assert.Equal(t, "admin", entry.Get("undoneBy").Str)
		}
		assert.Zero(t, r.added(t))
		assert.ElementsMatch(t, original, r.content("formerIds"))
	})
}

func TestCurating(t *testing.T) {
	r := newCurationRig(t)
	original, merlot, syrah := r.content(), r.wine(80), r.wine(81)
	run := func(name string, test func(t *testing.T)) {
		t.Run(name, test)
		require.ElementsMatch(t, original, r.content(), "%s: all is undone", name)
	}
	latestCuration := func(t *testing.T) string {
		return r.latest(t).Query(`{ curations(first: 1) { nodes { id } } }`, nil).Get("curations.nodes.0.id").Str
	}

	run("the operations that clients are written against", func(t *testing.T) {
		assert.Equal(t, merlot, r.example(t, "Merge", vars{"keep": merlot, "others": []string{syrah}}).Get("merge.node.id").Str)
		merge := latestCuration(t)
		assert.Equal(t, merlot, r.example(t, "UpdateWine", vars{"id": syrah, "wine": vars{"style": "ROSE"}}).Get("updateWine.wine.id").Str)
		r.undo(t, latestCuration(t))
		r.undo(t, merge)
	})
	run("a split gives back what a merge took, however it is named", func(t *testing.T) {
		misspelled, chilean := r.winery(82), r.winery(83)
		for _, c := range []struct{ keep, other, split string }{
			{merlot, syrah, fmt.Sprintf(`id: %q`, syrah)},
			{merlot, syrah, fmt.Sprintf(`id: %q, reviews: [%q]`, merlot, r.review(81))},
			{r.winery(80), misspelled, fmt.Sprintf(`id: %q, spelling: "Twyn Gait"`, r.winery(80))},
			{r.winery(80), chilean, fmt.Sprintf(`id: %q`, chilean)},
		} {
			before := r.content("DIFFERS_FROM")
			merge, _ := r.curate(t, `merge(keep: %q, others: [%q])`, c.keep, c.other)
			split, part := r.curate(t, `split(%s)`, c.split)
			assert.Equal(t, c.other, part)
			assert.ElementsMatch(t, before, r.content("DIFFERS_FROM"))
			assert.Len(t, r.Cypher(`MATCH (a)-[:DIFFERS_FROM]->(b) RETURN a`, nil), 2)
			assert.Contains(t, r.refusal(t, `undoCuration(id: %q)`, merge), "first undo "+split)
			r.undo(t, split)
			r.undo(t, merge)
			assert.Contains(t, r.refusal(t, `undoCuration(id: %q)`, merge), "undone already")
		}
	})
	run("reviews that came after a merge go back with their titles", func(t *testing.T) {
		merge, _ := r.curate(t, `merge(keep: %q, others: [%q])`, merlot, syrah)
		undo := r.bring(t, "Twyn Gait Estate Bottled Red Wine 2015,Twyn Gait,Syrah,US,,,,70,Tar.", "Twin Gate 2016 Merlot,,,,,,,71,Fig.")
		r.undo(t, merge)
		assert.Equal(t, []string{syrah, merlot}, []string{r.wine(70), r.wine(71)})
		undo()
	})
	run("a wine's facts are set and taken back", func(t *testing.T) {
		const title = "Château Quarterpenny 2015 Pauillac"
		id, before := r.wine(84), r.facts(t, title)
		update := func(input string) {
			r.latest(t).Query(fmt.Sprintf(`mutation { updateWine(id: %q, wine: {%s}) { wine { id } } }`, id, input), nil)
		}
		update(`country: "France"`)
		assert.Regexp(t, `/Pauillac .*COUNTRY=CURATED REGION=STATED`, r.facts(t, title))
		update(`regions: ["Maipo Valley"]`)
		assert.Regexp(t, `\| Chile/.*Maipo Valley \|`, r.facts(t, title))
		update(`regions: ["Margaux"], style: WHITE, winery: "Flat Pebble", nonVintage: true, sku: "A1"`)
		assert.Regexp(t, `^Flat Pebble .*/Margaux \| WINERY=CURATED .*VINTAGE=CURATED .*REGION=CURATED STYLE=CURATED`, r.facts(t, title))
		added := r.latest(t).Query(addReview, vars{"input": vars{"wine": vars{"id": id}, "text": "Lemon."}}).Get("addReview.review.id").Str
		assert.Equal(t, []string{"false"}, column(r.Cypher(`MATCH (r:Review {id: $id}) RETURN r.stated CONTAINS 'Margaux'`, vars{"id": added})))
		update(`regions: null, style: null, winery: null, vintage: null, sku: null`)
		assert.Equal(t, before, r.facts(t, title))
		r.latest(t).Query(deleteReview, vars{"id": added})
	})
	run("what cannot apply is refused", func(t *testing.T) {
		for input, want := range map[string]string{
			``: "give a fact", `id: "x"`: "cannot be curated", `title: "?!"`: "give title a value", `varieties: []`: "give varieties a value",
			`vintage: 1200`: "not a vintage", `alcohol: 90`: "from 0 to 25", `style: null`: "nothing to take back", `nonVintage: false`: "a value",
			`country: "Chile", regions: ["Pauillac"]`: "is in France",
		} {
			assert.Regexp(t, "^INVALID: .*"+want, r.refusal(t, `updateWine(id: %q, wine: {%s})`, merlot, input), input)
		}
		for want, mutation := range map[string]string{
			"NOT_FOUND":                      fmt.Sprintf(`merge(keep: %q, others: ["wine_0"])`, merlot),
			"name another wine":              fmt.Sprintf(`merge(keep: %q, others: [%[1]q])`, merlot),
			"is a wine, and":                 fmt.Sprintf(`merge(keep: %q, others: [%q])`, merlot, r.winery(80)),
			"is no review or offer of":       fmt.Sprintf(`split(id: %q, reviews: [%q])`, merlot, r.review(81)),
			"with no review":                 fmt.Sprintf(`split(id: %q, reviews: [%q])`, merlot, r.review(80)),
			"say what to take out":           fmt.Sprintf(`split(id: %q)`, merlot),
			"has no other spelling":          fmt.Sprintf(`split(id: %q, spelling: "Twin Gate")`, r.winery(80)),
			"at least two":                   `markDifferent(ids: [])`,
			"if the two are one, merge them": fmt.Sprintf(`renameTerm(id: %q, name: "Twyn Gait")`, r.winery(80)),
			"is a name of taster":            fmt.Sprintf(`renameTerm(id: %q, name: "sample b")`, r.taster(80)),
			"as another variety":             fmt.Sprintf(`renameTerm(id: %q, name: "Gamay")`, r.ofWine(80, "OF_VARIETY")),
			"as another region":              fmt.Sprintf(`renameTerm(id: %q, name: "Lodi")`, r.ofWine(80, "FROM_REGION")),
			"named by the wheel":             fmt.Sprintf(`renameTerm(id: %q, name: "x")`, r.id(81, `(r)-[:MENTIONS]->(n)`)),
			"neither the wheel":              fmt.Sprintf(`updateDescriptors(review: %q, add: ["qwzx"])`, r.review(80)),
			"does not have":                  fmt.Sprintf(`updateDescriptors(review: %q, remove: ["lemon"])`, r.review(80)),
		} {
			assert.Contains(t, r.refusal(t, "%s", mutation), want)
		}
	})
	run("a key makes a mutation safe to send again", func(t *testing.T) {
		first, _ := r.curate(t, `merge(keep: %q, others: [%q], idempotencyKey: "k")`, merlot, syrah)
		again, _ := r.curate(t, `merge(keep: %q, others: [%q], idempotencyKey: "k")`, merlot, syrah)
		assert.Equal(t, first, again)
		r.undo(t, first)
	})
	run("a name that fits two wineries that differ joins neither", func(t *testing.T) {
		split, part := r.curate(t, `split(id: %q, spelling: "Quarterpenny")`, r.winery(84))
		undo := r.bring(t, "Quarterpenny Winery 2019,Quarterpenny Winery,,France,Pauillac,,,70,Tar.")
		assert.NotContains(t, []string{part, r.winery(84)}, r.winery(70))
		undo()
		r.undo(t, split)
		r.Cypher(`MATCH (n:Winery) WHERE n.formerIds = [$part] REMOVE n.formerIds`, vars{"part": part})
	})

	t.Run("a former ID leads to the wine that was kept, and images go back with their wine", func(t *testing.T) {
		prompt := r.latest(t).Query(`mutation($id: ID) { generateImage(input: {wine: $id}, backend: "poster") { prompt { id } } }`, vars{"id": syrah}).
			Get("generateImage.prompt.id").Str
		depicted := func() []string { return column(r.Cypher(`MATCH (:Image)-[:DEPICTS]->(w) RETURN w.id`, nil)) }
		require.Eventually(t, func() bool { return len(depicted()) == 1 }, time.Minute, 50*time.Millisecond)
		merge, _ := r.curate(t, `merge(keep: %q, others: [%q])`, merlot, syrah)
		for _, id := range []string{syrah, merlot} {
			data := r.latest(t).Query(`query($id: ID!) {
				node(id: $id) { id ... on Wine { images { wine { id } } similar { score } } }
				prompts(wine: $id) { nodes { id wine { id } } } images(wine: $id) { nodes { wine { id } } }
				composePrompts(input: {wine: $id}) { wine { id } } recommend(liked: [$id]) { score }
				curations(node: $id, first: 1) { nodes { id } } }`, vars{"id": id})
			for _, path := range []string{"node", "node.images.0.wine", "prompts.nodes.0.wine", "images.nodes.0.wine", "composePrompts.0.wine"} {
				assert.Equal(t, merlot, data.Get(path+".id").Str, path)
			}
			assert.Equal(t, []string{prompt, merge}, []string{data.Get("prompts.nodes.0.id").Str, data.Get("curations.nodes.0.id").Str})
		}
		assert.Equal(t, merlot, r.latest(t).Query(addReview, vars{"input": vars{"wine": vars{"id": syrah}, "text": "Lemon."}}).Get("addReview.review.wine.id").Str)
		r.undo(t, merge)
		assert.Equal(t, []string{syrah}, depicted())
	})
	t.Run("an edit of a review leaves what curators did to it", func(t *testing.T) {
		review, taster := r.review(85), r.taster(85)
		r.curate(t, `updateDescriptors(review: %q, add: ["violet"], remove: ["rose"])`, review)
		r.curate(t, `renameTerm(id: %q, name: "Sample Bee")`, taster)
		_, wine := r.curate(t, `split(id: %q, reviews: [%q])`, r.wine(85), review)
		r.latest(t).Query(updateReview, vars{"input": vars{"id": review, "text": "Rose and tar."}})
		assert.Equal(t, []string{"tar", "violet"}, column(r.Cypher(`MATCH (:Review {points: 85})-[:MENTIONS]->(d) RETURN d.name ORDER BY d.name`, nil)))
		assert.Equal(t, []string{wine, taster}, []string{r.wine(85), r.taster(85)})
	})
	t.Run("a deleted review stays out under a merged taster's name, and stands in the way of an undo", func(t *testing.T) {
		merge, _ := r.curate(t, `merge(keep: %q, others: [%q])`, r.wine(88), r.wine(89))
		r.latest(t).Query(deleteReview, vars{"id": r.review(89)})
		assert.Regexp(t, `^CONFLICT: .*Lot 9" with no review`, r.refusal(t, `undoCuration(id: %q)`, merge))

		merge, _ = r.curate(t, `merge(keep: %q, others: [%q])`, r.taster(80), r.taster(87))
		assert.Zero(t, r.added(t))
		r.bring(t, "Flat Acre 2021 Gamay,,,,,Sample C,,70,Candy.")
		assert.Contains(t, r.refusal(t, `undoCuration(id: %q)`, merge), "has gained reviews")
	})
	t.Run("a mark does not keep a wine whose last review is deleted", func(t *testing.T) {
		gone, other := r.wine(82), r.wine(83)
		r.curate(t, `markDifferent(ids: [%q, %q])`, gone, other)
		r.latest(t).Query(deleteReview, vars{"id": r.review(82)})
		assert.JSONEq(t, `[null, {"differsFrom": []}]`,
			r.latest(t).Query(`query($ids: [ID!]!) { nodes(ids: $ids) { ... on Wine { differsFrom { id } } } }`, vars{"ids": []string{gone, other}}).Get("nodes").Raw)
	})
}

func TestTheMigrationsJoinsAreListedAndUndone(t *testing.T) {
	g := apptest.NewGraph(t)
	g.MustRun("import", apptest.File(t, "reviews.csv", curationReviews))
	// Format 1 knew a wine only by its title, and a winery by its name.
	g.Cypher(`MATCH (h:Winegraph), (:Review {points: 84})-[:REVIEWS]->()-[:FROM_REGION]->(region), (france:Region {name: 'France'}) SET h.format = 1
		CREATE (winery:Winery {id: 'winery_old', name: 'Quarterpenny Winery'})-[:BASED_IN]->(france)
		FOREACH (row IN [[70, 'Quarterpenny Pauillac 2015'], [71, '2015 Quarterpenny (Pauillac)']] |
			CREATE (:Review {id: 'review_old' + row[0], text: 'Tar.', points: row[0], fingerprint: 'old'})-[:REVIEWS]->
				(wine:Wine {id: 'wine_old' + row[0], title: row[1], vintage: 2015})-[:MADE_BY]->(winery), (wine)-[:FROM_REGION]->(region))`, nil)

	listed := g.Run("", "curate", "list", "--by", "migration", "--json")
	assert.Regexp(t, "curate list --by migration.* wines=2 wineries=1", listed.Stderr)
	r := &curationRig{factsRig: factsRig{g, g.Serve()}}
	assert.Equal(t, []string{r.wine(84), r.wine(84), r.winery(84)},
		apptest.Strings(r.latest(t).Query(`{ nodes(ids: ["wine_old70", "wine_old71", "winery_old"]) { id } }`, nil), "nodes.#.id"))

	for line := range strings.Lines(listed.Stdout) {
		g.MustRun("curate", "undo", gjson.Get(line, "id").Str)
	}
	assert.Equal(t, []string{"wine_old70", "wine_old71", "winery_old"}, []string{r.wine(70), r.wine(71), r.winery(70)})
}

// With no country, the winery is not joined for its own sake.
func TestAWineryThatTheMigrationEmptiesKeepsItsID(t *testing.T) {
	g := apptest.NewGraph(t)
	g.MustRun("import", apptest.File(t, "reviews.csv", curationReviews))
	g.Cypher(`MATCH (h:Winegraph), (:Review {points: 84})-[:REVIEWS]->()-[:FROM_REGION]->(region) SET h.format = 1
		CREATE (:Review {id: 'review_old', text: 'Tar.', points: 70, fingerprint: 'old'})-[:REVIEWS]->
			(wine:Wine {id: 'wine_old', title: '2015 Quarterpenny (Pauillac)', vintage: 2015})-[:MADE_BY]->(:Winery {id: 'winery_old', name: 'Quarterpenny Winery'}),
			(wine)-[:FROM_REGION]->(region)`, nil)
	r := &curationRig{factsRig: factsRig{g, g.Serve()}}
	assert.Equal(t, []string{r.wine(84), r.winery(84)}, apptest.Strings(r.latest(t).Query(`{ nodes(ids: ["wine_old", "winery_old"]) { id } }`, nil), "nodes.#.id"))
}
