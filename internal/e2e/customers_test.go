package e2e_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/winegraph/winegraph/internal/access"
	"github.com/winegraph/winegraph/internal/cli"
	"github.com/winegraph/winegraph/internal/testkit/apptest"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/cypher"
)

const (
	cellarList = `sku,title,winery,variety,country,region
R1,Alder 2019 Pinot Noir,Alder,Pinot Noir,France,Burgundy
R2,Birch 2019 Malbec,Birch,Malbec,Argentina,Mendoza
R3,Cedar 2019 Tempranillo,Cedar,Tempranillo,Spain,Rioja
W1,Damson 2021 Riesling,Damson,Riesling,Germany,Mosel
W2,Elm 2021 Chardonnay,Elm,Chardonnay,France,Chablis
W3,Fir 2021 Albarino,Fir,Albariño,Spain,Rias Baixas
NEW,Gorse 2022 Riesling,Gorse,Riesling,Germany,Mosel
`
	record      = `mutation ($events: [InteractionInput!]!) { recordInteractions(input: $events) { recorded present } }`
	forCustomer = `query ($customer: String!, $filter: WineFilter) {
		recommend(customer: $customer, filter: $filter) { score reason like { id } offer { price } wine { skus } } }`
)

// cellarOrders has six people who buy R1 and W3, five who buy W1 and W2, and two who buy R1 and R3.
func cellarOrders() string {
	orders := "Customer ID;SKU;Event;Stars;Date\n"
	for pair, people := range map[[2]string]int{{"R1", "W3"}: 6, {"W1", "W2"}: 5, {"R1", "R3"}: 2} {
		for i := range people {
			for day, sku := range pair {
				orders += fmt.Sprintf("patron-%s-%d;%s;bought;;%d.05.2024 18:30\n", pair[1], i, sku, 13+day)
			}
		}
	}
	return orders
}

// cellar is a server with cellarList and cellarOrders.
type cellar struct {
	*apptest.Server
	graph  *apptest.Graph
	orders string
}

func newCellar(t *testing.T, g *apptest.Graph) cellar {
	return cellar{g.Serve(apptest.File(t, "wines.csv", cellarList)), g, apptest.File(t, "orders.csv", cellarOrders())}
}

// run returns once the server has seen what the command wrote.
func (c cellar) run(args ...string) gjson.Result {
	out := c.graph.MustRun(append(args, "--json")...)
	_, err := c.Mirror.Latest(context.Background())
	require.NoError(c.T, err)
	return gjson.Parse(out)
}

func (c cellar) record(events ...vars) string {
	return c.Query(record, vars{"events": events}).Get("recordInteractions.[recorded,present]").Raw
}

func (c cellar) recommend(customer string, filter vars) (gjson.Result, []string) {
	found := c.Query(forCustomer, vars{"customer": customer, "filter": filter}).Get("recommend")
	return found, apptest.Strings(found, "#.wine.skus.0")
}

func (c cellar) idOf(sku string) string {
	return c.Query(`query ($sku: String!) { wines(filter: {sku: [$sku]}) { nodes { id } } }`, vars{"sku": sku}).Get("wines.nodes.0.id").Str
}

func (c cellar) alsoChosen(sku string) []string {
	return apptest.Strings(c.WithKey("").Query(`query ($sku: String!) { wines(filter: {sku: [$sku]}) { nodes { alsoChosen { skus } } } }`, vars{"sku": sku}),
		"wines.nodes.0.alsoChosen.#.skus.0")
}

func (c cellar) count(pattern string) int64 {
	return c.graph.Cypher("MATCH "+pattern+" RETURN count(*)", nil)[0][0].(int64)
}

