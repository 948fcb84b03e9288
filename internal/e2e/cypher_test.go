package e2e_test

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/winegraph/winegraph/internal/analysis/cookbook"
	"github.com/winegraph/winegraph/internal/testkit/apptest"
	"github.com/winegraph/winegraph/kg/store"
)

// cookbookReviews are few enough to work every recipe's answer out by hand. From Carneros and from
// Pauillac, several ways lead to the country.
const cookbookReviews = `title,winery,variety,country,province,region_1,points,price,taster_name,description
Alder 2012 Cabernet,Alder,Cabernet Sauvignon,US,California,Carneros,94,50,Sample A,Cassis and French oak. Serve with lamb.
Birch 2012 Cabernet,Birch,Cabernet Sauvignon,US,California,Carneros,90,60,Sample B,Cassis and vanilla from American oak.
Cedar 1852 Vineyards 2011 Cabernet,Cedar,Cabernet Sauvignon,US,California,Napa Valley,85,20,,Mint and no cassis.
Dune NV Cabernet,Dune,Cabernet Sauvignon,US,California,Napa Valley,83,,,Mint and tar.
Château Elm 2010 Pauillac,Elm,Merlot,France,Bordeaux,Pauillac,96,200,Sample A,Graphite and tar.
Château Fir 2009 Pauillac,Fir,Merlot,France,Bordeaux,Pauillac,91,,Sample A,Plum.
Château Fir 1998 Pauillac,Fir,Merlot,France,Bordeaux,Pauillac,92,,Sample A,Leather.
Gorse 2015 Malbec,Gorse,Malbec,Chile,Central Valley,,80,8,Sample B,Cherry and violet.
Heath 2015 Tempranillo,Heath,Tempranillo,US,California,Central Valley,82,9,Sample B,Dill.
`

func runRecipe(t *testing.T, s *apptest.Server, recipe cookbook.Recipe, parameters apptest.Vars) gjson.Result {
	t.Helper()
	var merged apptest.Vars
	require.NoError(t, json.Unmarshal(recipe.Parameters, &merged))
	for name := range merged {
		if value, given := parameters[name]; given {
			merged[name] = value
		}
	}
	result := s.Query(`query ($s: String!, $p: JSON) { cypher(statement: $s, parameters: $p) { rows truncated } }`,
		apptest.Vars{"s": recipe.Statement, "p": merged})
	return result.Get("cypher.rows")
}

