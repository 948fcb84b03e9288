package web

import (
	"net/http"

	"github.com/99designs/gqlgen/graphql/handler"
	"github.com/99designs/gqlgen/graphql/handler/transport"

	"github.com/winegraph/winegraph/resolvers"
)

// withTransports adds the ways in which operations arrive.
func withTransports(server *handler.Server, root *resolvers.Resolver) http.Handler {
	server.AddTransport(transport.GET{})
	server.AddTransport(transport.POST{})
	return versioned(root.Mirror, server)
}