func TestRecommendationsFromBehaviour(t *testing.T) {
	g := apptest.NewGraph(t)
	c := newCellar(t, g)
	const counts = "[rows,added,present,repeated,rejected]"
	first := c.run("import", "--interactions", c.orders)
	require.Equal(t, "[26,26,0,0,0]", first.Get(counts).Raw)

	t.Run("a file or an event twice changes nothing", func(t *testing.T) {
		event := vars{"customer": "again", "sku": "R2", "kind": "VIEW"}
		assert.Equal(t, "[1,1]", c.record(event, event))
		before := c.Mirror.View().Version()
		assert.Equal(t, "[0,1]", c.record(event))
		assert.Equal(t, "[26,0,26,0,0]", c.run("import", "--interactions", c.orders).Get(counts).Raw)
		assert.Equal(t, before, c.Mirror.View().Version())
	})

	t.Run("every row is accounted for, and an import can be undone", func(t *testing.T) {
		file := apptest.File(t, "more.csv", "customer,sku,kind,rating,date\npatron-W3-0,R1,PURCHASE,,2024-05-13T18:30:00Z\n"+
			"ivy,"+c.idOf("R2")+",,4,2024-01-02\nivy,R2,RATING,4,2024-01-02\nivy,NOPE,VIEW,,\n,R2,VIEW,,\nivy,R2,RATING,9,\n")
		assert.Equal(t, "[6,1,1,1,3]", c.run("import", "--interactions", "--dry-run", file).Get(counts).Raw)
		assert.Zero(t, c.count(`(:Customer {key: 'ivy'})`))
		account := c.run("import", "--interactions", file)
		assert.Equal(t, "[[6,1,1,1,3],[5,6,7]]", account.Get("["+counts+",rejections.#.line]").Raw)
		assert.Contains(t, g.MustRun("imports"), account.Get("id").Str)
		assert.Equal(t, "[1,1]", c.run("imports", "undo", account.Get("id").Str).Get("[removed,kept]").Raw)
		assert.Zero(t, c.count(`(:Customer {key: 'ivy'})`))
		assert.EqualValues(t, 2, c.count(`(:Customer {key: 'patron-W3-0'})-->()`))

		refused := c.Post(record, vars{"events": []vars{{"customer": "ivy", "sku": "R1", "kind": "VIEW"}, {"customer": "ivy", "sku": "NOPE", "kind": "VIEW"}}})
		assert.Equal(t, `["NOT_FOUND","input.1.sku"]`, refused.Get("errors.0.extensions.[code,field]").Raw)
		assert.Zero(t, c.count(`(:Customer {key: 'ivy'})`))

		uploaded := uploadTo(t, c.Server, c.Key, `mutation ($file: Upload!, $options: ImportOptions) {
			importInteractions(file: $file, options: $options, kind: VIEW) { id added } }`, "user,sku\nivy,R1\n", nil).Get("data.importInteractions")
		assert.EqualValues(t, 1, uploaded.Get("added").Int())
		assert.Equal(t, uploaded.Get("id").Str, c.Query(`{ interactionImports { id } }`, nil).Get("interactionImports.0.id").Str)
		assert.Equal(t, `{"removed":1}`, c.Query(`mutation ($id: ID!) { undoInteractionImport(id: $id) { removed } }`, vars{"id": uploaded.Get("id").Str}).
			Get("undoInteractionImport").Raw)
	})

	t.Run("it follows each event at once", func(t *testing.T) {
		found, skus := c.recommend("ash", nil)
		require.Len(t, skus, 7)
		assert.Equal(t, "R1", skus[0], "a stranger gets the most popular wine")
		assert.Equal(t, `["Popular with other customers.",null]`, found.Get("0.[reason,like]").Raw)

		c.record(vars{"customer": "ash", "sku": "R1", "kind": "PURCHASE"})
		found, skus = c.recommend("ash", nil)
		assert.Equal(t, "W3", skus[0])
		assert.Equal(t, "Customers who chose Alder 2019 Pinot Noir also chose this.", found.Get("0.reason").Str)
		assert.NotContains(t, skus, "R1")
		assert.NotContains(t, found.Get(`#(wine.skus.0=="R3").reason`).Str, "ustomers", "only two people chose both")

		for _, rating := range []int{1, 5, 1} {
			assert.Equal(t, "[1,0]", c.record(vars{"customer": "ash", "sku": "R1", "rating": rating}))
			_, skus = c.recommend("ash", nil)
			assert.Equal(t, "W3", skus[map[int]int{5: 0, 1: len(skus) - 1}[rating]], "after a rating of %d", rating)
		}
	})

	t.Run("a wine that nobody has chosen is found by similarity", func(t *testing.T) {
		c.record(vars{"customer": "oak", "wine": c.idOf("W1"), "rating": 5})
		found, skus := c.recommend("oak", nil)
		assert.Equal(t, []string{"W2", "NEW"}, skus[:2])
		assert.Contains(t, found.Get("1.reason").Str, "Damson 2021 Riesling")
	})

	t.Run("the operations run as they are written", func(t *testing.T) {
		assert.EqualValues(t, 1, c.Example(t, "Record", vars{"events": []vars{{"customer": "yew", "sku": "W1", "kind": "RATING", "rating": 4.5, "date": "2024-03-01"}}}).
			Get("recordInteractions.recorded").Int())
		assert.Equal(t, `[["W2"],["R1"]]`, c.Example(t, "ForCustomer", vars{"customer": "yew", "filter": vars{"country": []string{"France"}}}).Get("recommend.#.wine.skus").Raw)
	})

	t.Run("offers name wines, and filter them", func(t *testing.T) {
		const header = "sku,title,winery,price\n"
		c.run("import", "--seller", "North", apptest.File(t, "north.csv", header+"7,Elm 2021 Chardonnay,Elm,21\n"))
		c.run("import", "--seller", "South", apptest.File(t, "south.csv", header+"7,Birch 2019 Malbec,Birch,12\n"))
		assert.Contains(t, c.Post(record, vars{"events": []vars{{"customer": "box", "sku": "7", "kind": "VIEW"}}}).Raw, "name the seller")
		c.record(vars{"customer": "box", "sku": "7", "seller": "south", "kind": "VIEW"})
		assert.EqualValues(t, 1, c.count(`(:Customer {key: 'box'})-->(:Wine {title: 'Birch 2019 Malbec'})`))
		found, _ := c.recommend("oak", vars{"offer": vars{"seller": []string{"North"}}})
		assert.Equal(t, "[21]", found.Get("#.offer.price").Raw)
	})

	t.Run("events follow a merge, and wait for a deleted wine", func(t *testing.T) {
		list := apptest.File(t, "late.csv", "sku,title,winery\nL1,Hazel 2018 Syrah,Hazel\n")
		late := c.run("import", list).Get("id").Str
		c.record(vars{"customer": "lime", "sku": "L1", "kind": "PURCHASE"})
		c.run("imports", "undo", late)
		assert.Empty(t, c.idOf("L1"))
		assert.EqualValues(t, 1, c.count(`(:Customer {key: 'lime'})-->(:RemovedWine)`))
		c.recommend("lime", nil)
		c.run("import", list)
		assert.Zero(t, c.count(`(:RemovedWine)`))

		former := c.idOf("L1")
		c.Query(`mutation ($keep: ID!, $other: ID!) { merge(keep: $keep, others: [$other]) { __typename } }`, vars{"keep": c.idOf("R3"), "other": former})
		assert.Equal(t, "[0,1]", c.record(vars{"customer": "lime", "wine": former, "kind": "PURCHASE"}))
		found, _ := c.recommend("lime", nil)
		assert.NotContains(t, found.Raw, "R3")
	})

	t.Run("events follow a product that is retitled", func(t *testing.T) {
		const header = "sku,title,winery,price\n"
		c.run("import", "--seller", "East", apptest.File(t, "east.csv", header+"E1,Juniper 2020 Gamay,Juniper,15\n"))
		c.record(vars{"customer": "rowan", "sku": "E1", "kind": "PURCHASE"})
		c.run("import", "--seller", "East", apptest.File(t, "east.csv", header+"E1,Juniper 2021 Gamay,Juniper,15\n"))
		assert.EqualValues(t, 1, c.count(`(:Customer {key: 'rowan'})-->(:Wine {vintage: 2021})`))
		assert.EqualValues(t, 1, c.count(`(:Customer {key: 'rowan'})-->()`))
	})

	t.Run("evaluate scores the graph's customers", func(t *testing.T) {
		assert.Equal(t, `["popularity","neighbours","recommend"]`, c.run("evaluate", "--interactions").Get("rows.#.0").Raw)
	})

	t.Run("a backup holds them", func(t *testing.T) {
		file, events := filepath.Join(t.TempDir(), "backup"), c.count(`()-[:INTERACTED]->()`)
		g.MustRun("backup", file)
		c.Stop()
		g.Cypher(`MATCH (n) DETACH DELETE n`, nil)
		g.MustRun("restore", file)
		c.Server = g.Serve()
		assert.Equal(t, events, c.count(`()-[:INTERACTED]->()`))
		assert.Equal(t, []string{"W3"}, c.alsoChosen("R1"))
	})
}