func TestCookbookAnswers(t *testing.T) {
	g := apptest.NewGraph(t)
	s := g.Serve(apptest.File(t, "few.csv", cookbookReviews))
	g.Cypher(`CREATE (m:Model {id: 'model_x', name: 'x', version: 1, promotedFor: ['POINTS', 'AT_LEAST_90']})
		WITH m MATCH (r:Review)
		CREATE (r)<-[:ABOUT]-(:Prediction {task: 'POINTS', value: 90.0, heldOut: r.points <> 80})-[:BY_MODEL]->(m),
		       (r)<-[:ABOUT]-(:Prediction {task: 'AT_LEAST_90', probability: 0.7, heldOut: true})-[:BY_MODEL]->(m)`, nil)
	require.NoError(t, s.AwaitAnalystIndexes(t.Context()))
	g.Cypher(`CALL db.index.fulltext.awaitEventuallyConsistentIndexRefresh()`, nil)

	// Each is a gjson path into the rows, and what it must find.
	want := map[string][2]string{
		"Count the nodes":                             {`#(0=="Review").1`, `9`},
		"Count the edges":                             {`#(0=="WROTE").1`, `7`},
		"Reconcile the imports":                       {`0.[1,2,6,8]`, `[9,9,0,9]`},
		"Note the version of the data and the models": {`0.1.0.name`, `"x"`},
		"See why a query is slow":                     {`#.1`, `[96,94]`},
		"Search the notes":                            {`#.0`, `["Gorse 2015 Malbec"]`},
		"Export a table":                              {`#(1=="Dune NV Cabernet").[2,3,4,5]`, `[null,83,null,null]`},
		"Connect two wineries":                        {`0.0.3`, `"tar"`},
		"Rank regions":                                {`[#.[0,2,3],1.1,4.1]`, `[[["Carneros",2,92],["Pauillac",3,92],["Napa Valley",2,84],["Central Valley",1,82],["Central Valley",1,80]],["Haut-Médoc","Médoc","Left Bank","Bordeaux","France"],["Chile"]]`},
		"Chart a grape by vintage":                    {`@this`, `[[2011,1,85,20],[2012,2,92,55]]`},
		"Compare great and poor vintages":             {`#.[0,1,2.0]`, `[["not ideal",1,"mint"],["great",2,"cassis"]]`},
		"Describe classic and outstanding Bordeaux":   {`#(0=="outstanding").[1,2]`, `[1,[{"name":"plum","share":1}]]`},
		"Find the words of 90 points":                 {`0.[0,2.0.lift,2.0.support]`, `["Cabernet Sauvignon",2,2]`},
		"Compare French and American oak":             {`#.[1,2,3]`, `[["American oak",1,90],["French oak",1,94]]`},
		"Describe a group of wines, and its food":     {`1.1`, `[{"name":"lamb","reviews":1}]`},
		"Measure each taster's generosity":            {`@this`, `[["Sample A",1,4],["Sample B",1,-4]]`},
		"Find the most reliable taster":               {`@this`, `[["Sample A",4,1],["Sample B",3,0.333]]`},
		"List the model's largest misses":             {`0.[0,1,2]`, `["Heath 2015 Tempranillo",82,90]`},
		"Compare models by taster and country":        {`#(1=="France").2.0.[reviews,meanError]`, `[3,3]`},
	}
	require.Len(t, cookbook.Recipes(), len(want))
	assert.Len(t, s.Query(`{ cypherCookbook { title description statement parameters } }`, nil).Get("cypherCookbook").Array(), len(want))
	parameters := apptest.Vars{"minReviews": 1, "minSupport": 1, "variety": "Cabernet Sauvignon", "from": "Dune", "to": "Elm"}
	for _, recipe := range cookbook.Recipes() {
		rows := runRecipe(t, s, recipe, parameters)
		found := rows.Get(want[recipe.Title][0]).Raw
		if assert.NotEmpty(t, found, "%s: %s", recipe.Title, rows.Get("@ugly")) {
			assert.JSONEq(t, want[recipe.Title][1], found, recipe.Title)
		}
	}
}

