package e2e_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/winegraph/winegraph/internal/testkit/apptest"
)

func callTool(t *testing.T, c apptest.Client, name, arguments string) gjson.Result {
	return callToolAt(t, c, "/mcp", name, arguments)
}

func callToolAt(t *testing.T, c apptest.Client, path, name, arguments string) gjson.Result {
	body, err := json.Marshal(apptest.Vars{
		"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": apptest.Vars{"name": name, "arguments": json.RawMessage(arguments)},
	})
	require.NoError(t, err)
	return sendRaw(t, c, http.MethodPost, path, string(body), "Accept", "application/json, text/event-stream").Get("result")
}

func TestMCP(t *testing.T) {
	s := apptest.NewGraph(t).Serve(apptest.SampleFile(t))
	anyone := s.WithKey("")

	t.Run("it gives what GraphQL gives", func(t *testing.T) {
		graphQL := s.Query(`{
			search(text: "cherry", filter: {points: {gte: 88}, not: {region: ["Italy"]}}, first: 3) { hits { wine { id } review { id } } }
			ask(question: "a red under $40", first: 3) { hits { wine { id } } }
			reviewStats(groupBy: COUNTRY, first: 3) { count } }`, nil)
		found := callTool(t, anyone, "search_wines", `{"text": "cherry", "filter": {"minPoints": 88, "exceptRegions": ["Italy"]}, "limit": 3}`)
		require.Len(t, found.Get("structuredContent.hits").Array(), 3)
		assert.Equal(t, graphQL.Get("search.hits.#.[wine.id,review.id]").Raw, found.Get("structuredContent.hits.#.[wine.id,reviewIds.0]").Raw)
		assert.Equal(t, graphQL.Get("ask.hits.#.wine.id").Raw,
			callTool(t, anyone, "ask", `{"earlierQuestions": ["a red"], "question": "under $40", "limit": 3}`).Get("structuredContent.hits.#.wine.id").Raw)
		assert.Equal(t, graphQL.Get("reviewStats.#.count").Raw,
			callTool(t, anyone, "review_stats", `{"groupBy": "COUNTRY", "limit": 3}`).Get("structuredContent.groups.#.reviews").Raw)

		cited := found.Get("structuredContent.hits.0.reviewIds.0").Raw
		assert.Equal(t, cited, callTool(t, anyone, "get_wine", `{"wineId": `+cited+`}`).Get("structuredContent.reviews.0.reviewId").Raw)
		assert.Equal(t, `[["plum"],["oak"]]`, callTool(t, anyone, "analyze_note", `{"text": "Plum, no oak."}`).Get("structuredContent.[descriptors,lacks]").Raw)
	})

	t.Run("it forgives slips whose meaning is plain", func(t *testing.T) {
		exact := callTool(t, anyone, "search_wines", `{"filter": {"regions": ["France"], "styles": ["ROSE", "RED"]}, "sortBy": "BEST_VALUE"}`)
		require.NotEmpty(t, exact.Get("structuredContent.hits").Array())
		assert.Equal(t, exact.Raw,
			callTool(t, anyone, "search_wines", `{"text": null, "filter": {"regions": "France", "styles": ["Rosé", "red"]}, "sortBy": "best value"}`).Raw)
		assert.Contains(t, exact.Get("content.0.text").Str, "France > ")
	})

	t.Run("it sorts, and says what a taster writes", func(t *testing.T) {
		taster := s.Query(`{ tasters(first: 1) { nodes { name reviews { totalCount } } } }`, nil).Get("tasters.nodes.0")
		stats := callTool(t, anyone, "review_stats", `{"filter": {"tasters": [`+taster.Get("name").Raw+`]}}`).Get("structuredContent")
		assert.Equal(t, taster.Get("reviews.totalCount").Int(), stats.Get("all.reviews").Int())
		assert.NotEmpty(t, stats.Get("typicalDescriptors").Array())
		assert.Equal(t,
			s.Query(`{ search(text: "cherry", filter: {not: {variety: ["Merlot"]}}) { wines(orderBy: {field: PRICE}, first: 10) { nodes { id } } } }`, nil).Get("search.wines.nodes.#.id").Raw,
			callTool(t, anyone, "search_wines", `{"text": "cherry", "filter": {"exceptVarieties": ["Merlot"]}, "sortBy": "CHEAPEST"}`).Get("structuredContent.hits.#.wine.id").Raw)
	})

	t.Run("every tool has a title, and says that it only reads", func(t *testing.T) {
		tools := sendRaw(t, anyone, http.MethodPost, "/mcp", `{"jsonrpc": "2.0", "id": 1, "method": "tools/list"}`,
			"Accept", "application/json, text/event-stream").Get("result.tools").Array()
		require.NotEmpty(t, tools)
		for _, tool := range tools {
			assert.NotEmpty(t, tool.Get("title").Str, tool.Get("name").Str)
			assert.Equal(t, "[true,false,false]", tool.Get("annotations.[readOnlyHint,destructiveHint,openWorldHint]").Raw)
		}
	})

	t.Run("a batch has a limit", func(t *testing.T) {
		calls := make([]string, 12)
		for i := range calls {
			calls[i] = fmt.Sprintf(`{"jsonrpc": "2.0", "id": %d, "method": "tools/call", "params": {"name": "review_stats"}}`, i)
		}
		answers := sendRaw(t, anyone, http.MethodPost, "/mcp", "["+strings.Join(calls, ",")+"]", "Accept", "application/json, text/event-stream")
		assert.Equal(t, 2, strings.Count(answers.Body, "may call 10 tools"))
	})

	t.Run("it applies scopes and bounds, and explains mistakes", func(t *testing.T) {
		const statement = `{"statement": "UNWIND range(1, 999) AS i RETURN $n", "parameters": {"n": 9007199254740993}}`
		assert.Equal(t, `[9007199254740993,200,true]`, callTool(t, s.Client, "cypher", statement).Get("structuredContent.[rows.0.0,rows.#,truncated]").Raw)
		for _, c := range [][3]string{
			{"cypher", statement, "needs a key with the cypher scope"},
			{"search_wines", `{"limit": 51}`, "maximum"},
			{"search_wines", `{"filter": {"varieties": ["Pinot Nior"]}}`, "Pinot Noir"},
			{"search_wines", `{"filter": {"countries": ["Italy"]}}`, "regions"},
			{"similar_wines", `{"wineId": "Alder"}`, "search_wines"},
		} {
			result := callTool(t, anyone, c[0], c[1])
			assert.True(t, result.Get("isError").Bool())
			assert.Contains(t, result.Get("content.0.text").Str, c[2])
		}
	})
}
