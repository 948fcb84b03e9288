package e2e_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/winegraph/winegraph/internal/catalog"
	"github.com/winegraph/winegraph/internal/testkit/apptest"
	"github.com/winegraph/winegraph/kg"
)

// contents lists every wine, review and name with its properties and edges. Without IDs, it
// compares graphs whose nodes came in another order.
func contents(g *apptest.Graph, withIDs bool) (all []string) {
	for _, row := range g.Cypher(`
		MATCH (n:Wine|Review|Cuvee|Winery|Region|Variety|Taster|Publication|Food)
		RETURN labels(n), properties(n), [(n)-[e]->(t) | type(e) + ' ' + CASE WHEN $ids THEN t.id ELSE coalesce(t.title, t.name, t.text, '') END]`,
		vars{"ids": withIDs}) {
		properties, edges := row[1].(map[string]any), strings.Split(fmt.Sprintf("%q", row[2]), `"`)
		if slices.Sort(edges); !withIDs {
			delete(properties, "id")
			delete(properties, "imports")
		}
		all = append(all, fmt.Sprint(row[0], properties, edges))
	}
	slices.Sort(all)
	return all
}

func importPath(t *testing.T, s *apptest.Server, path string) *kg.Import {
	t.Helper()
	account, err := s.Catalog.Import(t.Context(), catalog.File{Path: path})
	require.NoError(t, err)
	return account
}

func undoImport(t *testing.T, s *apptest.Server, account *kg.Import) {
	t.Helper()
	_, err := s.Catalog.Undo(t.Context(), account.ID, func(float64) {})
	require.NoError(t, err)
}

func TestACorrectedFile(t *testing.T) {
	const first, second = "testdata/corrected-1.csv", "testdata/corrected-2.csv"
	g := apptest.NewGraph(t)
	s := g.Serve()
	wines := func() string {
		return fmt.Sprint(g.Cypher(`MATCH (r:Review)-[:REVIEWS]->(w)-[:FROM_REGION]->(c), (w)-[:OF_VARIETY]->(v)
			RETURN v.name, c.name, w.points, w.price, r.text CONTAINS 'peper' ORDER BY w.title`, nil))
	}
	ids := func() [][]any { return g.Cypher(`MATCH (n:Wine|Review) RETURN n.id ORDER BY n.id`, nil) }
	const corrected = "[[Grenache Australia 95 20 false] [Syrah Australia 91 28 false] [Viognier Australia 88 25 false]]"
	earlier := importPath(t, s, first)
	before, idsBefore := contents(g, true), ids()

	t.Run("a dry run shows the changes and makes none", func(t *testing.T) {
		out := g.Run("", "import", "--dry-run", second)
		assert.Contains(t, out.Stdout, "the graph would have 0 added, 3 updated")
		assert.Contains(t, out.Stderr, `corrected-2.csv:3: would change: price of Example Hill 2019 Viognier from "2500" to "25"`)
		assert.Equal(t, before, contents(g, true))
	})
	account := gjson.Parse(g.MustRun("import", "--json", second))
	t.Run("it updates the reviews and their wines, which keep their IDs", func(t *testing.T) {
		assert.JSONEq(t, `[0,3,3,["text","price","varieties","origin","points"]]`, account.Get("[added,present,updated,changes.#.field]").Raw)
		assert.Equal(t, corrected, wines())
		assert.Equal(t, idsBefore, ids())
		assert.Empty(t, g.Cypher(`MATCH (n) WHERE n.name IN ['Austria', 'Malbec'] RETURN n`, nil))
	})
	t.Run("neither file changes anything a second time", func(t *testing.T) {
		after := contents(g, true)
		g.MustRun("import", first, second)
		assert.Equal(t, after, contents(g, true))
	})
	t.Run("undo restores the earlier values", func(t *testing.T) {
		assert.Contains(t, g.MustRun("imports", "undo", account.Get("id").Str), "0 reviews removed, 3 kept")
		assert.Equal(t, before, contents(g, true))
	})
	t.Run("undoing the earlier file leaves the later", func(t *testing.T) {
		importPath(t, s, second)
		undoImport(t, s, earlier)
		assert.Equal(t, corrected, wines())
	})
	t.Run("a deleted review comes back only on request", func(t *testing.T) {
		s.Query(deleteReview, vars{"id": g.Cypher(`MATCH (r:Review {points: 95}) RETURN r.id`, nil)[0][0]})
		assert.Contains(t, g.MustRun("import", second), "0 added")
		assert.Contains(t, g.MustRun("import", "--restore-deleted", second), "1 added")
		assert.Equal(t, corrected, wines())
		assert.Empty(t, g.Cypher(`MATCH (n:Retired) RETURN n`, nil))
	})
}

