package e2e_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/internal/testkit/apptest"
)

// factsRig tells what a server shows of wines, once it has every write.
type factsRig struct {
	*apptest.Graph
	*apptest.Server
}

func newFactsRig(t *testing.T, reviews string) factsRig {
	g := apptest.NewGraph(t)
	return factsRig{g, g.Serve(apptest.File(t, "reviews.csv", reviews))}
}

func (r factsRig) latest(t *testing.T) apptest.Client {
	t.Helper()
	_, err := r.Mirror.Latest(t.Context())
	require.NoError(t, err)
	client := r.Client
	client.T = t
	return client
}

// facts spells a wine as "winery | grapes | path | origins".
func (r factsRig) facts(t *testing.T, title string) string {
	t.Helper()
	ids := column(r.Cypher(`MATCH (w:Wine {title: $title}) RETURN w.id`, vars{"title": title}))
	require.Len(t, ids, 1, title)
	wine := r.latest(t).Query(`query Facts($id: ID!) { node(id: $id) { ... on Wine {
		id winery { name } varieties { name } region { path { name } } origins { field origin } } } }`, vars{"id": ids[0]}).Get("node")
	var origins []string
	for _, each := range wine.Get("origins").Array() {
		origins = append(origins, each.Get("field").Str+"="+each.Get("origin").Str)
	}
	return strings.Join([]string{
		wine.Get("winery.name").Str, strings.Join(apptest.Strings(wine, "varieties.#.name"), ", "),
		strings.Join(apptest.Strings(wine, "region.path.#.name"), "/"), strings.Join(origins, " "),
	}, " | ")
}

const factsReviews = `title,winery,variety,country,province,region_2,region_1,vintage,points,description
Twin Gate 2016 Merlot,Twin Gate,Merlot,US,California,,Oakville,2016,90,Plum and cedar.
Twin Gate 2018 Cabernet Sauvignon Napa Valley,,,,,,,,92,Cassis.
Cascina Finta Barolo 2016,,,,,,,,93,Tar and roses.
Château Essai 2015 Pauillac,Château Essai,,France,Bordeaux,,,,94,Graphite.
Casa Finta 2021 Grillo,Casa Finta,Grillo,Italy,Sunny Isles,,Etna,,87,Lemon.
Flat Acre 2018 Old Block,Flat Acre,Imaginary Noir,US,California,,Nowhere Ridge,,84,Jam.
Flat Acre 2019 Hazy Gulch,Flat Acre,,US,California,,,,85,Bramble.
`

