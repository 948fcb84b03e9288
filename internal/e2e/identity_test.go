package e2e_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/winegraph/winegraph/internal/catalog"
	"github.com/winegraph/winegraph/internal/testkit/apptest"
	"github.com/winegraph/winegraph/kg/store"
)

const kaggleHeader = "country,province,region_2,region_1,winery,title,variety,taster_name,points,price,description\n"

const identityCases = kaggleHeader + `France,Bordeaux,,Graves,Château Essai,Château Essai 2015 (Graves),Bordeaux-style Red Blend,Sample A,90,30,Cassis and firm tannins.
France,Bordeaux,,Graves,Château Essai,Château Essai 2015 (Graves),Bordeaux-style White Blend,Sample A,88,25,Lemon and toasty oak.
France,Bordeaux,,Graves,Chateau Essai,CHATEAU ESSAI 2015 (Graves),Bordeaux-style Red Blend,Sample B,93,35,"Deep plum, no oak."
France,Bordeaux,,Graves,Château Essai,Château Essai 2015 (Graves),Bordeaux-style Red Blend,,90,,Cassis and firm tannins.
US,California,,Napa Valley,Twin Gate,Twin Gate 2016 Merlot (Napa Valley),Merlot,,87,,Soft cherry.
US,California,Napa,Napa Valley,Twin Gate,Twin Gate 2017 Merlot (Napa Valley),Merlot,Sample A,89,22,Ripe cherry.
Chile,Central Valley,,,Twin Gate,Twin Gate 2017 Shiraz (Central Valley),Shiraz,Sample A,85,9,Pepper and plum.
US,California,,Central Valley,Flat Acre,Flat Acre 2017 Syrah (Central Valley),Syrah,Sample A,84,8,Jammy blackberry.
,,,,Nowhere Press,Nowhere Press NV Cuvée 2000,,,82,,Apple and yeast.
US,California,,,Flat Acre,,Syrah,Sample A,84,8,
`

