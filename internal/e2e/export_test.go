package e2e_test

import (
	"encoding/csv"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/internal/testkit/apptest"
)

// namesakeReviews have two wines of one title, one note by two tasters, a wine with two SKUs, one
// score for two wineries' wines, and text that looks like a formula.
const namesakeReviews = `title,winery,variety,country,points,taster_name,sku,description
Château Même 2015 Graves,Château Même,Merlot,France,90,Sample A,007,=Plum and cedar.
Château Même 2015 Graves,Château Même,Sauvignon Blanc,France,88,Sample A,,Lime and grass.
Château Même 2015 Graves,Château Même,Merlot,France,85,Sample B,M-15,=Plum and cedar.
Reserve 2016,Elm,Merlot,Chile,87,,,
Reserve 2016,Oak,Merlot,Chile,87,,,
Reserve 2016,Ash,Merlot,Chile,87,,,
`

func TestExport(t *testing.T) {
	g := apptest.NewGraph(t)
	g.MustRun("import", apptest.SampleFile(t), apptest.File(t, "namesakes.csv", namesakeReviews))
	// An exported row has what all of a wine's rows said, such as both its SKUs, so it may state more than it did.
	contents := func() [][]any {
		return g.Cypher(`MATCH (n:Review|Wine|Winery|Region|Variety|Taster|Publication|Food)
			RETURN n {.*, imports: null, stated: null}, COLLECT { MATCH (n)-[e]->(m) RETURN type(e) + m.id AS edge ORDER BY edge } ORDER BY n.id`, nil)
	}
	original, dir := contents(), t.TempDir()
	files := []string{filepath.Join(dir, "r.csv"), filepath.Join(dir, "r.jsonl"), filepath.Join(dir, "r.parquet")}
	for _, file := range files {
		g.MustRun("export", file)
	}

	t.Run("an import of it gives the same graph", func(t *testing.T) {
		for _, file := range files {
			g.Cypher(`MATCH (n:Review|Wine|Winery|Region|Variety|Taster|Publication|Food|Import) DETACH DELETE n`, nil)
			g.MustRun("import", file)
			again := contents()
			require.Len(t, again, len(original), file)
			for i := range original {
				require.Equal(t, original[i], again[i], file)
			}
		}
	})

	t.Run("a failure leaves the old file", func(t *testing.T) {
		before, err := os.ReadFile(files[0])
		require.NoError(t, err)
		assert.Equal(t, 1, g.Run("", "export", files[0], "--filter", `{"prediction": {"task": "POINTS", "model": "none such"}}`).Status)
		after, err := os.ReadFile(files[0])
		require.NoError(t, err)
		assert.Equal(t, before, after)
		left, err := os.ReadDir(dir)
		require.NoError(t, err)
		assert.Len(t, left, len(files))
	})

	t.Run("over HTTP, under a filter", func(t *testing.T) {
		s := g.Serve()
		get := func(query string) rawAnswer { return sendRaw(t, s.WithKey(""), http.MethodGet, "/export?"+query, "") }
		rows, err := csv.NewReader(strings.NewReader(get("layout=features&filter=" + url.QueryEscape(`{"descriptors": {"all": ["cedar"]}, "points": {"gte": 90}}`)).Body)).ReadAll()
		require.NoError(t, err)
		counted := s.Query(`{ reviews(filter: {descriptors: {all: ["cedar"]}, points: {gte: 90}}) { totalCount } }`, nil)
		assert.Len(t, rows[1:], int(counted.Get("reviews.totalCount").Int()))
		column := slices.Index(rows[0], "has:cedar")
		marked := slices.DeleteFunc(rows, func(row []string) bool { return row[column] != "1" })
		assert.EqualValues(t, g.Cypher(`MATCH (r:Review)-[:MENTIONS]->({name: 'cedar'}) WHERE r.points >= 90 RETURN count(r)`, nil)[0][0], len(marked))
		for _, faulty := range []string{"format=xlsx", "filter=" + url.QueryEscape(`{"pionts": {"gte": 90}}`), "fliter=x"} {
			assert.Equal(t, http.StatusBadRequest, get(faulty).Status, faulty)
		}
	})
}