func TestFacts(t *testing.T) {
	r := newFactsRig(t, factsReviews)
	const napa = "US/California/North Coast/Napa Valley"
	const unlisted = "Flat Acre | Imaginary Noir | US/California/Nowhere Ridge | WINERY=STATED DESIGNATION=TITLE VINTAGE=TITLE VARIETIES=STATED COUNTRY=STATED REGION=STATED"

	t.Run("each fact tells its origin", func(t *testing.T) {
		for title, want := range map[string]string{
			"Twin Gate 2016 Merlot": "Twin Gate | Merlot | " + napa + "/Oakville | " +
				"WINERY=STATED VINTAGE=STATED VARIETIES=STATED COUNTRY=STATED REGION=STATED STYLE=TITLE",
			"Twin Gate 2018 Cabernet Sauvignon Napa Valley": "Twin Gate | Cabernet Sauvignon | " + napa + " | " +
				"WINERY=TITLE VINTAGE=TITLE VARIETIES=TITLE COUNTRY=TITLE REGION=TITLE STYLE=TITLE",
			"Cascina Finta Barolo 2016": "Cascina Finta | Nebbiolo | Italy/Piedmont/Langhe/Barolo | " +
				"WINERY=TITLE VINTAGE=TITLE VARIETIES=APPELLATION COUNTRY=TITLE REGION=TITLE STYLE=APPELLATION",
			"Château Essai 2015 Pauillac": "Château Essai | Bordeaux-style Red Blend | France/Bordeaux/Médoc/Haut-Médoc/Pauillac | " +
				"WINERY=STATED VINTAGE=TITLE VARIETIES=APPELLATION COUNTRY=STATED REGION=TITLE STYLE=APPELLATION",
		} {
			assert.Equal(t, want, r.facts(t, title))
		}
		assert.EqualValues(t, 2, countWines(r.latest(t), vars{"region": "Napa"}))
		assert.EqualValues(t, 1, countWines(r.latest(t), vars{"region": "Napa", "stated": "REGION"}))
	})

	t.Run("a source's own grouping is a filter, and no step of the path", func(t *testing.T) {
		assert.Contains(t, r.facts(t, "Casa Finta 2021 Grillo"), "| Italy/Sicily/Etna |")
		assert.JSONEq(t, `[{"inGazetteer": false, "parent": {"name": "Italy"}, "children": [{"name": "Etna"}]}]`,
			r.latest(t).Query(`{ regions(filter: {name: "Sunny Isles"}) { nodes { inGazetteer parent { name } children { name } } } }`, nil).Get("regions.nodes").Raw)
		assert.EqualValues(t, 1, countWines(r.latest(t), vars{"region": "Sunny Isles"}))
	})

	t.Run("an unknown place and grape are kept as their row had them", func(t *testing.T) {
		assert.Equal(t, unlisted, r.facts(t, "Flat Acre 2018 Old Block"))
		assert.EqualValues(t, 1, countWines(r.latest(t), vars{"region": "nowhere ridge", "variety": "imaginary noir"}))
	})

	t.Run("an export's import gives the same wines with the same origins", func(t *testing.T) {
		wines := func() [][]any {
			return r.Cypher(`MATCH (n:Wine|Winery|Region|Variety)
				RETURN properties(n), COLLECT { MATCH (n)-[e]->(m) RETURN type(e) + m.id AS edge ORDER BY edge } ORDER BY n.id`, nil)
		}
		before, dir := wines(), t.TempDir()
		for _, name := range []string{"r.csv", "r.jsonl", "r.parquet"} {
			r.MustRun("export", filepath.Join(dir, name))
			r.Cypher(`MATCH (n:Review|Wine|Winery|Region|Variety|Import) DETACH DELETE n`, nil)
			r.MustRun("import", filepath.Join(dir, name))
			require.Equal(t, before, wines(), name)
		}
		r.MustRun("reindex")
	})

	t.Run("an operator's list is added, changed and removed", func(t *testing.T) {
		const list = "[places]\nSonoma County\n  Nowhere Ridge\n    Hazy Gulch | red: Imaginary Noir\n[red grapes]\nImaginary Noir = Fancy Black\n"
		gulch, grouped := r.facts(t, "Flat Acre 2019 Hazy Gulch"), countWines(r.latest(t), vars{"region": "Sunny Isles"})
		ridge := column(r.Cypher(`MATCH (n:Region {name: 'Nowhere Ridge'}) RETURN n.id`, nil))

		r.MustRun("gazetteer", apptest.File(t, "mine.txt", list))
		assert.Equal(t, list, r.MustRun("gazetteer"))
		assert.Equal(t, "Flat Acre | Imaginary Noir | US/California/North Coast/Sonoma County/Nowhere Ridge/Hazy Gulch | "+
			"WINERY=STATED VINTAGE=TITLE VARIETIES=APPELLATION COUNTRY=STATED REGION=TITLE STYLE=APPELLATION", r.facts(t, "Flat Acre 2019 Hazy Gulch"))
		assert.EqualValues(t, 2, countWines(r.latest(t), vars{"region": "Sonoma County", "variety": "Fancy Black"}))
		assert.EqualValues(t, 2, countWines(r.latest(t), vars{"region": ridge}))
		assert.Equal(t, grouped, countWines(r.latest(t), vars{"region": "Sunny Isles"}))

		refused := r.Run("", "gazetteer", apptest.File(t, "faulty.txt", "Napa Valley\n  Nowhere Ridge | red: Unheard Of\n"))
		assert.Contains(t, refused.Stderr, "line 2")
		assert.Equal(t, list, r.MustRun("gazetteer"), "a refusal changes nothing")

		r.MustRun("gazetteer", apptest.File(t, "mine.txt", "Napa Valley\n  Nowhere Ridge\n"))
		assert.Contains(t, r.facts(t, "Flat Acre 2018 Old Block"), "| "+napa+"/Nowhere Ridge |")
		assert.Equal(t, gulch, r.facts(t, "Flat Acre 2019 Hazy Gulch"))
		assert.Zero(t, countWines(r.latest(t), vars{"or": []vars{{"region": "Sonoma County"}, {"variety": "Fancy Black"}}}))

		r.MustRun("gazetteer", "--remove")
		assert.Empty(t, r.MustRun("gazetteer"))
		assert.Equal(t, unlisted, r.facts(t, "Flat Acre 2018 Old Block"))
		assert.EqualValues(t, 1, countWines(r.latest(t), vars{"region": ridge}))
		assert.Equal(t, []string{"Nowhere Ridge"}, column(r.Cypher(`MATCH (n:Region) WHERE n.name IN ['Nowhere Ridge', 'Hazy Gulch', 'Sonoma County'] RETURN n.name`, nil)))
	})
}

