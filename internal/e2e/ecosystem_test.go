package e2e_test

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/winegraph/winegraph/internal/testkit/apptest"
)

func TestEcosystem(t *testing.T) {
	g := apptest.NewGraph(t)
	g.Serving.CORSOrigins, g.Serving.CacheMaxAge = []string{"http://localhost:3000"}, time.Minute
	s := g.Serve(apptest.SampleFile(t))
	anyone := s.WithKey("")
	wine := s.Query(`{ wines(first: 1) { nodes { id title } } }`, nil).Get("wines.nodes.0")

	t.Run("a persisted query is fetched by GET, and cached until it changes", func(t *testing.T) {
		const query = `{ reviews { totalCount } }`
		path := "/graphql?extensions=" + url.QueryEscape(fmt.Sprintf(`{"persistedQuery": {"version": 1, "sha256Hash": "%x"}}`, sha256.Sum256([]byte(query))))
		miss := sendRaw(t, anyone, http.MethodGet, path, "")
		assert.Equal(t, []any{http.StatusOK, "PERSISTED_QUERY_NOT_FOUND", "no-store"}, []any{miss.Status, miss.Code(), miss.Header.Get("Cache-Control")})
		sendRaw(t, anyone, http.MethodGet, path+"&query="+url.QueryEscape(query), "")

		hit := sendRaw(t, anyone, http.MethodGet, path, "")
		assert.Positive(t, hit.Get("data.reviews.totalCount").Int())
		assert.Equal(t, "public, max-age=60, must-revalidate", hit.Header.Get("Cache-Control"))
		assert.Contains(t, sendRaw(t, s.Client, http.MethodGet, path, "").Header.Get("Cache-Control"), "private")
		revalidate := func() int {
			return sendRaw(t, anyone, http.MethodGet, path, "", "If-None-Match", hit.Header.Get("ETag")).Status
		}
		assert.Equal(t, http.StatusNotModified, revalidate())
		s.Query(`mutation { addReview(input: {wine: {title: "Alder 2020"}, text: "Plum."}) { added } }`, nil)
		assert.Equal(t, http.StatusOK, revalidate())
	})

	t.Run("no link or form can write", func(t *testing.T) {
		const mutation = `mutation { deleteReview(id: "review_0") { id } }`
		for _, accept := range []string{"*/*", "text/event-stream"} {
			assert.Equal(t, http.StatusMethodNotAllowed, sendRaw(t, s.Client, http.MethodGet, "/graphql?query="+url.QueryEscape(mutation), "", "Accept", accept).Status)
		}
		assert.Equal(t, http.StatusUnsupportedMediaType, sendRaw(t, s.Client, http.MethodPost, "/graphql", `{"query": "{ version }"}`, "Content-Type", "text/plain").Status)
	})

	t.Run("a retried order for another image orders one", func(t *testing.T) {
		const order = `mutation { generateImage(input: {note: "Ripe plum and cedar."}, again: true, idempotencyKey: "k") { state job { id } } }`
		first := s.Query(order, nil)
		assert.Equal(t, "DONE", first.Get("generateImage.state").Str)
		assert.Equal(t, first.Raw, s.Query(order, nil).Raw)
	})

	t.Run("large answers are compressed", func(t *testing.T) {
		encoding := func(query string) string {
			return sendRaw(t, anyone, http.MethodGet, "/graphql?query="+url.QueryEscape(query), "", "Accept-Encoding", "gzip").Header.Get("Content-Encoding")
		}
		assert.Equal(t, "gzip", encoding(`{ reviews { nodes { text } } }`))
		assert.Empty(t, encoding(`{ version }`))
	})

	t.Run("only the chosen origins pass CORS", func(t *testing.T) {
		for origin, want := range map[string]string{"http://localhost:3000": "http://localhost:3000", "http://localhost:3001": ""} {
			preflight := sendRaw(t, anyone, http.MethodOptions, "/graphql", "", "Origin", origin,
				"Access-Control-Request-Method", "POST", "Access-Control-Request-Headers", "authorization,content-type")
			assert.Equal(t, want, preflight.Header.Get("Access-Control-Allow-Origin"))
		}
	})

	t.Run("a router fetches entities by their keys", func(t *testing.T) {
		id := wine.Get("id").Str
		entities := s.Query(`query ($r: [_Any!]!) { _entities(representations: $r) { ... on Wine { title } } }`, apptest.Vars{"r": []apptest.Vars{
			{"__typename": "Wine", "id": id}, {"__typename": "Review", "id": id}, {"__typename": "Wine", "id": "wine_0"},
		}})
		assert.JSONEq(t, fmt.Sprintf(`[{"title": %s}, null, null]`, wine.Get("title").Raw), entities.Get("_entities").Raw)
	})

	callTool := func(c apptest.Client, name, arguments string) gjson.Result {
		body, err := json.Marshal(apptest.Vars{
			"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": apptest.Vars{"name": name, "arguments": json.RawMessage(arguments)},
		})
		require.NoError(t, err)
		return sendRaw(t, c, http.MethodPost, "/mcp", string(body), "Accept", "application/json, text/event-stream").Get("result")
	}

	t.Run("MCP gives what GraphQL gives", func(t *testing.T) {
		graphQL := s.Query(`{
			search(text: "cherry", filter: {points: {gte: 88}, not: {region: ["Italy"]}}, first: 3) { hits { wine { id } review { id } } }
			ask(question: "a red under $40", first: 3) { hits { wine { id } } }
			reviewStats(groupBy: COUNTRY, first: 3) { count } }`, nil)
		found := callTool(anyone, "search_wines", `{"text": "cherry", "filter": {"minPoints": 88, "exceptRegions": ["Italy"]}, "limit": 3}`)
		require.Len(t, found.Get("structuredContent.hits").Array(), 3)
		assert.Equal(t, graphQL.Get("search.hits.#.[wine.id,review.id]").Raw, found.Get("structuredContent.hits.#.[wine.id,reviewIds.0]").Raw)
		assert.Equal(t, graphQL.Get("ask.hits.#.wine.id").Raw,
			callTool(anyone, "ask", `{"earlierQuestions": ["a red"], "question": "under $40", "limit": 3}`).Get("structuredContent.hits.#.wine.id").Raw)
		assert.Equal(t, graphQL.Get("reviewStats.#.count").Raw,
			callTool(anyone, "review_stats", `{"groupBy": "COUNTRY", "limit": 3}`).Get("structuredContent.groups.#.reviews").Raw)

		cited := found.Get("structuredContent.hits.0.reviewIds.0").Raw
		assert.Equal(t, cited, callTool(anyone, "get_wine", `{"wineId": `+cited+`}`).Get("structuredContent.reviews.0.reviewId").Raw)
		assert.Equal(t, `[["plum"],["oak"]]`, callTool(anyone, "analyze_note", `{"text": "Plum, no oak."}`).Get("structuredContent.[descriptors,lacks]").Raw)
	})

	t.Run("MCP applies scopes and bounds, and explains mistakes", func(t *testing.T) {
		const statement = `{"statement": "UNWIND range(1, 999) AS i RETURN $n", "parameters": {"n": 9007199254740993}}`
		assert.Equal(t, `[9007199254740993,200,true]`, callTool(s.Client, "cypher", statement).Get("structuredContent.[rows.0.0,rows.#,truncated]").Raw)
		for _, c := range [][3]string{
			{"cypher", statement, "needs a key with the cypher scope"},
			{"search_wines", `{"limit": 51}`, "maximum"},
			{"search_wines", `{"filter": {"varieties": ["Pinot Nior"]}}`, "Pinot Noir"},
			{"similar_wines", `{"wineId": "Alder"}`, "search_wines"},
		} {
			result := callTool(anyone, c[0], c[1])
			assert.True(t, result.Get("isError").Bool())
			assert.Contains(t, result.Get("content.0.text").Str, c[2])
		}
	})
}
