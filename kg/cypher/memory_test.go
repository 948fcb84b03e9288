package cypher

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/kg"
)

const (
	withTexts   = "MATCH (r:Review) WITH collect(r.text) AS n "
	withReviews = "MATCH (r:Review) WITH collect(r) AS rs "
	withGroups  = "MATCH (r:Review) WITH r.points AS points, collect(r) AS rs WITH collect({points: points, reviews: rs}) AS groups "
)

func memoryParameters() map[string]any {
	words := make([]any, 5000)
	for i := range words {
		words[i] = "plum"
	}
	return map[string]any{"few": words[:10], "many": words, "small": int64(20), "huge": int64(2_000_000_000)}
}

func estimate(t testing.TB, text string) error {
	t.Helper()
	s, err := screen(text)
	require.NoError(t, err, text)
	return checkMemory(s, memoryParameters())
}

func TestValuesThatNeo4jWouldNotCountAreRefused(t *testing.T) {
	for _, statement := range []string{
		withTexts + "RETURN size([a IN n | [b IN n | a + b]])",
		withTexts + "RETURN [a IN n | [b IN n WHERE b > a]]",
		withTexts + "RETURN [a IN n | [b IN n | a + b][..1]]",
		withTexts + "RETURN [i IN range(0, size(n) - 1) | [j IN range(0, size(n) - 1) | n[i] + n[j]]]",
		withTexts + "WITH {all: n} AS m, 1 AS n RETURN [a IN m.all | {a: a, rest: [b IN tail(m.all) | b]}]",
		withTexts + "WITH 1 AS n, n AS m RETURN [a IN m | [b IN m | 1]]",
		withTexts + "RETURN [a IN n | COLLECT { UNWIND n AS b RETURN a + b }]",
		withTexts + "RETURN [a IN n | reduce(s = '', b IN n | s + b)]",
		withTexts + "RETURN [a IN n | [i IN range(1, 1000) | a + i]]",
		withTexts + "RETURN reduce(all = [], a IN n | all + [b IN n | a + b])",
		withTexts + "RETURN reduce(s = '', a IN n | s + a + s)",
		withTexts + "RETURN reduce(s = 0, a IN n | s + a + s)",
		withTexts + "RETURN reduce(l = [''], a IN n | l + [last(l) + a])",
		withTexts + "WITH reduce(s = '', a IN n | s + a) AS text, n RETURN [a IN n | text + a]",
		withTexts + "WITH reduce(s = '', a IN n | s + a) AS text RETURN replace(text, ' ', text)",
		withTexts + "RETURN string.join(n, string.join(n, ''))",
		withTexts + "WHERE any(x IN [1] WHERE size([a IN n | [b IN n | 1]]) > x) RETURN 1",
		withTexts + "RETURN CASE WHEN size(n) > 0 THEN [a IN n | [b IN n | 1]] END",
		withTexts + "RETURN 1 ORDER BY [`a b` IN n | [end IN n | `a b` || end]]",
		withTexts + "LET m = n RETURN [a IN m | [b IN m | 1]]",
		withReviews + "RETURN [a IN rs WHERE a:Review|Wine | [b IN rs | 1]]",
		withReviews + "RETURN [a IN rs | [(a)-->(w)<--(other) | other.text]]",
		withReviews + "RETURN [a IN rs | COLLECT { MATCH (b:Review) RETURN a.text + b.text }]",
		withGroups + "RETURN [g IN groups | [a IN g.reviews | [b IN g.reviews | 1]]]",
		withGroups + "UNWIND groups AS g RETURN [a IN g.reviews | [b IN g.reviews | 1]]",
		"CALL () { MATCH (r) RETURN collect(r) AS n UNION RETURN [] AS n } RETURN [a IN n | [b IN n | 1]]",
		"RETURN COUNT { MATCH (r) WITH collect(r) AS n RETURN [a IN n | [b IN n | 1]] }",
		"RETURN size([x IN range(1, 1000000000) | x])",
		"RETURN size([x IN range(1, $huge) WHERE x > 0])",
		"WITH 100_000 * 0xFFFF AS n RETURN [x IN range(1, n) | x]",
		"RETURN [x IN range(1, toInteger(1.5e+9)) | x]",
		"RETURN [x IN range(1, toInteger('1000000000')) | x]",
		"RETURN size(toStringList(range(1, 1000000000)))",
		"WITH range(1, 100000) AS axis RETURN [x IN axis | [y IN axis | 1]]",
		"WITH range(1, 100) AS l RETURN [a IN l | [b IN l | [c IN l | [d IN l | 1]]]]",
		"RETURN [a IN $many | [b IN $many | a + b]]",
		"RETURN size(reduce(s = 'x', i IN range(1, 40) | s + s))",
		"RETURN reduce(l = [1], i IN range(1, 40) | [l, l])",
		"RETURN reduce(s = 'aa', i IN range(1, 40) | replace(s, 'a', 'aa'))",
		"RETURN reduce(s = '', i IN range(1, 1000000000) | s + 'x')",
		"MATCH (r:Review) RETURN reduce(s = r.text, i IN range(1, 40) | i + s + s)",
		"MATCH (r:Review) RETURN reduce(m = {s: r.text}, i IN range(1, 40) | {s: m.s + m.s})",
		"MATCH (r:Review) WITH r.text AS s " + strings.Repeat("WITH s + s AS s ", 30) + "RETURN size(s)",
		"RETURN split(reduce(s = 'a ', i IN range(1, 24) | s + s), ' ')",
		"RETURN " + strings.Repeat("[x IN range(1, 1000000) | x], ", 20) + "1",
		"RETURN " + strings.Repeat("[x IN [1] | ", 60) + "x" + strings.Repeat("]", 60),
	} {
		err := estimate(t, statement)
		assert.Equal(t, kg.LimitExceeded, kg.CodeOf(err), statement)
		assert.ErrorContains(t, err, "UNWIND", statement)
	}
}

