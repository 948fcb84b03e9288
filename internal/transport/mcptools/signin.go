package mcptools

import (
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/modelcontextprotocol/go-sdk/oauthex"

	"github.com/winegraph/winegraph/internal/access"
)

// Path is where MCP is served.
const Path = "/mcp"

// MetadataPath is where RFC 9728 has a client look for the metadata of Path.
const MetadataPath = "/.well-known/oauth-protected-resource" + Path

// SignIn tells MCP clients where to get a token.
type SignIn struct{ Issuer access.Issuer }

// Metadata serves the protected resource metadata of RFC 9728.
func (s SignIn) Metadata(w http.ResponseWriter, r *http.Request) {
	auth.ProtectedResourceMetadataHandler(&oauthex.ProtectedResourceMetadata{
		Resource: s.resource(r).String(), ResourceName: "winegraph", AuthorizationServers: []string{s.Issuer.URL},
		ScopesSupported: strings.Fields(s.Issuer.Scopes), BearerMethodsSupported: []string{"header"},
	}).ServeHTTP(w, r)
}

// Challenge names the metadata in each 401 that next gives for Path.
func (s SignIn) Challenge(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == Path {
			metadata := s.resource(r)
			metadata.Path = MetadataPath
			w = challenger{w, fmt.Sprintf("Bearer resource_metadata=%q", metadata)}
		}
		next.ServeHTTP(w, r)
	})
}

// resource is the URL by which the client reached Path, which it checks. The audience gives it
// where a proxy hides it. Otherwise it is https, since OAuth allows plain HTTP on loopback alone.
func (s SignIn) resource(r *http.Request) *url.URL {
	if audience, err := url.Parse(s.Issuer.Audience); err == nil && audience.Scheme == "https" && audience.Path == Path {
		return audience
	}
	reached := &url.URL{Scheme: "https", Host: r.Host, Path: Path}
	if address, _ := netip.ParseAddr(reached.Hostname()); address.IsLoopback() || reached.Hostname() == "localhost" {
		reached.Scheme = "http"
	}
	return reached
}

type challenger struct {
	http.ResponseWriter
	challenge string
}

func (w challenger) WriteHeader(status int) {
	if status == http.StatusUnauthorized {
		w.Header().Set("WWW-Authenticate", w.challenge)
	}
	w.ResponseWriter.WriteHeader(status)
}

func (w challenger) Unwrap() http.ResponseWriter { return w.ResponseWriter }