func TestWhichRowsCorrectAReview(t *testing.T) {
	const (
		header = "title,taster,date,url,review id,points,text\n"
		note   = "Plum and fig over firm tannins with a long and smoky finish of cedar."
		typo   = "Plum and fig over frim tannins with a long and smoky finish of cedar."
		other  = "Quite another wine today and all violets and white pepper on the nose."
	)
	s := apptest.NewGraph(t).Serve()
	for i, c := range []struct {
		name, earlier, later string
		added, updated       int
	}{
		{"a typo", "W 2019,A,,,,90," + typo, "W 2019,A,,,,90," + note, 0, 1},
		{"a score with no note", "W 2019,A,2024-01-05,,,80,", "W 2019,A,2024-01-05,,,90,", 0, 1},
		{"a new note at one URL", "W 2019,A,,https://example.com/W,,90," + note, "W 2019,A,,https://example.com/W,,91," + other, 0, 1},
		{"a new title under one ID", "W 2018,A,,,W,90," + note, "W 2019,A,,,W,90," + note, 0, 1},
		{"another taster", "W 2019,A,,,,90," + note, "W 2019,B,,,,90," + typo, 1, 0},
		{"another day", "W 2019,A,2024-01-05,,,90," + note, "W 2019,A,2025-01-05,,,91," + typo, 1, 0},
		{"another note", "W 2019,A,2024-01-05,,,90," + note, "W 2019,A,2024-01-05,,,90," + other, 1, 0},
		{"an undated score", "W 2019,A,,,,80,", "W 2019,A,,,,90,", 1, 0},
		{"another wine under one ID", "W 2018,A,,,W,90," + note, "W 2019,A,,,W,90," + other, 1, 0},
		{"a page of reviews", "W 2019,,,https://example.com/W,,90," + note, "W 2019,,,https://example.com/W,,88,Nice.\nW 2019,,,https://example.com/W,,91," + other, 2, 0},
		{"both versions in the later file", "W 2019,A,,,,90," + note, "W 2019,A,,,,91," + typo + "\nW 2019,A,,,,90," + note, 1, 0},
		{"a quotation", "W 2019,A,2024-01-05,,,90," + note, "W 2019,,,,,90," + typo, 0, 0},
	} {
		file := func(rows string) string {
			return apptest.File(t, "rows.csv", header+strings.ReplaceAll(rows, "W", fmt.Sprintf("Elm%d", i))+"\n")
		}
		importPath(t, s, file(c.earlier))
		account := importPath(t, s, file(c.later))
		assert.Equal(t, []int{c.added, c.updated}, []int{account.Added, account.Updated}, c.name)
	}
}

