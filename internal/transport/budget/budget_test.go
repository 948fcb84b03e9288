package budget_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/99designs/gqlgen/graphql/introspection"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/winegraph/winegraph/internal/testkit/shared"
	"github.com/winegraph/winegraph/internal/transport/budget"
	"github.com/winegraph/winegraph/kg"
)

func loadSchema(t testing.TB) *ast.Schema {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(shared.Checkout(t), "schema.graphqls"))
	require.NoError(t, err)
	schema, err := gqlparser.LoadSchema(&ast.Source{Input: string(text)})
	require.NoError(t, err)
	return schema
}

func parse(t testing.TB, schema *ast.Schema, query string) ast.OperationList {
	t.Helper()
	require.NoError(t, budget.CheckShape(query))
	document, faults := gqlparser.LoadQueryWithRules(schema, query, nil)
	require.Empty(t, faults)
	return document.Operations
}

func TestCostFollowsPageSizes(t *testing.T) {
	schema := loadSchema(t)
	tariff := budget.NewTariff(schema)
	cost := func(query string, variables map[string]any) int {
		return tariff.Cost(parse(t, schema, query)[0], variables)
	}
	const page = `query($n: Int) { wines(first: $n) { nodes { id title } } }`
	full := cost(`{ wines(first: 1000) { nodes { id title } } }`, nil)

	assert.Equal(t, cost(`{ wines(first: 20) { nodes { id title } } }`, nil), cost(page, nil), "an omitted size is 20")
	for _, sent := range []any{int64(1000), 1000.0, json.Number("1000"), "1000", int64(1 << 40)} {
		assert.Equal(t, full, cost(page, map[string]any{"n": sent}), "%#v", sent)
	}
	assert.Equal(t, full, cost(`{ wines(first: null, last: 1000) { ...Page } } fragment Page on WineConnection { nodes { ... { id title } } }`, nil))
	assert.Positive(t, cost(page, map[string]any{"n": int64(-5)}), "a negative size earns nothing")
	assert.Less(t, cost(`{ wines(first: 1000) { totalCount } }`, nil), 100, "a count lists nothing")
	assert.Greater(t,
		cost(`{ reviews { nodes { predictions(model: "han") { value } } } }`, nil), 5*cost(`{ reviews { nodes { predictions { value } } } }`, nil))
	assert.Equal(t, 3*cost(`{ nodes(ids: "a") { id } }`, nil), cost(`{ nodes(ids: ["a", "b", "c"]) { id } }`, nil))

	for _, usual := range []string{
		introspection.Query,
		`{ regions(first: 50) { nodes { name children { name children { name children { name } } } } } }`,
		`{ categories { nodes { name subcategories { name descriptors { name wines { totalCount } } } } } }`,
		`{ wineries(first: 1000) { nodes { name wines { totalCount stats { meanPoints } } } } }`,
		`{ wines(first: 1000) { nodes { title reviews { nodes { text points taster { name } } } } } }`,
		`{ reviews(first: 1000) { edges { cursor node { id text points taster { name } senses { taste } drinkingWindow { from until }
			descriptors { name subcategory { name } category { name } } predictions { task value model { name } }
			wine { title winery { name } varieties { name } region { name path { name level } } } } } } }`,
	} {
		assert.Less(t, cost(usual, nil), budget.DefaultMaxCost/2, usual)
	}
	for _, greedy := range []string{
		`{ wines(first: 1000) { nodes { winery { wines(first: 1000) { nodes { title } } } } } }`,
		`{ wines(first: 100) { nodes { similar(first: 100) { wine { similar { score } } } } } }`,
		`{ regions { nodes { parent { children { parent { children { parent { children { name } } } } } } } } }`,
		`{ wines { nodes {` + strings.Repeat(`winery { wines { nodes {`, 5) + `id` + strings.Repeat(`}`, 18),
	} {
		assert.Greater(t, cost(greedy, nil), budget.DefaultMaxCost, greedy)
	}
}

func TestCostFollowsWhatIsScanned(t *testing.T) {
	schema := loadSchema(t)
	tariff := budget.NewTariff(schema)
	clause := map[string]any{"points": map[string]any{"gte": 90}}
	variables := map[string]any{"wide": map[string]any{"or": slices.Repeat([]any{clause}, 120)}, "long": strings.Repeat("oak ", 16_000)}
	for query, fits := range map[string]bool{
		`{ insights { keyAttributes { share } rules { lift } flavourClusters { count } priceBands { count } criticAgreement { gap } } }`:   true,
		`{ insights { a: flavourClusters { count } b: flavourClusters { count } c: flavourClusters { count } } }`:                          false,
		`{ reviews(first: 1000) { nodes { senseProfile { scores { taste } radar } } } }`:                                                   true,
		`{ regions(first: 20) { nodes { senseProfile { scores { taste } radar } } } }`:                                                     true,
		`{ regions(first: 200) { nodes { senseProfile { scores { taste } } } } }`:                                                          false,
		`{ wineries(first: 1000) { nodes { wines(filter: {points: {gte: 90}}, orderBy: {field: PRICE}, first: 3) { nodes { id } } } } }`:   true,
		`query($wide: WineFilter) { regions(first: 1000) { nodes { wines(filter: {not: $wide}) { totalCount } } } }`:                       false,
		`{ regions(first: 1000) { nodes { wines(filter: {or: [` + strings.Repeat("{points: {gte: 90}} ", 120) + `]}) { totalCount } } } }`: false,
		`query($long: String!) { analyze(text: $long) { mentions { start } sentences { score } predictions { drivers { term } } } }`:       true,
		`query($long: String!) { analyze(text: $long) { mentions { descriptor { wines(first: 1000) { nodes { id } } } } } }`:               false,
	} {
		cost := tariff.Cost(parse(t, schema, query)[0], variables)
		assert.Equal(t, fits, cost <= budget.DefaultMaxCost, "%d: %.200s", cost, query)
	}
}

