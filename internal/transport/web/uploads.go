package web

import (
	"net/http"

	"github.com/99designs/gqlgen/graphql/handler"
	"github.com/99designs/gqlgen/graphql/handler/transport"

	"github.com/winegraph/winegraph/internal/access"
	"github.com/winegraph/winegraph/kg"
)

// MaxUploadBytes bounds a request that carries files.
const MaxUploadBytes = 1 << 30

// withUploads takes files by the GraphQL multipart request specification. Such a request goes to
// direct, past the limit on bodies that limited has, and only from a caller who may upload.
func withUploads(server *handler.Server, direct, limited http.Handler) http.Handler {
	multipart := transport.MultipartForm{MaxUploadSize: MaxUploadBytes, MaxMemory: MaxBodyBytes}
	server.AddTransport(multipart)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// The first letter spares JSON requests the parsing of the header.
		if kind := r.Header.Get("Content-Type"); kind == "" || kind[0]|0x20 == 'a' || !multipart.Supports(r) {
			limited.ServeHTTP(w, r)
			return
		}
		switch err := access.Require(r.Context(), access.Write); {
		case err != nil && access.Require(r.Context(), access.Images) != nil && access.Require(r.Context(), access.Customers) != nil:
			WriteError(w, err)
		case r.ContentLength > MaxUploadBytes:
			WriteError(w, kg.Errorf(kg.LimitExceeded, "an upload is at most %d MiB; gzip the file, or use winegraph import", MaxUploadBytes>>20))
		default:
			direct.ServeHTTP(w, r)
		}
	})
}