func TestImportResolvesIdentities(t *testing.T) {
	g := apptest.NewGraph(t)
	file := apptest.File(t, "cases.csv", identityCases)
	s := g.Serve(file)
	fingerprint := func() [][]any {
		return g.Cypher(`MATCH (h:Winegraph) RETURN h.version, h.format, COUNT { () }, COUNT { ()-->() }`, nil)
	}
	importFile := func(path string) gjson.Result {
		account := gjson.Parse(g.MustRun("import", "--json", path))
		_, err := s.Mirror.Latest(t.Context())
		require.NoError(t, err)
		return account
	}

	t.Run("every row is accounted for", func(t *testing.T) {
		assert.JSONEq(t, `{"rows":10,"added":8,"repeated":1,"rejected":1,"rejections":[{"line":11}]}`,
			s.Query(`{ imports { nodes { rows added repeated rejected rejections { line } } } }`, nil).Get("imports.nodes.0").Raw)
	})
	t.Run("a red and a white of one title are two wines, and spellings of it are one", func(t *testing.T) {
		assert.JSONEq(t, `[
			{"style":"RED","points":91.5,"price":32.5,"reviews":{"totalCount":2}},
			{"style":"WHITE","points":88,"price":25,"reviews":{"totalCount":1}}]`,
			s.Query(`{ wines(filter: {winery: "chateau essai"}) { nodes { style points price reviews { totalCount } } } }`, nil).Get("wines.nodes").Raw)
	})
	t.Run("namesakes in two countries stay apart, and one region at two depths is one", func(t *testing.T) {
		data := s.Query(`{
			wineries(filter: {name: "Twin Gate"}) { totalCount }
			valleys: regions(filter: {name: "Central Valley"}) { totalCount }
			chilean: wines(filter: {region: "Central Valley, Chile"}) { totalCount }
			napa: regions(filter: {name: "Napa Valley"}) { nodes { path { name } wines { totalCount } } }
			underNapa: wines(filter: {region: "Napa"}) { nodes { otherVintages { vintage } } }
			varieties(filter: {name: "shiraz"}) { nodes { name wines { totalCount } } } }`, nil)
		assert.JSONEq(t, `{"wineries":{"totalCount":2},"valleys":{"totalCount":2},"chilean":{"totalCount":1},
			"napa":{"nodes":[{"path":[{"name":"US"},{"name":"California"},{"name":"North Coast"},{"name":"Napa Valley"}],"wines":{"totalCount":2}}]},
			"underNapa":{"nodes":[{"otherVintages":[{"vintage":2016}]},{"otherVintages":[{"vintage":2017}]}]},
			"varieties":{"nodes":[{"name":"Syrah","wines":{"totalCount":2}}]}}`, data.Raw)
	})
	t.Run("unknown is null", func(t *testing.T) {
		assert.JSONEq(t, `[{"vintage":null,"price":null,"region":null,"alcohol":null,"reviews":{"nodes":[{"taster":null,"url":null}]}}]`,
			s.Query(`{ wines(filter: {nonVintage: true}) { nodes { vintage price region { id } alcohol reviews { nodes { taster { id } url } } } } }`, nil).
				Get("wines.nodes").Raw)
	})
	t.Run("no oak is no mention, and toasty oak is oak", func(t *testing.T) {
		data := s.Query(`{ oaky: reviews(filter: {descriptors: {all: "oak"}}) { nodes { points } } denied: reviews(filter: {lacks: "oak"}) { nodes { points } } }`, nil)
		assert.JSONEq(t, `{"oaky":{"nodes":[{"points":88}]},"denied":{"nodes":[{"points":93}]}}`, data.Raw)
	})
	t.Run("a second import changes nothing", func(t *testing.T) {
		before := fingerprint()
		assert.EqualValues(t, 9, importFile(file).Get("present").Int())
		assert.Equal(t, before, fingerprint())
	})
	t.Run("a repeat fills in what was unknown, and leaves what analysts added", func(t *testing.T) {
		g.Cypher(`MATCH (r:Review {text: 'Soft cherry.'}) SET r.note = 'mine' CREATE (r)-[:FLAGGED]->(:Mine)`, nil)
		importFile(apptest.File(t, "more.csv", kaggleHeader+"USA,California,,,Twin Gate,Twin Gate 2016 Merlot (Napa Valley),Merlot,Sample C,87,19,Soft  cherry\n"))
		assert.Equal(t, [][]any{{"mine", "Sample C", 19.0, int64(2), true}}, g.Cypher(`
			MATCH (t)-[:WROTE]->(r:Review {points: 87})-[:REVIEWS]->(w) RETURN r.note, t.name, w.price, size(r.imports), EXISTS { (r)-[:FLAGGED]->() }`, nil))
	})
	t.Run("an import undoes neither a deletion nor an edit", func(t *testing.T) {
		ids := apptest.Strings(s.Query(`{ reviews(orderBy: {field: POINTS}, first: 2) { nodes { id } } }`, nil), "reviews.nodes.#.id")
		s.Query(deleteReview, vars{"id": ids[0]})
		s.Query(updateReview, vars{"input": vars{"id": ids[1], "text": "Fresh blackberry."}})
		before := fingerprint()
		assert.EqualValues(t, 2, importFile(file).Get("retired").Int())
		assert.Equal(t, before, fingerprint())
		assert.Empty(t, g.Cypher(`MATCH (n) WHERE n.name = 'Nowhere Press' OR n.nonVintage RETURN n`, nil), "its wine and winery go with the last review")
	})
	t.Run("a deletion does not keep out another tasting of the wine", func(t *testing.T) {
		tasting := func(date string) string {
			return apptest.File(t, date+".csv", "title,description,date\nElm Row 2015 Gamay,Good.,"+date+"\n")
		}
		importFile(tasting("2020-01-05"))
		s.Query(deleteReview, vars{"id": g.Cypher(`MATCH (r:Review {text: 'Good.'}) RETURN r.id`, nil)[0][0]})
		assert.EqualValues(t, 1, importFile(tasting("2020-01-05")).Get("retired").Int())
		assert.EqualValues(t, 1, importFile(tasting("2022-03-09")).Get("added").Int())
	})
	t.Run("another wheel re-tags the graph", func(t *testing.T) {
		wheel := apptest.File(t, "wheel.txt", "CATEGORY_NAME\tSUBCATEGORY_NAME\tSPECIFIC_NAME\tNORMALIZED_NAME\nORCHARD\tSTONES\tPLUM\tDAMSON\n")
		g.MustRun("import", "--wheel", wheel, file)
		importFile(file)
		assert.JSONEq(t, `{"descriptors":{"nodes":[{"name":"damson","reviews":{"totalCount":2}}]},"analyze":{"mentions":[{"descriptor":{"name":"damson"}}]}}`,
			s.Query(`{ descriptors { nodes { name reviews { totalCount } } } analyze(text: "plums, oak") { mentions { descriptor { name } } } }`, nil).Raw)
	})
	t.Run("an interrupted import can be run again", func(t *testing.T) {
		var rows strings.Builder
		for i := range 5200 {
			fmt.Fprintf(&rows, "Spain,,,,Bulk,Bulk 2018 Lot %d,,,,,Plum.\n", i)
		}
		path := apptest.File(t, "bulk.csv", kaggleHeader+rows.String())
		ctx, interrupt := context.WithCancel(t.Context())
		account, err := s.Catalog.Import(ctx, catalog.File{Path: path, Progress: func(float64, int) { interrupt() }})
		require.Error(t, err)
		assert.Less(t, account.Added, 5200)
		assert.EqualValues(t, 5200-account.Added, importFile(path).Get("added").Int())
		assert.EqualValues(t, 5200, s.Query(`{ reviews(filter: {wine: {winery: "Bulk"}}) { totalCount } }`, nil).Get("reviews.totalCount").Int())
	})
}

