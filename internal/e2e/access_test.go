package e2e_test

import (
	"crypto/ed25519"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-jose/go-jose/v4"
	"github.com/go-jose/go-jose/v4/jwt"
	"github.com/modelcontextprotocol/go-sdk/oauthex"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/winegraph/winegraph/internal/access"
	"github.com/winegraph/winegraph/internal/testkit/apptest"
)

const (
	anyRead  = `{ version }`
	anyWrite = `mutation { addReview(input: {wine: {title: "Latchkey Red 2020"}, text: "Plum and clove."}) { added } }`
)

// startIssuer serves OpenID discovery, and returns its URL and the key that it signs with.
func startIssuer(t *testing.T) (string, ed25519.PrivateKey) {
	public, private, err := ed25519.GenerateKey(nil)
	require.NoError(t, err)
	issuer := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		assert.NoError(t, json.NewEncoder(w).Encode(map[string]any{
			"issuer": "http://" + r.Host, "jwks_uri": "http://" + r.Host + "/keys", "keys": []jose.JSONWebKey{{Key: public}},
		}))
	}))
	t.Cleanup(issuer.Close)
	return issuer.URL, private
}

func signToken(t *testing.T, key jose.SigningKey, claims ...map[string]any) string {
	signer, err := jose.NewSigner(key, nil)
	require.NoError(t, err)
	builder := jwt.Signed(signer)
	for _, some := range claims {
		builder = builder.Claims(some)
	}
	token, err := builder.Serialize()
	require.NoError(t, err)
	return token
}