func TestCypherEverywhere(t *testing.T) {
	g := apptest.NewGraph(t)
	s := g.Serve(apptest.SampleFile(t))
	const field = `query ($s: String!) { cypher(statement: $s, maxRows: 2) { rows truncated plan } }`

	t.Run("the schema for analysts has all that the graph has", func(t *testing.T) {
		schema := store.GraphSchema()
		for _, row := range g.Cypher(`MATCH (n) WHERE NOT n:Change AND NOT n:Setting AND NOT n:Winegraph
			UNWIND keys(n) AS key RETURN DISTINCT labels(n)[0], key`, nil) {
			assert.Contains(t, schema.Labels[row[0].(string)], row[1], row[0])
		}
		for _, row := range g.Cypher(`MATCH (a)-[e]->(b) RETURN DISTINCT labels(a)[0], type(e), labels(b)[0]`, nil) {
			assert.Contains(t, schema.Patterns(), fmt.Sprintf("(:%s)-[:%s]->(:%s)", row...))
		}
	})

	t.Run("in GraphQL", func(t *testing.T) {
		assert.Equal(t, `[[2],true]`, s.Query(field, apptest.Vars{"s": "UNWIND [1, 2, 3] AS n RETURN n"}).Get("cypher.[rows.1,truncated].@ugly").Raw)
		assert.Equal(t, "ProduceResults", s.Query(field, apptest.Vars{"s": "EXPLAIN RETURN 1"}).Get("cypher.plan.operator").Str)
		assert.Equal(t, "FORBIDDEN", s.Post(field, apptest.Vars{"s": "MATCH (n) DETACH DELETE n"}).Code())
		assert.Equal(t, "UNAUTHENTICATED", s.WithKey("").Post(field, apptest.Vars{"s": "RETURN 1"}).Code())
		assert.Contains(t, s.Post(field, apptest.Vars{"s": "MATCH (w:Wine) RETURN w.name"}).Get("errors.0.message").Str, "title")
		inline := s.Query(`{ cypher(statement: "RETURN $n + 2", parameters: {n: 9007199254740993}) { rows } }`, nil)
		assert.EqualValues(t, int64(9007199254740995), inline.Get("cypher.rows.0.0").Int())
	})

	t.Run("over HTTP", func(t *testing.T) {
		post := func(body string) rawAnswer { return sendRaw(t, s.Client, http.MethodPost, "/cypher", body) }
		whole := post(`{"statement": "UNWIND range(1, $n) AS n RETURN n", "parameters": {"n": 30000}}`)
		assert.Equal(t, `[30000,30000,false]`, whole.Get("[rows.#,rowCount,truncated]").Raw)
		assert.Equal(t, "a,b\n'=é,\n", post(`{"statement": "RETURN '=é' AS a, null AS b", "format": "csv"}`).Body)
		assert.Equal(t, `{"a":[1]}`+"\n", post(`{"statement": "RETURN [1] AS a", "format": "jsonl"}`).Body)
		assert.Equal(t, http.StatusForbidden, post(`{"statement": "CREATE ()"}`).Status)
		assert.Equal(t, http.StatusUnauthorized, sendRaw(t, s.WithKey(""), http.MethodPost, "/cypher", `{"statement": "RETURN 1"}`).Status)
		assert.Equal(t, "LIMIT_EXCEEDED", post(`{"statement": "MATCH (a), (b), (c), (d) RETURN max(a.id < b.id OR c.id < d.id)", "timeoutSeconds": 0.2}`).Code())

		const failsLate = `{"statement": "UNWIND range(60000, 0, -1) AS n RETURN 1000000 / n, n"`
		assert.Equal(t, "INVALID", post(failsLate+`}`).Code())
		assert.Error(t, post(failsLate+`, "format": "csv"}`).Err, "a broken file must not look whole")
		assert.Equal(t, "LIMIT_EXCEEDED", post(`{"statement": "UNWIND [1, 2] AS n RETURN n", "format": "csv", "maxRows": 1}`).Code())
	})

	t.Run("on the command line", func(t *testing.T) {
		assert.Equal(t, []string{"n", "t", "9007199254740993", "Côte"},
			strings.Fields(g.MustRun("cypher", "RETURN $n AS n, $t AS t", "-p", "n=9007199254740993", "-p", "t=Côte")))
		cut := g.Run("UNWIND $list AS n RETURN n", "cypher", "-", "--params", `{"list": [1, 2, 3]}`, "--format", "csv", "--max-rows", "2")
		rows, err := csv.NewReader(strings.NewReader(cut.Stdout)).ReadAll()
		require.NoError(t, err)
		assert.Equal(t, [][]string{{"n"}, {"1"}, {"2"}}, rows)
		assert.Contains(t, cut.Stderr, "cut after 2 rows")
		assert.Contains(t, g.MustRun("cypher", "PROFILE MATCH (w:Wine) RETURN count(w)"), "db hits")
		assert.Equal(t, 1, g.Run("", "cypher", "CREATE ()").Status)

		advice := g.MustRun("doctor")
		assert.Contains(t, advice, "cypher-shell -a "+g.Config.Neo4j.URI)
		assert.NotContains(t, advice, g.Config.Neo4j.Password)
	})

	t.Run("the example runs as written", func(t *testing.T) {
		c := s.Client
		c.T = t
		result := c.Example(t, "Cypher", apptest.Vars{"statement": "RETURN $n AS n", "parameters": apptest.Vars{"n": int64(9007199254740993)}})
		assert.Equal(t, `{"columns":["n"],"rows":[[9007199254740993]],"truncated":false}`, result.Get("cypher.@ugly").Raw)
	})
}
