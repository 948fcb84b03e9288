package e2e_test

import (
	"crypto/sha256"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/internal/app"
	"github.com/winegraph/winegraph/internal/catalog/backup"
	"github.com/winegraph/winegraph/internal/testkit/apptest"
)

// analystsWork has a property of every type, odd names, a node without a label, and twin edges.
const analystsWork = "MATCH (w:Wine) WITH w ORDER BY w.id LIMIT 1 SET w:Favourite, w.shelf = 3.0 " +
	"CREATE (c:Cellar:`odd `` label` {`a \"b\"`: 'é\\n🍷', yes: true, big: 9007199254740993, whole: 2.0, tiny: 1e-300, nan: 0.0/0.0, low: -1.0/0.0," + `
		bytes: $bytes, none: [], floats: [1.0, 2.5], days: [date('1855-04-18'), date('+12024-02-29')],
		zoned: datetime('2021-10-31T02:30:00.000000001+01:00[Europe/Paris]'), offset: datetime('1999-12-31T23:59:59-03:30'), utc: datetime('2020-01-01T00:00Z'),
		local: localdatetime('2020-06-01T12:00:00.5'), clock: time('23:15:00+05:45'), wall: localtime('06:00:01'), span: duration('P1Y2M-3DT4.5S'),
		place: point({latitude: 44.8, longitude: -0.6}), corners: [point({x: 1, y: 2, z: 3})]}),
		(c)-[:HOLDS {since: date('2020-01-01')}]->(w), (c)-[:HOLDS {since: date('2020-01-01')}]->(w), (c)-[:` + "`IS NEAR`" + `]->(c), ({bare: 1})`

// oddValuesOfOurs are in properties that go to the offline importer as CSV.
const oddValuesOfOurs = `UNWIND $texts AS text
	CREATE (c:Customer {key: text, sources: [text, 'x'], rating: size(text) / 3.0, number: -9007199254740993, name: [], value: [-0.0, 1e-320], label: [true, false]})
	CREATE (c)-[:INTERACTED {date: datetime('2020-01-01T00:00:00.000000001Z[UTC]'), kind: text}]->(c), (c)-[:INTERACTED {date: date('1855-04-18')}]->(c)`

// graphContent describes every node and edge with its types, in an order that no store decides.
func graphContent(g *apptest.Graph) []string {
	const describe = `[key IN COLLECT { UNWIND keys(x) AS key RETURN key ORDER BY key } |
		[key, valueType(x[key]), coalesce(toStringOrNull(x[key]), x[key])]]`
	var content []string
	for _, statement := range []string{
		`MATCH (x:!Winegraph&!Change) RETURN COLLECT { UNWIND labels(x) AS label RETURN label ORDER BY label }, ` + describe,
		`MATCH (a)-[x]->(b) RETURN a.id, type(x), b.id, ` + describe,
	} {
		for _, row := range g.Cypher(statement, nil) {
			content = append(content, fmt.Sprint(row))
		}
	}
	slices.Sort(content)
	return content
}

// checkRestored looks for what the stored backup holds too: the sample, its model, a poster and a cellar.
func checkRestored(t *testing.T, g *apptest.Graph, s *apptest.Server) {
	c := apptest.Client{T: t, URL: s.URL, Key: s.Key}
	require.Eventually(t, func() bool {
		return c.Post(`{ reviews { totalCount } }`, nil).Get("data.reviews.totalCount").Int() > 200
	},
		30*time.Second, 20*time.Millisecond, "a running server follows a restore")
	data := c.Query(`{ analyze(text: "Rich, long and elegant.") { predictions { value } } images { nodes { url hash } }
		search(text: "pauillac") { totalCount } }`, nil)
	assert.NotEmpty(t, data.Get("analyze.predictions").Array())
	assert.Positive(t, data.Get("search.totalCount").Int())
	picture := sendRaw(t, s.WithKey(""), "GET", data.Get("images.nodes.0.url").Str, "").Body
	assert.Equal(t, data.Get("images.nodes.0.hash").Str, fmt.Sprintf("%x", sha256.Sum256([]byte(picture))))
	assert.Equal(t, [][]any{{"2021-10-31T02:30:00.000000001+01:00[Europe/Paris]", int64(2)}},
		g.Cypher(`MATCH (c:Cellar)-[:HOLDS]->(:Favourite) RETURN toString(c.zoned), count(*)`, nil))
	assert.Len(t, g.Cypher(`SHOW INDEXES WHERE name = 'cellar_place'`, nil), 1)
	g.Cypher(`DROP INDEX cellar_place IF EXISTS`, nil) // Indexes outlast a test.
}

