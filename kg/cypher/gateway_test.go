package cypher

import (
	"context"
	"encoding/json"
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/internal/testkit/neo4jtest"
	"github.com/winegraph/winegraph/kg"
)

func TestMain(m *testing.M) { neo4jtest.Main(m) }

type fixture struct {
	*Gateway
	server neo4jtest.Server
}

func newFixture(t *testing.T, concurrency int) fixture {
	t.Helper()
	server := neo4jtest.Empty(t)
	server.Run(t, `CREATE (:Review {text: 'Ripe plum', points: 91, mine: true})-[:REVIEWS]->(:Wine {title: 'Côte Rôtie'})`, nil)
	gateway, err := Open(Config{
		URI: server.URI, User: server.User, Password: server.Password, Concurrency: concurrency,
		Schema: kg.GraphSchema{
			Labels: map[string][]string{"Review": {"text", "points", "neverSet"}, "Wine": {"title"}, "NeverUsed": nil},
			Relationships: []kg.Relationship{
				{From: "Review", Type: "REVIEWS", To: "Wine"}, {From: "Wine", Type: "NEVER_USED", To: "Wine"},
			},
		},
	})
	require.NoError(t, err)
	f := fixture{gateway, server}
	t.Cleanup(func() {
		f.awaitIdle(t)
		assert.NoError(t, gateway.Close())
	})
	return f
}

func (f fixture) awaitIdle(t *testing.T) {
	t.Helper()
	require.Eventually(t, func() bool { return len(f.slots) == 0 }, time.Minute, time.Millisecond)
}

func (f fixture) try(t *testing.T, statement string) (*Result, error) {
	t.Helper()
	return f.Collect(t.Context(), Query{Statement: statement, Limits: Limits{Timeout: time.Minute}})
}

func (f fixture) runningQueries(t *testing.T) int {
	t.Helper()
	return len(f.server.Run(t, `SHOW TRANSACTIONS YIELD metaData, currentQuery
		WHERE metaData[$key] IS NOT NULL AND trim(currentQuery) STARTS WITH 'UNWIND' RETURN 1`, map[string]any{"key": tagKey}))
}

func (f fixture) newestCypher(t *testing.T) string {
	t.Helper()
	if _, err := f.try(t, "CYPHER 25 RETURN 1"); err != nil {
		return "5"
	}
	return "25"
}

const endless = "UNWIND range(1, 100000) AS a UNWIND range(1, 100000) AS b MATCH (n) RETURN count(*)"

func TestValuesHaveTheirDocumentedForms(t *testing.T) {
	f := newFixture(t, 0)
	for expression, want := range map[string]string{
		"9223372036854775807":                      `9223372036854775807`,
		"[null, true, 1.5, 'é', [], {}]":           `[null,true,1.5,"é",[],{}]`,
		"[0.0/0.0, 1.0/0.0, -1.0/0.0]":             `["NaN","Infinity","-Infinity"]`,
		"{on: date('2021-03-04')}":                 `{"on":"2021-03-04"}`,
		"datetime('2021-03-04T05:06:07.5+01:00')":  `"2021-03-04T05:06:07.5+01:00"`,
		"localdatetime('2021-03-04T05:06:07')":     `"2021-03-04T05:06:07"`,
		"[time('05:06+02:00'), localtime('5:06')]": `["05:06:00+02:00","05:06:00"]`,
		"duration({months: 14, days: 2})":          `"P14M2DT0S"`,
		"point({x: 1, y: 2})":                      `{"srid":7203,"x":1,"y":2}`,
	} {
		result, err := f.try(t, "RETURN "+expression)
		require.NoError(t, err, expression)
		encoded, err := json.Marshal(result.Rows[0][0])
		require.NoError(t, err)
		assert.Equal(t, want, string(encoded))
	}

	result, err := f.try(t, "MATCH path = (r)-[e]->(w) RETURN path, elementId(r), elementId(e), elementId(w), w")
	require.NoError(t, err)
	row := result.Rows[0]
	wine := map[string]any{"elementId": row[3], "labels": []any{"Wine"}, "properties": map[string]any{"title": "Côte Rôtie"}}
	path := row[0].(map[string]any)
	assert.Equal(t, wine, row[4])
	assert.Equal(t, wine, path["nodes"].([]any)[1])
	assert.Equal(t, []any{map[string]any{
		"elementId": row[2], "type": "REVIEWS", "start": row[1], "end": row[3], "properties": map[string]any{},
	}}, path["relationships"])
}

