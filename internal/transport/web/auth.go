package web

import (
	"net/http"
	"strings"

	"github.com/winegraph/winegraph/internal/access"
)

// Identified puts the caller in each request's context, and refuses a key that is not valid.
func Identified(keys *access.Keys, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		caller, err := keys.Identify(r.Context(), BearerKey(r.Header.Get("Authorization")))
		if err != nil {
			WriteError(w, err)
			return
		}
		next.ServeHTTP(w, r.WithContext(access.As(r.Context(), caller)))
	})
}

// BearerKey is the key in an Authorization header, or empty.
func BearerKey(authorization string) string {
	scheme, key, _ := strings.Cut(strings.TrimSpace(authorization), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ""
	}
	return strings.TrimSpace(key)
}

// Requiring refuses callers without the scope.
func Requiring(scope access.Scope, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if err := access.Require(r.Context(), scope); err != nil {
			WriteError(w, err)
			return
		}
		next.ServeHTTP(w, r)
	})
}