func TestRefusesDatabasesThatAreNotOurs(t *testing.T) {
	g := apptest.NewGraph(t)
	g.Cypher(`CREATE (:Customer)`, nil)
	assert.Contains(t, g.Run("", "reindex").Stderr, "holds data that winegraph did not write")
	assert.Equal(t, [][]any{{int64(1)}}, g.Cypher(`MATCH (n) RETURN count(n)`, nil))

	g.Cypher(`CREATE (:Winegraph {id: 'head', format: 99})`, nil)
	assert.Contains(t, g.Run("", "reindex").Stderr, "upgrade winegraph")
}

func TestAPasswordInTheURIIsNotRepeated(t *testing.T) {
	_, err := store.Open(t.Context(), store.Config{URI: "bolt://neo4j:hunter2@127.0.0.1:1 x"})
	require.ErrorContains(t, err, "not in the URI")
	assert.NotContains(t, err.Error(), "hunter2")
}

func TestAnAddSentAgainAfterAnEditAddsNothing(t *testing.T) {
	s := apptest.NewGraph(t).Serve()
	add := func() gjson.Result {
		return s.Query(`mutation { addReview(input: {wine: {title: "Estate Red 2020"}, text: "Plum and clove.", points: 88}) { added review { id points } } }`, nil).
			Get("addReview")
	}
	id := add().Get("review.id").Str
	for _, edit := range []vars{{"id": id, "points": 92}, {"id": id, "text": "Lemon."}, {"id": id, "wine": vars{"title": "Estate White 2020"}}} {
		s.Query(updateReview, vars{"input": edit})
		assert.JSONEq(t, `{"added": false, "review": {"id": "`+id+`", "points": 92}}`, add().Raw, edit)
	}
	s.Query(`mutation($id: ID!) { deleteReview(id: $id) { id } }`, vars{"id": id})
	assert.True(t, add().Get("added").Bool(), "a deleted review can be added again")
}
