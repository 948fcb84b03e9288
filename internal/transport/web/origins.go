package web

import (
	"net/http"
	"net/netip"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/rs/cors"

	"github.com/winegraph/winegraph/kg"
)

// checkHost stops DNS rebinding, in which a page has its own name point at this server. An
// address or localhost cannot be made to do that.
func checkHost(r *http.Request, allowed []string) error {
	host := strings.TrimSuffix(strings.ToLower((&url.URL{Host: r.Host}).Hostname()), ".")
	if host == "localhost" || strings.HasSuffix(host, ".localhost") {
		return nil
	}
	if _, err := netip.ParseAddr(host); err == nil {
		return nil
	}
	if slices.ContainsFunc(allowed, func(pattern string) bool {
		matches, _ := path.Match(strings.ToLower((&url.URL{Host: pattern}).Hostname()), host)
		return matches
	}) {
		return nil
	}
	return kg.Errorf(kg.Forbidden, "this server does not answer to the host name %.100q; its operator can add it with --allowed-hosts", host)
}

// checkOrigin refuses what a browser sends for a page of another origin, unless CORS, which has
// had its turn by now, lets that origin in. Any page may link to us, and show our pictures.
func checkOrigin(w http.ResponseWriter, r *http.Request) error {
	origin, site := r.Header.Get("Origin"), r.Header.Get("Sec-Fetch-Site")
	switch {
	case site == "same-origin", origin == "" && (site == "" || site == "none"):
		return nil
	case origin == "":
		use := r.Header.Get("Sec-Fetch-Dest")
		if r.Method == http.MethodGet && (use == "document" || use == "image" && path.Ext(r.URL.Path) != "") {
			return nil
		}
	case w.Header().Get("Access-Control-Allow-Origin") != "":
		return nil
	case site == "":
		if _, host, _ := strings.Cut(origin, "://"); strings.EqualFold(host, r.Host) {
			return nil
		}
	}
	return kg.Errorf(kg.Forbidden, "pages of another origin may not call this server; its operator can allow them with --cors-origin")
}

// CheckOrigins refuses an origin that no browser would ever send, and so would never match.
func CheckOrigins(origins []string) error {
	for _, origin := range origins {
		parsed, err := url.Parse(strings.Replace(origin, "*", "0", 1))
		if origin != "*" && (err != nil || parsed.Host == "" || parsed.Path != "") {
			return kg.Errorf(kg.Invalid, "%q is not an origin; write it as https://app.example.com or http://localhost:3000, with no path", origin)
		}
	}
	return nil
}

// withCORS lets pages on the origins call the server. Keys travel in a header, so no cookies are allowed.
func withCORS(origins []string, next http.Handler) http.Handler {
	if len(origins) == 0 {
		return next
	}
	const preflightSeconds = 7200
	return cors.New(cors.Options{
		AllowedOrigins: origins, AllowedHeaders: []string{"*"}, MaxAge: preflightSeconds,
		ExposedHeaders: []string{VersionHeader, "ETag", "Retry-After", "Content-Disposition", "WWW-Authenticate"},
	}).Handler(next)
}