func TestBackup(t *testing.T) {
	g := apptest.NewGraph(t)
	s := g.Serve(apptest.SampleFile(t))
	s.Query(`mutation { generateImage(input: {note: "Lime."}, backend: "poster") { state } }`, nil)
	s.Stop()
	g.Cypher(analystsWork, map[string]any{"bytes": []byte{0, 255}})
	g.Cypher(oddValuesOfOurs, map[string]any{"texts": []string{"", " a \"b\", c\\", "\r\n\n", "nul\x00", "unit\x1fseparator", `\"`, "🍷"}})
	g.Cypher(`CREATE POINT INDEX cellar_place IF NOT EXISTS FOR (c:Cellar) ON (c.place)`, nil)
	before, file := graphContent(g), filepath.Join(t.TempDir(), "wine.zip")
	g.MustRun("backup", file)
	whole, err := os.ReadFile(file)
	require.NoError(t, err)

	assert.Contains(t, g.Run("", "restore", file).Stderr, "needs an empty graph")
	damaged := slices.Clone(whole)
	damaged[len(damaged)/2] ^= 1
	assert.Contains(t, g.Run(string(damaged), "restore", "-").Stderr, "damaged")
	assert.Contains(t, g.Run(string(whole[:len(whole)-100]), "restore", "-").Stderr, "cut short")
	require.Equal(t, before, graphContent(g), "a refusal changes nothing")

	g.Config.Data = t.TempDir()
	assert.Contains(t, g.Run("", "backup", "-").Stderr, "lacks the files", "the blobs are in the other folder")

	// This is how a restore that was cut short leaves the graph.
	g.Cypher(`MATCH (h:Winegraph) REMOVE h:Winegraph SET h:Restoring`, nil)
	g.Cypher(`DROP INDEX cellar_place`, nil)
	assert.Contains(t, g.Run("", "reindex").Stderr, "winegraph restore")
	g.MustRun("restore", file)
	assert.Equal(t, before, graphContent(g))
	checkRestored(t, g, g.Serve())

	t.Run("through the offline importer", func(t *testing.T) {
		config := apptest.NewDataFolder(t).Config
		config.OfflineBytes = 1
		archive, err := backup.Open(t.Context(), file)
		require.NoError(t, err)
		defer archive.Close()
		_, err = app.Restore(t.Context(), config, archive, slog.New(slog.DiscardHandler), func(float64) {})
		require.NoError(t, err)
		loaded := apptest.Join(t, config.Data)
		assert.Equal(t, before, graphContent(loaded))
		checkRestored(t, loaded, loaded.Serve())
	})
}

func TestAStoredBackupOfFormat1Opens(t *testing.T) {
	g := apptest.NewGraph(t)
	s := g.Serve()
	assert.Contains(t, g.MustRun("restore", "testdata/backup-format-1.zip"), "2 files")
	checkRestored(t, g, s)
}

// The backup is of eight invented reviews. Format 1 kept Napa apart from Napa Valley, Sizilien from
// Sicily, and Cabernet from Cabernet Sauvignon, and an analyst has worked on the first of each.
func TestTheIDsOfFormat1OutliveItsMigration(t *testing.T) {
	g := apptest.NewGraph(t)
	g.MustRun("restore", "testdata/backup-format-1-names.zip")
	s := g.Serve()
	for _, term := range []struct {
		id, name string
		wines    int
	}{
		{"region_8854b3eee3a770ef", "Sicily", 3}, // the rows' Sicilia
		{"region_4c23597ab3170f2b", "Sicily", 3}, // Sizilien
		{"region_f0ed4b7d72c0b936", "Sicily & Sardinia", 4},
		{"region_4ca625c22424990d", "Napa Valley", 3}, // Napa
		{"region_ab541ac2ccc9ff11", "Napa Valley", 3},
		{"region_076993369a757dc7", "Nowhere Ridge", 1},
		{"variety_6b2f2942a3f88672", "Cabernet Sauvignon", 2}, // Cabernet
		{"variety_117f96d9d111c335", "Imaginary Noir", 1},
	} {
		node := s.Query(`query($id: ID!) { node(id: $id) { ... on Term { name wines { totalCount } } } }`, vars{"id": term.id}).Get("node")
		assert.JSONEq(t, fmt.Sprintf(`{"name": %q, "wines": {"totalCount": %d}}`, term.name, term.wines), node.Raw, term.id)
		field, _, _ := strings.Cut(term.id, "_")
		assert.EqualValues(t, term.wines, countWines(s.Client, vars{field: term.id}), term.id)
	}
	assert.Empty(t, g.Cypher(`MATCH (n:Region|Variety) WHERE n.name IN ['Napa', 'Sizilien', 'Cabernet'] RETURN n.name`, nil))
	assert.Equal(t, [][]any{{"Napa Valley", int64(610), []any{int64(1), int64(2)}, "Sicily", int64(2020), "Cabernet Sauvignon"}}, g.Cypher(`
		MATCH (grape)<-[:FAMOUS_FOR]-(n:Region:Visited)-[twinned:TWINNED_WITH]->(twin)
		RETURN n.name, n.rainfall, COLLECT { MATCH (:Trip)-[stop:STOPS_AT]->(n) RETURN stop.day ORDER BY stop.day }, twin.name, twinned.since, grape.name`, nil))
}