func TestVariablesNameTheirLimit(t *testing.T) {
	deep := map[string]any{}
	for range budget.MaxVariableDepth + 1 {
		deep = map[string]any{"not": deep}
	}
	objects := func(n int) map[string]any { return map[string]any{"all": slices.Repeat([]any{map[string]any{}}, n)} }
	assert.ErrorContains(t, budget.CheckVariables(deep), "100 levels")
	assert.ErrorContains(t, budget.CheckVariables(objects(200_000)), "15000 objects")
	assert.NoError(t, budget.CheckVariables(objects(10_000)), "as many as trainSenses takes")
}

func TestExamplesHaveRoomToSpare(t *testing.T) {
	examples, err := os.ReadFile(shared.Path(t, "api-examples.graphql"))
	require.NoError(t, err)
	schema := loadSchema(t)
	for _, operation := range parse(t, schema, string(examples)) {
		assert.Less(t, budget.NewTariff(schema).Cost(operation, nil), budget.DefaultMaxCost/20, operation.Name)
	}
}

func repeated(n int, format string) string {
	var all strings.Builder
	for i := range n {
		all.WriteString(strings.NewReplacer("#", fmt.Sprint(i), "+", fmt.Sprint(i+1)).Replace(format))
	}
	return all.String()
}

func TestShapeNamesItsLimit(t *testing.T) {
	for query, limit := range map[string]string{
		strings.Repeat("{ a ", 21) + strings.Repeat("}", 21):                                                  "20 levels of depth",
		strings.Repeat("{ a ", 3000) + strings.Repeat("}", 3000):                                              "20 levels of depth",
		"{ ...f0 }" + repeated(25, "fragment f# on T { a { ...f+ } }"):                                        "20 levels of depth",
		"{" + repeated(201, "a#: version ") + "}":                                                             "200 aliases",
		"{ ...f0 }" + repeated(190, "fragment f# on T { ...f+ ...f+ }"):                                       "5000 selections",
		"{ version }" + repeated(201, "fragment f# on T { a }"):                                               "200 fragments",
		"{ a(b: [" + strings.Repeat("1 ", budget.MaxTokens) + "]) }":                                          "15000 tokens",
		"{ " + strings.Repeat("a", 201) + " }":                                                                "200 letters",
		"{" + repeated(4000, " "+strings.Repeat("a", 100)+"#") + "}":                                          "100000 letters",
		repeated(100, "query q# { ...f }") + "fragment f on T { a(b: [" + strings.Repeat("1 ", 5000) + "]) }": "50000 values",
		"{ " + strings.Repeat("wines { nodes { id } } ", 150) + "}":                                           "200 repeats",
		"{ ...a }" + repeated(2, "fragment a on T { "+strings.Repeat("id ", 150)+"}"):                         "200 repeats",
	} {
		err := budget.CheckShape(query)
		assert.Equal(t, kg.LimitExceeded, kg.CodeOf(err), limit)
		assert.ErrorContains(t, err, limit)
	}
	assert.ErrorContains(t, budget.CheckShape("{ ...a } fragment a on T { b { ...a } }"), "within itself")
}

func FuzzCheckShape(f *testing.F) {
	f.Add("{ ...a } fragment a on T { b { ...a } ...missing }")
	f.Add("query Q($n: Int = 1) { x: wines(first: $n) { ... on T { id } } }")
	f.Fuzz(func(t *testing.T, query string) {
		if err := budget.CheckShape(query); err != nil {
			require.NotEqual(t, kg.Internal, kg.CodeOf(err))
		}
	})
}

func BenchmarkCost(b *testing.B) {
	schema := loadSchema(b)
	tariff, shelf := budget.NewTariff(schema), parse(b, schema, `query($after: String) { wines(first: 24, after: $after) {
		totalCount pageInfo { hasNextPage endCursor }
		nodes { id title vintage points price winery { name } varieties { name } region { name path { name level } } } } }`)[0]
	for b.Loop() {
		tariff.Cost(shelf, nil)
	}
}
