package e2e

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/winegraph/winegraph/internal/testkit/apptest"
	"github.com/winegraph/winegraph/internal/testkit/shared"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/store"
)

// cellsWithRules are for the fields that a value of their type alone would not get through an import.
var cellsWithRules = map[string][]string{
	"vintage": {"2015", "2011", "NV"}, "origin": {"Barolo", "Pauillac", "Rioja"}, "url": {"https://example.com/a", "", ""},
	"points": {"91-93", "4", "88"}, "scale": {"", "5", ""}, "price": {"20", "30", "45"}, "currency": {"", "EUR", ""},
	// The Barolo's grape is left to be inferred, which gives the wine origins.
	"varieties": {"", "Syrah", "Malbec"}, "descriptors": {"clove", "", ""},
	// A flawed bottle's points count as unknown, so it is the one that has none.
	"flawed": {"", "true", ""},
	"text": {
		"Deep ruby, with lovely aromas of black cherry and no oak. Drink 2020–2025, with lamb.",
		"Thin, bitter and unpleasant on the palate. Drink now through 2018.",
		"Firm tannins. Best from 2030 through 2040, with steak.",
	},
}

// everyOfferField differs from row to row in each field that offers are filtered by.
const everyOfferField = `sku,title,price,currency,size,stock,barcode,tags
A1,Alder Bend 2019 Pinot Noir,30,USD,750ml,4,850000000137,gift
A2,Alder Bend 2020 Merlot,20,EUR,375ml,0,850000000274,sale
A3,Alder Bend 2021 Syrah,45,GBP,1.5L,2,850000000411,new
`

// cellOf is a value that passes the field's check, and differs from row to row.
func cellOf(t *testing.T, f *kg.Field, row int) any {
	switch {
	case cellsWithRules[f.Name] != nil:
		return cellsWithRules[f.Name][row]
	case f.Choices != nil:
		return f.Choices[row%len(f.Choices)]
	case f.Type == kg.TypeBool:
		return row == 0
	case f.Type == kg.TypeDate:
		return kg.NewDate(2016+row, 5, 17).String()
	case f.Type == kg.TypeText, f.Type == kg.TypeTexts:
		return fmt.Sprintf("%s %c", f.Name, 'A'+row)
	}
	for _, least := range []int{12, 1, 750, 2000} {
		var value any = least + row
		if f.Type == kg.TypeFloat {
			value = float64(least + row)
		}
		record := &kg.Record{}
		if f.Set(record, value); f.Check(record) == nil {
			return value
		}
	}
	require.Failf(t, "no value passes the check", "add %s to cellsWithRules", f.Name)
	return nil
}

func TestEveryDeclaredFieldIsImportedFilteredSortedKeptAndExported(t *testing.T) {
	rows := []map[string]any{{}, {}, {}}
	for _, f := range kg.RecordFields() {
		for i := 0; i < len(rows) && f.Columns != nil; i++ {
			rows[i][f.Columns[0]] = cellOf(t, f, i)
		}
	}
	file, err := json.Marshal(rows)
	require.NoError(t, err)
	g := apptest.NewGraph(t)
	g.MustRun("import", apptest.File(t, "all.json", string(file)))

	var exported []gjson.Result
	for line := range strings.Lines(g.MustRun("export", "--format", "jsonl")) {
		exported = append(exported, gjson.Parse(line))
	}
	require.Len(t, exported, len(rows))
	slices.SortFunc(exported, func(a, b gjson.Result) int { return cmp.Compare(a.Get("title").Str, b.Get("title").Str) })
	for _, f := range kg.RecordFields() {
		if f.Type == kg.TypePlaces {
			continue
		}
		assert.True(t, slices.ContainsFunc(exported, func(row gjson.Result) bool { return row.Get(f.Name).Value() != nil }), "%s is exported", f.Name)
		for i := 0; i < len(rows) && f.Columns != nil && cellsWithRules[f.Name] == nil; i++ {
			assert.Contains(t, exported[i].Get(f.Name).Raw, fmt.Sprint(rows[i][f.Columns[0]]), f.Name)
		}
	}

	g.MustRun("import", "--seller", "North", apptest.File(t, "north.csv", everyOfferField))
	g.MustRun("import", "--seller", "South", apptest.File(t, "south.csv", strings.ReplaceAll(everyOfferField, "\nA", "\nB")))
	graph, err := store.Open(t.Context(), g.Config.Neo4j)
	require.NoError(t, err)
	defer graph.Close()
	for _, start := range []string{"scanned", "saved"} {
		s := g.Serve()
		for list, schema := range map[string]*kg.Schema{"wines": kg.WineSchema, "reviews": kg.ReviewSchema, "offers": kg.OfferSchema} {
			selectIDs := func(argument, kind string, value any) []kg.ID {
				query := fmt.Sprintf(`query($value: %s%s) { list: %s(%s: $value) { nodes { id } } }`, schema.Kind, kind, list, argument)
				return kg.Strings[kg.ID](apptest.Strings(s.Query(query, apptest.Vars{"value": value}), "list.nodes.#.id"))
			}
			nodes, err := graph.Nodes(t.Context(), schema.Kind, selectIDs("filter", "Filter", nil))
			require.NoError(t, err)
			for _, f := range schema.Fields {
				if f.Filter != "" {
					filter, want := filterOn(t, f, nodes)
					assert.ElementsMatch(t, want, selectIDs("filter", "Filter", filter), "%s.%s in a %s index", f.Owner, f.Name, start)
				}
				if f.Order != "" {
					got := selectIDs("orderBy", "Order", map[string]any{"field": f.Order})
					assert.Equal(t, sortedBy(f, nodes), got, "%s.%s in a %s index", f.Owner, f.Name, start)
				}
			}
		}
		s.Stop()
		require.FileExists(t, filepath.Join(g.Config.Data, "index.cache"))
	}
}