func TestAMergeKeepsAnAnalystsEdgesToBothRegions(t *testing.T) {
	r := newFactsRig(t, "title,country,province,region_1,description\nElm 2019,US,California,Napa Valley,Plum.\nOak 2019,US,California,Nappa Vale,Mint.\n")
	r.Cypher(`MATCH (kept:Region {name: 'Napa Valley'}), (other:Region {name: 'Nappa Vale'})
		CREATE (trip:Trip)-[:NOTE {n: 1}]->(kept), (trip)-[:NOTE {n: 2}]->(other),
			(kept)-[:NOTE {n: 3}]->(other), (other)-[:NOTE {n: 4}]->(kept), (other)-[:NOTE {n: 5}]->(other)`, nil)
	r.MustRun("gazetteer", apptest.File(t, "mine.txt", "Napa Valley = Nappa Vale\n"))
	assert.Equal(t, []string{"1", "2", "3", "4", "5"}, column(r.Cypher(`MATCH ()-[e:NOTE]->(:Region {name: 'Napa Valley'}) RETURN e.n ORDER BY e.n`, nil)))
	assert.EqualValues(t, 2, countWines(r.latest(t), vars{"region": "Napa Valley"}))
}

func TestAPromotedTaggerFillsAGrape(t *testing.T) {
	reviews, notes := "title,variety,description\n", [][2]string{{"Riesling", "Lime, slate and petrol"}, {"Syrah", "Blackberry, pepper and bacon"}}
	for i := range 120 {
		reviews += fmt.Sprintf("Lot %d,%s,\"%s from cask c%[1]d.\"\n", i, notes[i%2][0], notes[i%2][1])
	}
	r := newFactsRig(t, reviews+"Old Mystery,,\"Lime, slate and petrol.\"\n")
	// With no server to catch up for them, the commands must finish the work themselves.
	withoutServer := func(args ...string) {
		r.Stop()
		r.MustRun(args...)
		predicted := r.Cypher(`MATCH (w:Wine) WHERE 'VARIETIES=PREDICTED' IN w.origins RETURN w.title`, nil)
		r.Server = r.Serve()
		assert.EqualValues(t, len(predicted), countWines(r.latest(t), vars{"not": vars{"stated": "VARIETIES"}}), args)
	}
	unknown := r.facts(t, "Old Mystery")
	require.NotContains(t, unknown, "VARIETIES")

	withoutServer("train", "--model", "tagger", "--task", "VARIETY", "--promote")
	assert.Regexp(t, "Riesling .*VARIETIES=PREDICTED", r.facts(t, "Old Mystery"))
	assert.EqualValues(t, 61, countWines(r.latest(t), vars{"variety": "Riesling"}))
	assert.EqualValues(t, 60, countWines(r.latest(t), vars{"variety": "Riesling", "stated": "VARIETIES"}))
	r.Query(addReview, vars{"input": vars{"wine": vars{"title": "New Mystery"}, "text": "Blackberry, pepper and bacon."}})
	assert.Regexp(t, "Syrah .*VARIETIES=PREDICTED", r.facts(t, "New Mystery"))

	withoutServer("models", "delete", "tagger")
	assert.Equal(t, unknown, r.facts(t, "Old Mystery"))
	assert.NotContains(t, r.facts(t, "New Mystery"), "VARIETIES")
	assert.EqualValues(t, 60, countWines(r.latest(t), vars{"variety": "Riesling"}))
}
