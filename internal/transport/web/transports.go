package web

import (
	"context"
	"net/http"
	"strings"
	"time"

	"github.com/99designs/gqlgen/graphql/handler"
	"github.com/99designs/gqlgen/graphql/handler/extension"
	"github.com/99designs/gqlgen/graphql/handler/lru"

	"github.com/winegraph/winegraph/internal/access"
	"github.com/winegraph/winegraph/resolvers"
)

const (
	persistedQueries = 1000
	// maxPersistedBytes bounds the memory of the persisted queries. A longer one is run, not kept.
	maxPersistedBytes = 64 << 10
)

// withTransports adds the ways in which operations arrive.
func withTransports(server *handler.Server, root *resolvers.Resolver) http.Handler {
	server.AddTransport(newWebsocketTransport())
	server.AddTransport(eventStreamTransport{})
	server.AddTransport(httpTransport{})
	server.Use(extension.AutomaticPersistedQuery{Cache: shortQueries{lru.New[string](persistedQueries)}})
	server.AroundOperations(new(subscriptions).intercept)
	plain := versioned(root.Mirror, server)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if isWebsocket(r) || isEventStream(r) {
			server.ServeHTTP(w, r)
		} else {
			plain.ServeHTTP(w, r)
		}
	})
}

type shortQueries struct{ *lru.LRU[string] }

func (c shortQueries) Add(ctx context.Context, hash, query string) {
	if len(query) <= maxPersistedBytes {
		c.LRU.Add(ctx, hash, query)
	}
}

func isWebsocket(r *http.Request) bool {
	return strings.EqualFold(r.Header.Get("Upgrade"), "websocket")
}

// isEventStream holds for a client that asks for events first. Some list them after JSON, and
// mean them for subscriptions only; see httpTransport.
func isEventStream(r *http.Request) bool {
	return strings.HasPrefix(r.Header.Get("Accept"), eventStreamType)
}

// Clients is how the server treats browsers, caches and long connections.
type Clients struct {
	Keys *access.Keys
	// Origins may call from a browser, such as "https://*.example.com", or "*" for all.
	Origins []string
	// MaxAge is how long caches may reuse the answer to a GET without asking again.
	MaxAge time.Duration
}

// visit is what the transports know of one request, or of one websocket.
type visit struct {
	Clients
	key string
}

type visitKey struct{}

func visitOf(ctx context.Context) *visit { return ctx.Value(visitKey{}).(*visit) }

// identify looks the key up again, since it may be revoked while a connection lasts.
func (v *visit) identify(ctx context.Context) (context.Context, error) {
	caller, err := v.Keys.Identify(ctx, v.key)
	if err != nil {
		return ctx, err
	}
	ctx = access.As(ctx, caller)
	return ctx, access.Require(ctx, access.Read)
}

// AroundGraphQL goes around the handler of /graphql and its check of the read scope.
func (c Clients) AroundGraphQL(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ctx := context.WithValue(r.Context(), visitKey{}, &visit{c, BearerKey(r.Header.Get("Authorization"))})
		if isWebsocket(r) {
			// A browser cannot send a header here. It may connect, and is identified by its first message.
			caller := access.CallerOf(ctx)
			caller.Scopes = []access.Scope{access.Read}
			ctx = access.As(ctx, caller)
		}
		next.ServeHTTP(w, r.WithContext(ctx))
	})
}
