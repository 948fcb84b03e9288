package web

import (
	"context"
	"net/http"

	"github.com/99designs/gqlgen/graphql/handler"
	"github.com/99designs/gqlgen/graphql/handler/extension"
	"github.com/99designs/gqlgen/graphql/handler/lru"

	"github.com/winegraph/winegraph/internal/mirror"
)

const (
	persistedQueries = 1000
	// maxPersistedBytes bounds the memory of the persisted queries. A longer one is run, not kept.
	maxPersistedBytes = 64 << 10
)

// withTransports adds the ways in which operations arrive.
func withTransports(server *handler.Server, m *mirror.Mirror) http.Handler {
	server.AddTransport(newWebsocketTransport())
	server.AddTransport(eventStreamTransport{})
	server.AddTransport(httpTransport{})
	server.Use(extension.AutomaticPersistedQuery{Cache: shortQueries{lru.New[string](persistedQueries)}})
	server.AroundOperations(new(subscriptions).intercept)
	plain := versioned(m, server)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if isEventStream(r) {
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
