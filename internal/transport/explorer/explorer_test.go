package explorer_test

import (
	"compress/gzip"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/internal/transport/explorer"
)

// get takes headers as names and values in turn.
func get(handler http.Handler, target string, headers ...string) *httptest.ResponseRecorder {
	request, response := httptest.NewRequest(http.MethodGet, target, nil), httptest.NewRecorder()
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	handler.ServeHTTP(response, request)
	return response
}

func mounted() http.Handler {
	routes := http.NewServeMux()
	explorer.Mount(routes)
	return routes
}

func TestPagesLinkOnlyToEmbeddedFiles(t *testing.T) {
	routes := mounted()
	for _, target := range []string{"/", "/explore/analyse", "/explore/wine_0123456789abcdef", "/graphiql"} {
		page := get(routes, target)
		require.Equal(t, http.StatusOK, page.Code, target)
		assert.Contains(t, page.Header().Get("Content-Security-Policy"), "default-src 'none'; script-src 'self';")
		links := regexp.MustCompile(`(?:href|src)="([^"]+)"`).FindAllStringSubmatch(page.Body.String(), -1)
		require.Len(t, links, 3)
		for _, link := range links {
			assert.Equal(t, http.StatusOK, get(routes, link[1]).Code, link[1])
		}
	}
	for _, target := range []string{"/elsewhere", "/explore/assets/missing.js"} {
		assert.Equal(t, http.StatusNotFound, get(routes, target).Code, target)
	}
}

func TestAssetsComeCompressedOrPlainAndRevalidate(t *testing.T) {
	const target = "/explore/assets/licences.txt"
	routes := mounted()
	plain, compressed := get(routes, target), get(routes, target, "Accept-Encoding", "gzip, br")
	assert.Contains(t, plain.Body.String(), "graphiql")
	assert.Contains(t, plain.Header().Get("Content-Type"), "text/plain")

	require.Equal(t, "gzip", compressed.Header().Get("Content-Encoding"))
	reader, err := gzip.NewReader(compressed.Body)
	require.NoError(t, err)
	text, err := io.ReadAll(reader)
	require.NoError(t, err)
	assert.Equal(t, plain.Body.String(), string(text))

	assert.Equal(t, http.StatusNotModified, get(routes, target, "If-None-Match", plain.Header().Get("ETag")).Code)
}

func TestOnlyABrowserWithoutAnOperationIsSentToGraphiQL(t *testing.T) {
	api := explorer.ToGraphiQL(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusTeapot) }))
	assert.Equal(t, "/graphiql", get(api, "/graphql", "Accept", "text/html,*/*").Header().Get("Location"))
	assert.Equal(t, http.StatusTeapot, get(api, "/graphql?query={version}", "Accept", "text/html").Code)
	assert.Equal(t, http.StatusTeapot, get(api, "/graphql", "Accept", "*/*").Code)
}

func TestSignInLinkKeepsTheKeyInTheFragment(t *testing.T) {
	assert.Equal(t, "http://localhost:8080/#key=a%2Bb%26c", explorer.SignInLink("http://localhost:8080", "a+b&c"))
}