func TestOrdinaryExpressionsAreNotTooLarge(t *testing.T) {
	f := newFixture(t, 0)
	for _, statement := range []string{
		withTexts + "RETURN [a IN n WHERE a CONTAINS 'oak' | toLower(a) + '!']",
		withTexts + "RETURN [a IN n | [w IN split(a, ' ') WHERE size(w) > 3 | toLower(w)]]",
		withTexts + "RETURN [a IN n | size([b IN n WHERE b = a])]",
		withTexts + "RETURN [a IN n WHERE any(b IN n WHERE b > a) AND NOT a IN n[..3]]",
		withTexts + "RETURN [a IN n[..100] | [b IN n[..100] | a + b]]",
		withTexts + "WITH n[..$small] AS n RETURN [a IN n | [b IN n | a + b]]",
		withTexts + "RETURN [i IN range(0, size(n) - 2) | [n[i], n[i + 1]]], [i IN range(0, size(n)) | n[i..i + 3]]",
		withTexts + "RETURN reduce(s = '', a IN n | s + CASE WHEN s = '' THEN '' ELSE ', ' END + a)",
		withTexts + "RETURN reduce(seen = [], a IN n | CASE WHEN a IN seen THEN seen ELSE seen + a END)",
		withTexts + "RETURN reduce(words = [], a IN n | words + split(a, ' '))",
		withTexts + "RETURN [word IN $few | size([a IN n WHERE a CONTAINS word])], [word IN $few | [a IN n WHERE a CONTAINS word]]",
		withTexts + "RETURN [a IN n | reduce(s = a, word IN $few | replace(s, word, ''))]",
		withTexts + "RETURN [a IN n | replace(replace(replace(a, ',', ' '), '.', ' '), '&', 'and')]",
		withTexts + "UNWIND n AS a UNWIND n AS b RETURN size(collect(a + b))",
		withReviews + "RETURN [r IN rs | r {.text, .points, .mine, wines: [(r)-[:REVIEWS]->(w) | w.title]}]",
		withReviews + "RETURN [r IN rs | COLLECT { MATCH (r)-->(w) RETURN w.title }], [r IN rs | [k IN keys(r) | r[k]]]",
		withReviews + "RETURN [r IN rs | COLLECT { MATCH (r)-->()<--(o) RETURN o.text ORDER BY o.points LIMIT 3 }]",
		withReviews + "RETURN reduce(sums = [], r IN rs | sums + [coalesce(last(sums), 0) + r.points])",
		withReviews + "RETURN reduce(a = {sum: 0, list: []}, r IN rs | {sum: a.sum + r.points, list: a.list + r.text}).list",
		withReviews + "RETURN reduce(a = [0, 0], r IN rs | [a[0] + r.points, a[1] + 1])",
		withReviews + "RETURN [i IN range(1, size(rs)) | reduce(s = 0.0, r IN rs[..i] | s + r.points) / i]",
		withReviews + "RETURN reduce(best = head(rs), r IN rs | CASE WHEN r.points > best.points THEN r ELSE best END)",
		withReviews + "RETURN [p IN range(80, 100) | {points: p, reviews: size([r IN rs WHERE r.points = p])}]",
		withGroups + "RETURN [g IN groups | {points: g.points, texts: [r IN g.reviews | r.text]}]",
		withGroups + "RETURN reduce(every = [], g IN groups | every + g.reviews)",
		"MATCH (r:Review) WITH min(r.points) AS lo, max(r.points) AS hi RETURN [p IN range(lo, hi) | p]",
		"MATCH (r:Review) RETURN [x IN collect(r {.text, .points}) WHERE x.points > 90 | x.text][..5]",
		"MATCH (r:Review) WITH split(r.text, ' ') AS ws RETURN [a IN ws | [b IN ws WHERE a < b | a + ' ' + b]]",
		"MATCH p = (:Review)-[*1..3]-() RETURN [a IN nodes(p) | [l IN labels(a) | l]], reduce(s = 0, e IN relationships(p) | s + 1)",
		"MATCH (w:Wine) RETURN [(w)<--(r) | {text: r.text, wines: [(r)-->(x) | x.title]}]",
		"RETURN [a IN range(1990, 2020) | [b IN range(80, 100) | [a, b]]], [a IN $many | [b IN $few | a + b]]",
		"RETURN reduce(f = [0, 1], i IN range(1, 50) | f + [f[-1] + f[-2]]), reduce(n = 1, i IN range(1, 60) | n + n)",
		"RETURN size(range(1, $huge)), [x IN range(0, $huge, 100000000) | x]",
	} {
		_, err := f.Collect(t.Context(), Query{Statement: statement, Parameters: memoryParameters()})
		assert.NoError(t, err, statement)
	}
}

