package cypher

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/neo4j/neo4j-go-driver/v5/neo4j"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/kg"
)

// csvSources are a file and a loopback URL of the test's own, and a count of the URL's visits.
func csvSources(t *testing.T) (file, url string, visits *atomic.Int32) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "rows.csv")
	require.NoError(t, os.WriteFile(path, []byte("a,b\n"), 0o600))
	visits = new(atomic.Int32)
	listener := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { visits.Add(1) }))
	t.Cleanup(listener.Close)
	return "file://" + path, listener.URL + "/rows.csv", visits
}

func TestOnlyReadsGetThrough(t *testing.T) {
	f := newFixture(t, 0)
	file, url, visits := csvSources(t)
	loadCSV := "LOAD CSV FROM '" + url + "' AS row RETURN row"
	for name, statement := range map[string]string{
		"create":               "CREATE (:Intruder)",
		"merge":                "MERGE (n:Wine {title: 'x'}) RETURN n",
		"set":                  "MATCH (r:Review) SET r.points = 0",
		"delete":               "MATCH (n) DETACH DELETE n",
		"write in a subquery":  "CALL () { CREATE (:Intruder) } RETURN 1",
		"profiled write":       "PROFILE CREATE (:Intruder)",
		"write procedure":      "CALL db.createLabel('Intruder')",
		"index":                "CREATE INDEX intruder FOR (w:Wine) ON (w.x)",
		"constraint":           "DROP CONSTRAINT wine_id IF EXISTS",
		"new user":             "CREATE USER intruder SET PASSWORD 'not-a-secret'",
		"show users":           "SHOW USERS",
		"show current user":    "SHOW CURRENT USER",
		"show databases":       "SHOW DATABASES",
		"file":                 "LOAD CSV FROM '" + file + "' AS row RETURN row",
		"url":                  loadCSV,
		"url in a subquery":    "RETURN COUNT { " + loadCSV + " }",
		"url in an expression": "RETURN [x IN [1] | COUNT { " + loadCSV + " }]",
		"url, split keywords":  "lOaD/* */\u00a0// x\rcSv FROM '" + url + "' AS row RETURN row",
		"show transactions":    "SHOW TRANSACTIONS",
		"show settings":        "SHOW SETTINGS",
		"show procedures":      "SHOW PROCEDURES",
		"show functions":       "SHOW ALL FUNCTIONS",
		"terminate":            "TERMINATE TRANSACTIONS 'neo4j-transaction-0'",
		"kill connections":     "CALL dbms.killConnections([])",
		"list config":          "CALL dbms.listConfig()",
		"clear caches":         "CALL db.clearQueryCaches",
		"others' queries":      "CALL db.stats.retrieve('QUERIES')",
		"statistics, quoted":   "CALL `db`.`stats` . status()",
		"replanning":           "CALL db.prepareForReplanning",
		"resampling":           "CALL db.resampleIndex('wine_id')",
		"call in expression":   "RETURN CASE WHEN rand() < 2 THEN COLLECT { CALL db.stats.retrieve('QUERIES') YIELD data RETURN data } END",
		"APOC loader":          "CALL apoc.load.json('" + url + "')",
		"APOC function":        "RETURN apoc.cypher.runFirstColumnSingle('RETURN 1', {})",
		"installed APOC":       "CALL apoc.meta.data",
		"APOC in expression":   "RETURN [x IN [1] | COUNT { CALL apoc.meta.data() YIELD label RETURN label }]",
		"installed function":   "MATCH (w:Wine) RETURN apoc.any.property(w, 'title')",
		"in transactions":      "UNWIND [1] AS x CALL (x) { RETURN 1 AS y } IN TRANSACTIONS RETURN y",
		"use":                  "USE system SHOW USERS",
		"use in a subquery":    "CALL () { USE `system` RETURN 1 AS x } RETURN x",
		"options":              "CYPHER runtime=slotted RETURN 1",
	} {
		_, err := f.try(t, statement)
		assert.Equal(t, kg.Forbidden, kg.CodeOf(err), "%s: %v", name, err)
	}
	for name, statement := range map[string]string{
		"two statements":     "RETURN 1; CREATE (:Intruder)",
		"escaped quote":      `RETURN '\u0027, COUNT { ` + strings.ReplaceAll(loadCSV, "'", `"`) + ` }, \u0027'`,
		"escaped line end":   `// \u000a ` + loadCSV,
		"escaped keyword":    `\u004c` + loadCSV[1:],
		"nothing":            " /* */ ",
		"an unclosed string": "RETURN 'x",
	} {
		_, err := f.try(t, statement)
		assert.Equal(t, kg.Invalid, kg.CodeOf(err), "%s: %v", name, err)
	}
	assert.Zero(t, visits.Load())
	assert.Equal(t, []map[string]any{{"nodes": int64(2), "points": int64(91)}},
		f.server.Run(t, "MATCH (n) RETURN count(n) AS nodes, max(n.points) AS points", nil))
}

