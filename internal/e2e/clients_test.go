package e2e_test

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/url"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/winegraph/winegraph/internal/testkit/apptest"
)

func TestWhatClientsRelyOn(t *testing.T) {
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
}
