package web

import (
	"net/http"

	"github.com/99designs/gqlgen/graphql/handler"
)

// Limits on one GraphQL request.
const (
	MaxBodyBytes = 1 << 20
	MaxTokens    = 15_000
)

// withLimits refuses operations that are too large.
func withLimits(server *handler.Server, next http.Handler) http.Handler {
	server.SetParserTokenLimit(MaxTokens)
	return http.MaxBytesHandler(next, MaxBodyBytes)
}