func TestThePlanCheckAndTheServerHoldWithoutTheScreen(t *testing.T) {
	f := newFixture(t, 0)
	file, url, visits := csvSources(t)
	run := func(statement string) (*neo4j.EagerResult, error) {
		return neo4j.ExecuteQuery(t.Context(), f.driver, statement, nil, neo4j.EagerResultTransformer)
	}
	for _, statement := range []string{
		"LOAD CSV FROM '" + url + "' AS row RETURN row", "SHOW TRANSACTIONS", "SHOW SETTINGS", "SHOW PROCEDURES",
		"TERMINATE TRANSACTIONS 'neo4j-transaction-0'", "CALL db.stats.retrieve('QUERIES')", "CALL dbms.listConfig()",
	} {
		explained, err := run("EXPLAIN " + statement)
		require.NoError(t, err)
		assert.Equal(t, kg.Forbidden, kg.CodeOf(checkPlan(explained.Summary)), statement)
	}
	for source, want := range map[string]string{file: "allow_csv_import_from_file_urls", url: "cypher_ip_blocklist"} {
		_, err := run("LOAD CSV FROM '" + source + "' AS row RETURN row")
		assert.ErrorContains(t, err, want)
	}
	assert.Zero(t, visits.Load())
}

func TestHonestQueriesPass(t *testing.T) {
	f := newFixture(t, 0)
	for _, statement := range []string{
		`MATCH (r:Review) WHERE r.text CONTAINS 'load csv' OR r.text = "it's \" DELETE; CALL dbms.x()" RETURN r;`,
		"// LOAD CSV, don't\nRETURN 1 AS `load csv`, 2 AS `a``b` /* DELETE */",
		"WITH {use: 1, show: 2, load: 3} AS use RETURN use.load AS csv, 'https://x/*', 'caf\\u00e9' ORDER BY use.show",
		"\ufeffCYPHER 5 RETURN [1, 2, 3][1..size([1])], duration.inDays(date(), date.truncate('year', date()))",
		"CALL db.labels() YIELD label RETURN label ORDER BY label SKIP 1 LIMIT 2",
		"CALL db.schema.visualization",
		"SHOW INDEXES",
		"MATCH (a:Review), (b:Wine) MATCH p = shortestPath((a)-[*..4]-(b)) RETURN p",
		"MATCH p = SHORTEST 1 (a:Review)((x)--(y) WHERE x <> y){1,3}(b:Wine) RETURN p",
		"MATCH (a:Review)((x)-->(y) WHERE x.points > 1 AND y.title <> x.text){1,3}(b) RETURN DISTINCT b",
		"MATCH (a:Review)-[*1..3]-(b) OPTIONAL MATCH (b)-->(c) RETURN DISTINCT c",
		"MATCH (w:Wine) WHERE NOT EXISTS { (w)-->() } OR w.title = '' RETURN w, [(w)<--(r) | r.points], COUNT { (w)--() }",
		"MATCH (n:Wine|Review) RETURN count(n) AS n UNION MATCH ()-[e:REVIEWS]->() RETURN count(e) AS n",
		"MATCH (n) WHERE elementId(n) = 'x' CALL (n) { MATCH (n)--(m) RETURN m ORDER BY m.title LIMIT 1 } RETURN m",
	} {
		_, err := f.try(t, statement)
		assert.NoError(t, err, statement)
	}
}

func TestBuiltInFunctionsAreAllowedAndNoOthers(t *testing.T) {
	f := newFixture(t, 0)
	functions := f.server.Run(t, "CYPHER "+f.newestCypher(t)+" SHOW FUNCTIONS YIELD name, isBuiltIn RETURN DISTINCT name, isBuiltIn", nil)
	require.Greater(t, len(functions), 100)
	for _, function := range functions {
		name := function["name"].(string)
		isAboutDatabases := strings.HasPrefix(name, "graph.") || strings.HasPrefix(name, "db.")
		_, err := screen("RETURN " + name + "()")
		assert.Equal(t, function["isBuiltIn"] == true && !isAboutDatabases, err == nil, name)
	}
}

func TestOversizedInputIsRefusedBeforeNeo4jSeesIt(t *testing.T) {
	for _, statement := range []string{"RETURN " + strings.Repeat("1+", MaxStatementBytes), "RETURN " + strings.Repeat("[", 100)} {
		_, err := screen(statement)
		assert.Equal(t, kg.LimitExceeded, kg.CodeOf(err))
	}
}

// Whatever stands before it, a LOAD CSV on a line of its own is refused: the text before either
// fails the screen or leaves nothing open that could swallow it.
func FuzzScreen(f *testing.F) {
	for _, seed := range []string{"", "RETURN 'a\\'' //", "EXPLAIN /* ` */ `a``b`.c(", "MATCH (n:A {b: 1}) WHERE n.c", "CYPHER 5"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, before string) {
		if s, err := screen(before); err == nil {
			propertyUses(s.tokens)
		}
		_, err := screen(before + "\nLOAD CSV FROM $url AS row RETURN row")
		require.Error(t, err)
	})
}