func TestAStatementThatNeedsTooMuchMemoryFailsAlone(t *testing.T) {
	f := newFixture(t, 0)
	f.server.Run(t, "UNWIND range(1, 4000) AS i CREATE (:Review {text: $text + i})", map[string]any{"text": strings.Repeat("plum ", 60)})
	// A transaction would not outlive a restart.
	session := f.readSession(t.Context(), 1)
	defer session.Close(t.Context())
	bystander, err := session.BeginTransaction(t.Context())
	require.NoError(t, err)

	_, err = f.try(t, withTexts+"RETURN size([a IN n | [b IN n | a + b]])")
	assert.ErrorContains(t, err, "[a IN n | [b IN n | a + b]] could build a value too large")
	_, err = f.try(t, withTexts+"UNWIND n AS a UNWIND n AS b RETURN size(collect(a + b))")
	assert.ErrorContains(t, err, "needs more memory than Neo4j can give it")
	_, err = f.try(t, "RETURN range(1, 1000000000)")
	assert.Equal(t, kg.LimitExceeded, kg.CodeOf(err))

	_, err = bystander.Run(t.Context(), "RETURN 1", nil)
	assert.NoError(t, err)
}

func TestTheEstimateOfWideMapsIsQuick(t *testing.T) {
	var fields strings.Builder
	for i := range 3000 {
		fmt.Fprintf(&fields, "k%d:1,", i)
	}
	statement := "WITH {" + fields.String() + "z:1} AS m RETURN [" + strings.Repeat("m,", 15000) + "m]"
	started := time.Now()
	assert.Equal(t, kg.LimitExceeded, kg.CodeOf(estimate(t, statement)))
	assert.Less(t, time.Since(started), 2*time.Second)
}

// The estimator reads statements that Neo4j has not yet parsed, so it must end on any tokens.
func FuzzEstimator(f *testing.F) {
	for _, seed := range []string{
		withGroups + "RETURN [g IN groups WHERE g:A|B | g {.*, a: [(g)-->(b) | b][1..-2]}]",
		"RETURN reduce(s = 1.5e-3, x IN range($small, 9) | CASE x WHEN 1 THEN s || 'a' END), COLLECT { RETURN 1 LIMIT 2 }",
		"LET a = [ RETURN reduce( ) }", "RETURN count {", "RETURN x[..",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if s, err := screen(text); err == nil {
			if err := checkMemory(s, nil); err != nil {
				require.Equal(t, kg.LimitExceeded, kg.CodeOf(err))
			}
		}
	})
}