func TestAnEditAppliesOrIsRefused(t *testing.T) {
	s := apptest.NewGraph(t).Serve()
	described := func(changes vars) vars {
		wine := vars{"title": "Elm Row 2019 Cuvée Nord", "winery": "Elm Row", "country": "France", "style": "RED", "alcohol": 13}
		for name, value := range changes {
			wine[name] = value
		}
		return wine
	}
	add := func(text string) string {
		return s.Query(`mutation($wine: WineInput!, $text: String) { addReview(input: {wine: $wine, text: $text}) { review { id } } }`,
			vars{"wine": described(nil), "text": text}).Get("addReview.review.id").Str
	}
	edit := func(id string, changes vars) apptest.Response {
		return s.Post(`mutation($id: ID!, $wine: WineInput) { updateReview(input: {id: $id, wine: $wine}) {
			review { wine { winery { name } country { name } style alcohol } } } }`, vars{"id": id, "wine": described(changes)})
	}
	id := add("Plum.")
	for field, value := range (vars{"winery": "Oak Lane", "country": "Chile", "style": "WHITE", "alcohol": 14.5}) {
		assert.Contains(t, edit(id, vars{field: value}).Get("data.updateReview.review.wine."+field).Raw, fmt.Sprint(value))
	}
	require.Empty(t, edit(id, nil).Code())
	add("Fig.")
	add("Tar.")
	refusal := edit(id, vars{"alcohol": 14.5})
	assert.Equal(t, "CONFLICT", refusal.Code())
	assert.Contains(t, refusal.Get("errors.0.message").Str, "updateWine")
}

// spelledRows are reviews of a few wines, as three sources would write them.
func spelledRows(random *rand.Rand) (rows []string) {
	for _, wine := range [][4]string{
		{"Château Essai", "Pauillac", "France", ""}, {"Domaine du Modèle", "Chablis", "France", "Chardonnay"},
		{"Elm Row", "Napa Valley", "US", "Merlot"}, {"Elm Row", "Napa Valley", "US", "Chardonnay"}, {"Casa Esempio", "Barolo", "Italy", ""},
	} {
		winery, place, country, grape := wine[0], wine[1], wine[2], wine[3]
		for vintage := 2015; vintage < 2018; vintage++ {
			for source, row := range []string{
				fmt.Sprintf("%s %d %s (%s),%[1]s,%[5]s,%[4]s", winery, vintage, grape, place, country),
				fmt.Sprintf("%s %s %s %d,,,", winery, grape, place, vintage),
				fmt.Sprintf("%d %s %s %s,,%s,", vintage, strings.ToUpper(winery), place, grape, country),
			} {
				if random.IntN(4) > 0 {
					note := []string{"Plum and oak", "Light with no oak", "Very tannic and rich", "Crisp and slightly sweet"}[random.IntN(4)]
					rows = append(rows, fmt.Sprintf("%s,Sample %c,%d,%s %d.", row, 'A'+source, 85+random.IntN(10), note, len(rows)))
				}
			}
		}
	}
	return rows
}

func TestTheOrderOfRowsDoesNotMatterAndUndoRestores(t *testing.T) {
	g := apptest.NewGraph(t)
	s := g.Serve()
	load := func(rows []string) *kg.Import {
		return importPath(t, s, apptest.File(t, "rows.csv", "title,winery,country,appellation,taster,points,text\n"+strings.Join(rows, "\n")+"\n"))
	}
	for seed := range uint64(5) {
		random := rand.New(rand.NewPCG(seed, 0))
		rows := spelledRows(random)
		whole := load(rows)
		want := contents(g, false)
		require.LessOrEqual(t, g.Cypher(`MATCH (w:Wine) RETURN count(w)`, nil)[0][0], int64(15), "seed %d", seed)
		undoImport(t, s, whole)
		require.Empty(t, contents(g, true))

		random.Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
		cut := 1 + random.IntN(len(rows)-1)
		first := load(rows[:cut])
		before := contents(g, true)
		second := load(rows[cut-1:])
		require.ElementsMatch(t, want, contents(g, false), "seed %d", seed)
		undoImport(t, s, second)
		require.ElementsMatch(t, before, contents(g, true), "seed %d", seed)
		undoImport(t, s, first)
	}
}
