// Package explorer serves the explorer and GraphiQL. Their source is under ui, and `make explorer`
// builds it into assets.
package explorer

import (
	_ "embed"
	"html/template"
	"net/http"
	"net/url"
	"strings"
)

const graphiQLPath = "/graphiql"

// policy lets a page load from its own server alone, and run no script that is written inline.
const policy = "default-src 'none'; script-src 'self'; connect-src 'self'; img-src 'self' blob:; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; style-src 'self'"

//go:embed page.html
var pageSource string

// Mount adds the pages to routes. They hold no data, so they need no key.
func Mount(routes *http.ServeMux) {
	shell := template.Must(template.New("page").Parse(pageSource))
	explorer := page{shell: shell, policy: policy, Title: "winegraph", Bundle: "explorer"}
	routes.Handle("GET /{$}", explorer)
	routes.Handle("GET /explore/{page}", explorer)
	routes.Handle("GET /explore/{$}", http.RedirectHandler("/", http.StatusFound))
	routes.HandleFunc("GET /explore/assets/{name}", serveAsset)
	// GraphiQL's dialogs add style elements.
	routes.Handle("GET "+graphiQLPath, page{shell: shell, policy: policy + " 'unsafe-inline'", Title: "GraphiQL · winegraph", Bundle: "graphiql"})
}

// ToGraphiQL goes around the API, and sends a browser that brings no operation to GraphiQL.
func ToGraphiQL(api http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodGet && r.URL.RawQuery == "" && strings.Contains(r.Header.Get("Accept"), "text/html") {
			http.Redirect(w, r, graphiQLPath, http.StatusFound)
			return
		}
		api.ServeHTTP(w, r)
	})
}

// SignInLink opens the explorer with a key. The key is in the fragment, which browsers do not send.
func SignInLink(baseURL, key string) string {
	return baseURL + "/#" + url.Values{"key": {key}}.Encode()
}

type page struct {
	Title, Bundle string
	shell         *template.Template
	policy        string
}

func (p page) ServeHTTP(w http.ResponseWriter, _ *http.Request) {
	header := w.Header()
	header.Set("Content-Type", "text/html; charset=utf-8")
	header.Set("Content-Security-Policy", p.policy)
	header.Set("Referrer-Policy", "no-referrer")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Cache-Control", "no-cache")
	_ = p.shell.Execute(w, p) // it fails only if the client has gone
}