// busyWriter adds, edits and deletes a review at each turn.
type busyWriter struct {
	*apptest.Server
	ids []string
}

func (s *busyWriter) write(turn int) {
	text := fmt.Sprintf("Plum and clove, lot %d.", turn)
	s.ids = append(s.ids, s.Query(`mutation($text: String!, $key: String) {
		addReview(idempotencyKey: $key, input: {wine: {title: $text}, text: $text, taster: "Sample A", points: 90}) { review { id } } }`,
		apptest.Vars{"text": text, "key": text}).Get("addReview.review.id").Str)
	s.Query(`mutation($id: ID!) { updateReview(input: {id: $id, text: "Lemon, with no oak.", taster: "Somebody Else"}) { review { id } } }`,
		apptest.Vars{"id": s.ids[2*turn]})
	s.Query(`mutation($id: ID!) { deleteReview(id: $id) { id } }`, apptest.Vars{"id": s.ids[2*turn+1]})
}

func TestABackupUnderWritesIsOfOneMoment(t *testing.T) {
	g := apptest.NewGraph(t)
	s := g.Serve(apptest.SampleFile(t))
	g.Cypher(`MATCH (r:Review) CREATE (:Remark {on: r.id})-[:ON]->(r)`, nil)
	writer := &busyWriter{Server: s, ids: apptest.Strings(s.Query(`{ reviews(first: 250) { nodes { id } } }`, nil), "reviews.nodes.#.id")}
	file, ended := filepath.Join(t.TempDir(), "wine.zip"), make(chan apptest.Output)
	writer.write(0) // Neo4j plans the statements, which can take as long as a whole backup.
	go func() { ended <- g.Run("", "backup", file) }()
	for turn, running := 1, true; running; turn++ {
		select {
		case output := <-ended:
			require.Zero(t, output.Status, output.Stderr)
			running = false
		default:
			writer.write(turn)
		}
	}
	s.Stop()

	g.Cypher(`MATCH (n) DETACH DELETE n`, nil)
	g.MustRun("restore", file)
	for what, statement := range map[string]string{
		"a review without one wine":   `MATCH (r:Review) WHERE COUNT { (r)-[:REVIEWS]->(:Wine) } <> 1 RETURN r.id`,
		"a wine without a review":     `MATCH (w:Wine) WHERE NOT (w)<-[:REVIEWS]-() RETURN w.id`,
		"a prediction about nothing":  `MATCH (p:Prediction) WHERE COUNT { (p)--() } <> 2 RETURN p.task`,
		"half an edit":                `MATCH (r:Review {text: 'Lemon, with no oak.'}) WHERE [(r)<-[:WROTE]-(t) | t.name] <> ['Somebody Else'] RETURN r.id`,
		"an edit that is not retired": `MATCH (r:Review {text: 'Lemon, with no oak.'}) WHERE NOT EXISTS { (:Retired {review: r.id}) } RETURN r.id`,
		"an edge to another review":   `MATCH (m:Remark)-[:ON]->(r) WHERE r.id IS NULL OR r.id <> m.on RETURN m.on`,
	} {
		assert.Empty(t, g.Cypher(statement, nil), what)
	}
	assert.NotEmpty(t, g.Cypher(`MATCH (r:Retired) RETURN r LIMIT 1`, nil), "the backup has the edits")
}