// callToolOverStdio returns the answer of `winegraph mcp` as JSON.
func callToolOverStdio(t *testing.T, g *apptest.Graph, tool string, arguments vars, flags ...string) string {
	ours, theirs := net.Pipe()
	var command sync.WaitGroup
	defer command.Wait()
	command.Go(func() {
		cli.Run(t.Context(), slices.Concat([]string{"mcp"}, flags, g.Flags()), theirs, theirs, io.Discard)
	})
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), &mcp.IOTransport{Reader: ours, Writer: ours}, nil)
	require.NoError(t, err)
	defer session.Close()
	result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: tool, Arguments: arguments})
	require.NoError(t, err)
	answer, err := json.Marshal(result)
	require.NoError(t, err)
	return string(answer)
}

func TestCustomersArePrivate(t *testing.T) {
	g := apptest.NewGraph(t)
	c := newCellar(t, g)
	keyOf := func(scopes string) apptest.Client {
		return c.WithKey(strings.TrimSpace(g.MustRun("keys", "create", strings.ReplaceAll(scopes, ",", " "), "--scopes", scopes)))
	}
	staff, trusted := keyOf("write,cypher,train,images"), keyOf("cypher,customers")
	const everything = `{ cypher(statement: "MATCH (n) RETURN properties(n)") { rows } }`
	staff.Query(everything, nil)

	t.Run("a statement that began before the first customer does not show them", func(t *testing.T) {
		arrive, server := sync.OnceFunc(func() { c.run("import", "--interactions", c.orders) }), g.Config.Neo4j
		gateway, err := cypher.Open(cypher.Config{URI: server.URI, User: server.User, Password: server.Password, Permit: func(ctx context.Context) error {
			defer arrive()
			return c.Customers.PermitCypher(ctx)
		}})
		require.NoError(t, err)
		defer gateway.Close()
		analyst := access.As(t.Context(), access.Caller{Name: "analyst", Scopes: []access.Scope{access.Cypher}})
		_, err = gateway.Collect(analyst, cypher.Query{Statement: `MATCH (n) RETURN n.key`})
		assert.Equal(t, kg.Forbidden, kg.CodeOf(err))
	})
	ids := g.Cypher(`MATCH (c:Customer {key: 'patron-W2-0'}), (i:InteractionImport) RETURN c.id, i.id`, nil)[0]

	t.Run("nothing shows them without the scope", func(t *testing.T) {
		for _, operation := range []string{
			`{ recommend(customer: "patron-W2-0") { score } }`, `{ interactionImports { id } }`, everything,
			`{ cypher(statement: "PROFILE MATCH (w:Wine) RETURN COUNT { (w)--() }") { plan } }`,
			`mutation { recordInteractions(input: []) { recorded } }`, `mutation { forgetCustomer(customer: "patron-W2-0") { found } }`,
		} {
			assert.Equal(t, "FORBIDDEN", staff.Post(operation, nil).Code(), operation)
			assert.Equal(t, "UNAUTHENTICATED", c.WithKey("").Post(operation, nil).Code(), operation)
		}
		assert.Contains(t, sendRaw(t, staff, http.MethodPost, "/cypher", `{"statement": "MATCH (n) RETURN n"}`).Raw, "customers scope")
		assert.Contains(t, callTool(t, staff, "cypher", `{"statement": "MATCH (n) RETURN n"}`).Raw, "customers scope")
		overStdio := func(flags ...string) string {
			return callToolOverStdio(t, g, "cypher", vars{"statement": "MATCH (n:Customer) RETURN n.key"}, flags...)
		}
		assert.Contains(t, overStdio(), "customers scope")
		assert.Contains(t, overStdio("--customers"), "patron-W2-0")
		assert.Contains(t, trusted.Query(everything, nil).Raw, "patron-W2-0")

		seen := staff.Query(`query ($ids: [ID!]!, $wine: ID!) {
			nodes(ids: $ids) { id } imports { nodes { id name } } jobs { nodes { result } }
			changes(after: 0) { entries { added updated removed } } neighbourhood(id: $wine, depth: 3) { nodes { id } } }`, vars{"ids": ids, "wine": c.idOf("W2")})
		assert.Equal(t, "[null,null]", seen.Get("nodes").Raw)
		assert.NotRegexp(t, "(?i)customer|patron|interact|orders", seen.Raw+g.MustRun("export", "--format", "jsonl"))
		assert.Equal(t, "NOT_FOUND", staff.Post(`mutation ($id: ID!) { undoImport(id: $id) { id } }`, vars{"id": ids[1]}).Code())
		assert.Contains(t, g.Run("", "serve", "--public", "customers").Stderr, "cannot be public")
	})

	t.Run("one who is forgotten leaves the graph, the log and every replica's model", func(t *testing.T) {
		replica := cellar{Server: g.Serve()}
		assert.Equal(t, []string{"W3"}, c.alsoChosen("R1"), "two people are too few")
		assert.Equal(t, []string{"W2"}, replica.alsoChosen("W1"))
		_, stranger := c.recommend("stranger", nil)
		require.Len(t, stranger, 7)

		const forget = `mutation { forgetCustomer(customer: "patron-W2-0") { found interactions } }`
		assert.Equal(t, `{"found":true,"interactions":2}`, trusted.Query(forget, nil).Get("forgetCustomer").Raw)
		assert.Equal(t, `{"found":false,"interactions":0}`, trusted.Query(forget, nil).Get("forgetCustomer").Raw)
		_, err := replica.Mirror.Latest(t.Context())
		require.NoError(t, err)
		for _, server := range []cellar{c, replica} {
			assert.Empty(t, server.alsoChosen("W1"), "four people are too few")
			forgotten, _ := server.recommend("patron-W2-0", nil)
			unknown, _ := server.recommend("stranger", nil)
			assert.Equal(t, unknown.Raw, forgotten.Raw)
		}
		left := fmt.Sprint(g.Cypher(`MATCH (n) RETURN properties(n)`, nil))
		assert.NotContains(t, left, "patron-W2-0")
		assert.Equal(t, 1, strings.Count(left, ids[0].(string)), "only the removal of a random ID is logged")

		assert.EqualValues(t, 2, c.run("customers", "forget", "patron-W2-1").Get("interactions").Int())
		assert.Contains(t, g.Run("", "customers", "forget", "patron-W2-1").Stderr, "no customer")
	})
}