// filterOn asks for the value that the first node with one has, and lists the nodes that have it.
func filterOn(t *testing.T, f *kg.Field, nodes []kg.Node) (filter any, want []kg.ID) {
	valueOf := func(node kg.Node) any {
		if f.Type == kg.TypeEdge && f.Targets(node) != nil {
			return kg.Strings[string](f.Targets(node))
		}
		return f.Value(node)
	}
	first := slices.IndexFunc(nodes, func(node kg.Node) bool { return valueOf(node) != nil })
	require.GreaterOrEqual(t, first, 0, "no node has a %s", f.Name)
	for _, node := range nodes {
		if assert.ObjectsAreEqual(valueOf(nodes[first]), valueOf(node)) {
			want = append(want, node.NodeID())
		}
	}
	var condition any
	switch value := valueOf(nodes[first]).(type) {
	case []string:
		condition = value
	case string:
		condition = []string{value}
	case bool:
		condition = &value
	case kg.Date:
		condition = &kg.DateRange{Gte: &value, Lte: &value}
	default:
		condition = &kg.Range{Eq: new(f.Number(nodes[first]))}
	}
	filter = map[kg.Kind]any{kg.KindWine: &kg.WineFilter{}, kg.KindReview: &kg.ReviewFilter{}, kg.KindOffer: &kg.OfferFilter{}}[f.Owner]
	f.SetCondition(filter, condition)
	return filter, want
}

func sortedBy(f *kg.Field, nodes []kg.Node) []kg.ID {
	rank := func(node kg.Node) float64 {
		if number := f.Number(node); !math.IsNaN(number) {
			return number
		}
		return math.Inf(1)
	}
	return kg.IDsOf(slices.SortedFunc(slices.Values(nodes), func(a, b kg.Node) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(a.NodeID(), b.NodeID()))
	}))
}

func TestTheGraphQLSchemaAgreesWithTheTable(t *testing.T) {
	text, err := os.ReadFile(filepath.Join(shared.Checkout(t), "schema.graphqls"))
	require.NoError(t, err)
	schema := gqlparser.MustLoadSchema(&ast.Source{Input: string(text)})
	typeAt := func(name, path string) string {
		for step := range strings.SplitSeq(path, ".") {
			require.Contains(t, schema.Types, name)
			field := schema.Types[name].Fields.ForName(step)
			if field == nil {
				return ""
			}
			name = field.Type.Name()
		}
		return name
	}
	scalars := map[kg.Type]string{kg.TypeInt: "Int", kg.TypeFloat: "Float", kg.TypeBool: "Boolean", kg.TypeDate: "Date"}
	for _, declared := range kg.Schemas(kg.Indexed, kg.Document) {
		require.Equal(t, declared.Kind.IsPublic(), schema.Types[string(declared.Kind)] != nil, declared.Kind)
	}
	for _, f := range kg.Fields() {
		owner, name := string(f.Owner), string(f.Owner)+"."+f.Name
		switch {
		case !f.Owner.IsPublic():
		case f.Type == kg.TypeEdge:
			assert.Equal(t, string(f.Target), typeAt(owner, f.Name), name)
		case f.InRecord && scalars[f.Type] != "":
			assert.Equal(t, scalars[f.Type], typeAt(owner, f.Name), name)
		case f.InRecord:
			assert.NotEmpty(t, typeAt(owner, f.Name), name)
		}
		if f.Filter != "" {
			assert.NotEmpty(t, typeAt(owner+"Filter", f.Filter), name)
		}
		if f.Order != "" {
			assert.NotNil(t, cmp.Or(schema.Types[owner+"OrderField"], schema.Types["OrderField"]).EnumValues.ForName(string(f.Order)), name)
		}
		if f.Dimension != "" {
			assert.NotNil(t, schema.Types["Dimension"].EnumValues.ForName(string(f.Dimension)), name)
		}
	}
}