func TestVectorsAndUUIDs(t *testing.T) {
	f := newFixture(t, 0)
	if f.newestCypher(t) == "5" {
		t.Skipf("this Neo4j has neither; set %s=2026.08.1", neo4jtest.VersionVariable)
	}
	const id = "550e8400-e29b-41d4-a716-446655440000"
	const with = "CYPHER 25 WITH vector([1, 2], 2, INTEGER) AS v, uuid('" + id + "') AS id "
	for statement, advice := range map[string]string{
		"RETURN v":                     "toFloatList",
		"RETURN {ids: [id]}":           "toString",
		"UNWIND [1, id] AS x RETURN x": "toString",
	} {
		_, err := f.try(t, with+statement)
		assert.Equal(t, kg.Invalid, kg.CodeOf(err), statement)
		assert.ErrorContains(t, err, advice, statement)
	}
	result, err := f.try(t, with+"RETURN toFloatList(v), toIntegerList(v), toString(id), string.join(['a', 'b'], '-')")
	require.NoError(t, err)
	assert.Equal(t, [][]any{{[]any{1.0, 2.0}, []any{int64(1), int64(2)}, id, "a-b"}}, result.Rows)
}

func TestParametersKeepTheirNumberTypes(t *testing.T) {
	f := newFixture(t, 0)
	var parameters map[string]any
	require.NoError(t, DecodeJSON([]byte(`{"n": 1, "deep": [{"big": 9007199254740993, "float": 2.0}]}`), &parameters))
	result, err := f.Collect(t.Context(), Query{Statement: "RETURN $deep[0].big + 2, $deep[0].float LIMIT $n", Parameters: parameters})
	require.NoError(t, err)
	assert.Equal(t, [][]any{{int64(9007199254740995), 2.0}}, result.Rows)

	_, err = f.Collect(t.Context(), Query{Statement: "RETURN $n", Parameters: map[string]any{"n": json.Number("9223372036854775808")}})
	assert.ErrorContains(t, err, "64 bits")
	_, err = f.try(t, "RETURN $forgotten")
	assert.Equal(t, kg.Invalid, kg.CodeOf(err))
	assert.ErrorContains(t, err, "forgotten")
	assert.Error(t, DecodeJSON([]byte(`{} x`), &parameters))
}

func TestACutResultSaysSo(t *testing.T) {
	f := newFixture(t, 0)
	for _, c := range []struct {
		rows      int
		limits    Limits
		want      int
		truncated bool
	}{
		{rows: 0, want: 0},
		{rows: 600, limits: Limits{Rows: 600}, want: 600},
		{rows: 601, limits: Limits{Rows: 600}, want: 600, truncated: true},
		{rows: 2_000_000_000, limits: Limits{Rows: 3}, want: 3, truncated: true},
		{rows: 100, limits: Limits{Bytes: 50}, want: 4, truncated: true},
	} {
		result, err := f.Collect(t.Context(), Query{
			Statement: "UNWIND range(1, $n) AS n RETURN n", Parameters: map[string]any{"n": c.rows}, Limits: c.limits,
		})
		require.NoError(t, err)
		assert.Len(t, result.Rows, c.want)
		assert.Equal(t, Summary{RowCount: c.want, Truncated: c.truncated}, result.Summary)
		assert.Equal(t, []string{"n"}, result.Columns)
	}
}

func TestOneHugeRowIsNotReadIntoMemory(t *testing.T) {
	f := newFixture(t, 1)
	const text = "reduce(s = 'x', i IN range(1, $doublings) | s + s)"
	run := func(statement string, doublings, rows int) (*Result, error) {
		return f.Collect(t.Context(), Query{
			Statement: statement, Parameters: map[string]any{"doublings": doublings}, Limits: Limits{Timeout: time.Minute, Rows: rows},
		})
	}
	_, err := run("RETURN "+text, 25, 0)
	assert.ErrorIs(t, err, errRowTooLarge)
	result, err := run("RETURN "+text, 23, 0)
	require.NoError(t, err)
	assert.Len(t, result.Rows[0][0], 8<<20)
	result, err = run("UNWIND range(1, 7000) AS n RETURN "+text, 1, 5001)
	require.NoError(t, err)
	assert.Equal(t, Summary{RowCount: 5001, Truncated: true}, result.Summary)
}

func TestPlans(t *testing.T) {
	f := newFixture(t, 0)
	explained, err := f.try(t, "explain MATCH (w:Wine) RETURN w.title")
	require.NoError(t, err)
	assert.Empty(t, explained.Rows)
	assert.Contains(t, explained.Plan.String(), "NodeByLabelScan (about ")

	profiled, err := f.Collect(t.Context(), Query{Statement: "PROFILE UNWIND range(1, 50) AS n RETURN n", Limits: Limits{Rows: 2}})
	require.NoError(t, err)
	assert.True(t, profiled.Truncated)
	assert.EqualValues(t, 50, *profiled.Plan.Rows)

	profiled, err = f.try(t, "PROFILE MATCH (w:Wine) RETURN w.title")
	require.NoError(t, err)
	assert.Contains(t, profiled.Plan.String(), "NodeByLabelScan (1 rows, 2 db hits)")

	product, err := f.try(t, "MATCH (a:Wine), (b:Review) RETURN a.title, b.text")
	require.NoError(t, err)
	require.Len(t, product.Warnings, 1)
	assert.Contains(t, product.Warnings[0], "cartesian product")
}

