// Package web serves winegraph over HTTP.
package web

import (
	"context"
	"log/slog"
	"net/http"
	"strconv"

	"github.com/99designs/gqlgen/graphql"
	"github.com/99designs/gqlgen/graphql/handler"
	"github.com/99designs/gqlgen/graphql/handler/extension"

	"github.com/winegraph/winegraph/internal/access"
	"github.com/winegraph/winegraph/internal/mirror"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/resolvers"
)

// VersionHeader carries the number of the last write that a response includes. A client that
// sends it back reads its own writes on any replica.
const VersionHeader = "Winegraph-Version"

// GraphQL answers at /graphql, for callers who may read.
func GraphQL(services resolvers.Services, log *slog.Logger) http.Handler {
	server := handler.New(resolvers.NewSchema(services))
	server.Use(extension.Introspection{})
	server.SetErrorPresenter(presentError(log))
	server.SetRecoverFunc(recoverPanic(log))
	server.AroundResponses(readFrom(services.Mirror))
	direct := withTransports(server, services.Mirror)
	limited := withUploads(server, direct, withLimits(server, direct))
	forReaders := Requiring(access.Read, limited)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if isWebsocket(r) {
			// A browser cannot send a header here. It may connect, and is identified by its first message.
			server.ServeHTTP(w, r)
		} else {
			forReaders.ServeHTTP(w, r)
		}
	})
}

type headerKey struct{}

// readFrom gives each response the newest view, so each event of a subscription has its own.
func readFrom(m *mirror.Mirror) graphql.ResponseMiddleware {
	return func(ctx context.Context, next graphql.ResponseHandler) *graphql.Response {
		ctx, reading := resolvers.Begin(ctx, m.View())
		response := next(ctx)
		if header, ok := ctx.Value(headerKey{}).(http.Header); ok {
			header.Set(VersionHeader, strconv.FormatInt(reading.Version(), 10))
		}
		return response
	}
}

// versioned brings the mirror up to a request's VersionHeader, and has one set on the response.
// It is not for streams, whose headers have left before their first result.
func versioned(m *mirror.Mirror, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if sent := r.Header.Get(VersionHeader); sent != "" {
			version, err := strconv.ParseInt(sent, 10, 64)
			if err != nil {
				WriteError(w, kg.Errorf(kg.Invalid, "%s must be a number from an earlier response", VersionHeader))
				return
			}
			if _, err := m.Reach(r.Context(), version); err != nil {
				WriteError(w, err)
				return
			}
		}
		next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), headerKey{}, w.Header())))
	})
}