func TestAccess(t *testing.T) {
	g := apptest.NewGraph(t)
	issuer, signingKey := startIssuer(t)
	g.Serving.Issuer = access.Issuer{URL: issuer, Audience: "cellar", Scopes: "openid winegraph:cypher"}
	g.Serving.AllowedHosts = []string{"*.shop.test"}
	s := g.Serve(apptest.SampleFile(t))
	with := func(t *testing.T, key string) apptest.Client { return apptest.Client{T: t, URL: s.URL, Key: key} }

	t.Run("keys are made, listed, expired and revoked", func(t *testing.T) {
		reader := strings.TrimSpace(g.MustRun("keys", "create", "reader"))
		writer := gjson.Get(g.MustRun("keys", "create", "Shop", "--scopes", "Write,images", "--expires", "90d", "--json"), "key").Str
		assert.Equal(t, "FORBIDDEN", with(t, reader).Post(anyWrite, nil).Code())
		assert.Empty(t, with(t, writer).Post(anyWrite, nil).Code(), "a new key works at once")
		assert.Equal(t, http.StatusUnauthorized, with(t, writer+"X").Post(anyRead, nil).Status)
		assert.Contains(t, g.Run("", "keys", "create", "shop").Stderr, "already")
		assert.Contains(t, g.Run("", "keys", "create", "other", "--scopes", "wirte").Stderr, "not a scope")

		listed := g.MustRun("keys", "list")
		assert.Contains(t, listed, "read write images")
		assert.NotContains(t, listed+g.MustRun("keys", "--json")+fmt.Sprint(g.Cypher(`MATCH (k:Key) RETURN properties(k)`, nil)), writer)
		id := gjson.Get(g.MustRun("keys", "expire", "reader", "--json"), "id").Str
		assert.Equal(t, "null", s.Query(`query($id: ID!) { node(id: $id) { id } }`, apptest.Vars{"id": id}).Get("node").Raw)
		g.MustRun("keys", "revoke", writer)
		for key, state := range map[string]string{reader: "expired", writer: "revoked"} {
			assert.Eventually(t, func() bool { return strings.Contains(with(t, key).Post(anyRead, nil).Raw, state) }, 10*time.Second, 20*time.Millisecond)
		}
		assert.Contains(t, g.Run("", "keys", "expire", "shop", "never").Stderr, "revoked")
	})

	t.Run("tokens need our issuer, audience and time", func(t *testing.T) {
		ours := jose.SigningKey{Algorithm: jose.EdDSA, Key: signingKey}
		_, other, err := ed25519.GenerateKey(nil)
		require.NoError(t, err)
		valid := apptest.Vars{"iss": issuer, "aud": "cellar", "sub": "u1", "exp": time.Now().Add(time.Hour).Unix(), "scope": "openid winegraph:write"}
		assert.Empty(t, with(t, signToken(t, ours, valid)).Post(anyWrite, nil).Code())
		assert.Equal(t, "FORBIDDEN", with(t, signToken(t, ours, valid, apptest.Vars{"scope": "openid"})).Post(anyWrite, nil).Code())
		for fault, token := range map[string]string{
			"audience":  signToken(t, ours, valid, apptest.Vars{"aud": "other"}),
			"issuer":    signToken(t, ours, valid, apptest.Vars{"iss": "https://other.test"}),
			"expired":   signToken(t, ours, valid, apptest.Vars{"exp": time.Now().Add(-time.Minute).Unix()}),
			"endless":   signToken(t, ours, valid, apptest.Vars{"exp": nil}),
			"early":     signToken(t, ours, valid, apptest.Vars{"nbf": time.Now().Add(time.Hour).Unix()}),
			"signature": signToken(t, jose.SigningKey{Algorithm: jose.EdDSA, Key: other}, valid),
			"algorithm": signToken(t, jose.SigningKey{Algorithm: jose.HS256, Key: []byte(signingKey.Public().(ed25519.PublicKey))}, valid),
		} {
			assert.Equal(t, "UNAUTHENTICATED", with(t, token).Post(anyRead, nil).Code(), fault)
		}
	})

	t.Run("an MCP client finds the issuer from a 401", func(t *testing.T) {
		for key, headers := range map[string][]string{"": {"X-Forwarded-For", "203.0.113.9"}, "a.token.that-has-gone-bad": nil} {
			refusal := sendRaw(t, with(t, key), "POST", "/mcp", "{}", headers...)
			require.Equal(t, http.StatusUnauthorized, refusal.Status)
			challenges, err := oauthex.ParseWWWAuthenticate(refusal.Header.Values("WWW-Authenticate"))
			require.NoError(t, err)
			metadata, err := oauthex.GetProtectedResourceMetadata(t.Context(), challenges[0].Params["resource_metadata"], s.URL+"/mcp", nil)
			require.NoError(t, err)
			assert.Equal(t, []string{issuer}, metadata.AuthorizationServers)
			assert.Equal(t, []string{"openid", "winegraph:cypher"}, metadata.ScopesSupported)
		}
		resourceAt := func(c apptest.Client) string {
			answer := sendRaw(t, c, "GET", "/.well-known/oauth-protected-resource/mcp", "", "Host", "api.shop.test", "X-Forwarded-For", "203.0.113.9")
			return gjson.Get(answer.Body, "resource").Str
		}
		assert.Equal(t, "https://api.shop.test/mcp", resourceAt(with(t, "")))
		proxied := *g
		proxied.Serving.Issuer.Audience = "https://wine.shop.test/mcp"
		assert.Equal(t, "https://wine.shop.test/mcp", resourceAt(apptest.Client{T: t, URL: proxied.Serve().URL}))
	})

	t.Run("other origins and hosts get nothing", func(t *testing.T) {
		const read = "/graphql?query=%7Bversion%7D"
		for _, c := range []struct {
			status       int
			method, path string
			headers      []string
		}{
			{200, "GET", read, []string{"Host", "localhost:8080"}},
			{200, "GET", read, []string{"Host", "API.shop.test"}},
			{200, "GET", read, []string{"Origin", s.URL}},
			{200, "GET", "/", []string{"Sec-Fetch-Site", "cross-site", "Sec-Fetch-Dest", "document"}},
			{200, "GET", read, []string{"X-Forwarded-For", "::1"}},
			{401, "GET", read, []string{"X-Forwarded-For", "127.0.0.1, 203.0.113.9"}},
			{403, "GET", read, []string{"Host", "rebound.test", "Sec-Fetch-Site", "same-origin"}},
			{403, "GET", read, []string{"Host", "localhost.rebound.test"}},
			{403, "GET", read, []string{"Origin", "null"}},
			{403, "GET", read, []string{"Sec-Fetch-Site", "cross-site", "Sec-Fetch-Dest", "image"}},
			{403, "GET", "/graphql", []string{"Origin", "http://other.test", "Connection", "Upgrade", "Upgrade", "websocket"}},
			{403, "POST", "/graphql", []string{"Origin", "http://localhost:3000", "Content-Type", "multipart/form-data; boundary=x"}},
		} {
			answer := sendRaw(t, with(t, ""), c.method, c.path, "", c.headers...)
			assert.Equal(t, c.status, answer.Status, "%v: %.200s", c.headers, answer.Body)
		}
	})

	t.Run("a refusal names its limit", func(t *testing.T) {
		for query, limit := range map[string]string{
			`{ wines(first: 1000) { nodes { winery { wines(first: 1000) { nodes { id } } } } } }`:   "limit of 1000000",
			`{ regions { nodes {` + strings.Repeat("parent {", 20) + "id" + strings.Repeat("}", 23): "20 levels",
			`{ version }` + strings.Repeat(" ", 1<<20):                                              "1048576",
		} {
			refusal := with(t, "").Post(query, nil)
			assert.Contains(t, refusal.Get("errors.0.message").Str, limit)
			assert.Equal(t, "LIMIT_EXCEEDED", refusal.Code())
		}
	})

	t.Run("an answer that outgrows its estimate is stopped", func(t *testing.T) {
		tight := *g
		tight.Serving.MaxCost = 5000
		const query = `query($text: String!) { analyze(text: $text) { mentions { descriptor { subcategory { descriptors { id } } } } } }`
		client := apptest.Client{T: t, URL: tight.Serve().URL}
		assert.Empty(t, client.Post(query, apptest.Vars{"text": "cherry"}).Code())
		stopped := client.Post(query, apptest.Vars{"text": strings.Repeat("cherry, ", 300)})
		assert.Equal(t, `["LIMIT_EXCEEDED"]`, stopped.Get("errors.#.extensions.code").Raw)
		assert.Contains(t, stopped.Raw, "limit of 2500 items")
	})

	t.Run("a websocket has the rate of the key in its first message", func(t *testing.T) {
		slow := *g
		slow.Serving.RateLimit = 2
		keyless := apptest.Client{T: t, URL: slow.Serve().URL}
		socket, err := dialGraphQL(t, keyless.WithKey(apptest.AdminKey), keyless.URL)
		require.NoError(t, err)
		waitUntil(t, func() bool { return keyless.Post(anyRead, nil).Status == http.StatusTooManyRequests })
		socket.send("subscribe", "1", apptest.Vars{"query": anyRead})
		answer, err := socket.await("next")
		require.NoError(t, err)
		assert.True(t, answer.Get("data.version").Exists(), answer.Raw)
	})

	t.Run("metrics count requests and errors", func(t *testing.T) {
		scraped := sendRaw(t, with(t, ""), "GET", "/metrics", "").Body
		for _, line := range []string{
			`winegraph_http_request_duration_seconds_bucket{route="/graphql",status="200",le="+Inf"}`,
			`winegraph_graphql_errors_total{code="LIMIT_EXCEEDED"}`, "winegraph_neo4j_up 1\n", "winegraph_http_requests_in_flight 1\n",
			fmt.Sprintf("winegraph_reviews %d\n", s.Mirror.View().AllReviews().Count()),
		} {
			assert.Contains(t, scraped, line)
		}
	})

	t.Run("a rate limit holds for each client, and traces reach the collector", func(t *testing.T) {
		var traces atomic.Value
		collector := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
			if spans, _ := io.ReadAll(r.Body); strings.Contains(string(spans), "Query.version") {
				traces.Store(r.URL.Path + string(spans))
			}
		}))
		defer collector.Close()
		g.Serving.RateLimit, g.Serving.OTLPEndpoint = 1, collector.URL
		replica := g.Serve()
		keyless := apptest.Client{T: t, URL: replica.URL}
		var last apptest.Response
		for i := 0; i < 100 && last.Status != http.StatusTooManyRequests; i++ {
			last = keyless.Post(anyRead, nil)
		}
		assert.Contains(t, last.Raw, "rate limit of 1 ")
		assert.Equal(t, "1", last.Header.Get("Retry-After"))
		assert.Empty(t, keyless.WithKey(apptest.AdminKey).Post(anyRead, nil).Code())
		replica.Stop()
		assert.Contains(t, traces.Load(), "/v1/traces")
		assert.NotContains(t, traces.Load(), apptest.AdminKey)
	})

	t.Run("readiness follows the graph", func(t *testing.T) {
		becomes := func(want int) {
			assert.Eventually(t, func() bool { return sendRaw(t, with(t, ""), "GET", "/readyz", "").Status == want }, 10*time.Second, 50*time.Millisecond)
		}
		g.Cypher(`MATCH (h:Winegraph) REMOVE h:Winegraph SET h:Hidden`, nil)
		becomes(http.StatusServiceUnavailable)
		g.Cypher(`MATCH (h:Hidden) REMOVE h:Hidden SET h:Winegraph`, nil)
		becomes(http.StatusOK)
	})
}