func TestFaultsPointAtTheStatementAsTyped(t *testing.T) {
	f := newFixture(t, 0)
	_, err := f.try(t, "MATCH (n RETURN n")
	assert.Equal(t, kg.Invalid, kg.CodeOf(err))
	assert.ErrorContains(t, err, "(line 1, column 10)\n\"MATCH (n RETURN n\"")
	_, err = f.try(t, "UNWIND [1, 0] AS n RETURN 1 / n")
	assert.Equal(t, kg.Invalid, kg.CodeOf(err))
}

func TestWrongNamesAreAnsweredWithTheRightOnes(t *testing.T) {
	f := newFixture(t, 0)
	for statement, want := range map[string]string{
		"MATCH (w:Wines) RETURN w":                     "no label Wines; the labels are NeverUsed, Review, Wine",
		"MATCH ()-[:REVIEW_OF]->(w) RETURN w":          "(:Review)-[:REVIEWS]->(:Wine)",
		"MATCH (r:Review) RETURN r.rating":             "Review has no property rating; its properties are text, points",
		"MATCH (r:Review) RETURN count(r), r.title":    "title is a property of Wine",
		"MATCH (:Wine {text: 'Ripe plum'}) RETURN 1":   "Wine has no property text",
		"MATCH (n) WHERE n.flavour = 'plum' RETURN n ": "nothing has a property flavour; the properties are NeverUsed {}; Review {text",
	} {
		_, err := f.try(t, statement)
		assert.Equal(t, kg.Invalid, kg.CodeOf(err), statement)
		assert.ErrorContains(t, err, want)
	}
	for _, statement := range []string{
		"MATCH (r:Review) RETURN r.neverSet, r.mine",
		"MATCH (:NeverUsed)-[:NEVER_USED]->(w) RETURN w",
		"MATCH (r:Review) WITH {anything: 1} AS r RETURN r.anything",
		"UNWIND [{odd: 1}] AS row RETURN row.odd, date().year",
		"MATCH (n:Review) RETURN n.text AS x UNION MATCH (n:Wine) RETURN n.title AS x",
		"MATCH (n:Review|Wine) RETURN coalesce(n.text, n.title)",
	} {
		result, err := f.try(t, statement)
		require.NoError(t, err, statement)
		assert.Empty(t, result.Warnings)
	}
}

func TestARunawayIsStoppedWhileOthersCarryOn(t *testing.T) {
	f := newFixture(t, 2)
	runaway := make(chan error)
	go func() {
		_, err := f.Collect(t.Context(), Query{Statement: endless, Limits: Limits{Timeout: time.Second}})
		runaway <- err
	}()
	_, err := f.try(t, "RETURN 1")
	require.NoError(t, err)
	err = <-runaway
	assert.Equal(t, kg.LimitExceeded, kg.CodeOf(err))
	assert.ErrorContains(t, err, "stopped after 1s")
}

func TestASlotStaysTakenWhileNeo4jCannotBeInterrupted(t *testing.T) {
	f := newFixture(t, 1)
	require.Zero(t, f.runningQueries(t))
	ctx, leave := context.WithCancel(t.Context())
	answered := make(chan error)
	go func() {
		_, err := f.Collect(ctx, Query{Statement: "UNWIND [1] AS one RETURN reduce(s = 0, x IN range(one, 40000000) | s + x % 7)"})
		answered <- err
	}()
	require.Eventually(t, func() bool { return f.runningQueries(t) == 1 }, time.Minute, time.Millisecond)
	leave()
	require.ErrorIs(t, <-answered, context.Canceled)
	_, err := f.Collect(t.Context(), Query{Statement: "RETURN 1", Limits: Limits{Timeout: time.Millisecond}})
	assert.ErrorContains(t, err, "at once")
}

func TestLeavingEndsOnlyOnesOwnQuery(t *testing.T) {
	f := newFixture(t, 2)
	start := func() context.CancelFunc {
		ctx, leave := context.WithCancel(t.Context())
		go f.Collect(ctx, Query{Statement: endless, Limits: Limits{Timeout: time.Hour}}) //nolint:errcheck // It ends as cancelled.
		return leave
	}
	leaveFirst, leaveSecond := start(), start()
	defer leaveSecond()
	require.Eventually(t, func() bool { return f.runningQueries(t) == 2 }, time.Minute, time.Millisecond)
	leaveFirst()
	require.Eventually(t, func() bool { return len(f.slots) == 1 }, time.Minute, time.Millisecond)
	assert.Equal(t, 1, f.runningQueries(t))
}

type brokenSink struct{ collector }

func (brokenSink) Row([]any) error { return errors.ErrUnsupported }

func TestAFailingSinkEndsTheQuery(t *testing.T) {
	f := newFixture(t, 1)
	_, err := f.Stream(t.Context(), Query{Statement: "UNWIND range(1, 2000000000) AS n RETURN n"}, brokenSink{collector{new(Result)}})
	assert.ErrorIs(t, err, errors.ErrUnsupported)
}
