package web

import (
	"cmp"
	"context"
	"net/http"
	"net/netip"
	"strings"

	"github.com/winegraph/winegraph/internal/access"
)

// Door is what every request must get through.
type Door struct {
	Keys *access.Keys
	// Hosts are the names that the server answers to besides localhost and addresses. "*" is any.
	Hosts []string
	// Proxies may say in X-Forwarded-For whose request they pass on.
	Proxies []netip.Prefix
	// Rate, unless 0, replaces the default rates.
	Rate    int
	MaxCost int
}

// admission is what the operations of one request, or of one websocket, are held to.
type admission struct {
	allowance allowance
	maxCost   int
	isSocket  bool
}

type admissionKey struct{}

func admissionOf(ctx context.Context) *admission { return ctx.Value(admissionKey{}).(*admission) }

// Before refuses foreign hosts and origins, keys that do not work, and clients over their rate.
// It puts the caller in the context of the other requests.
func (d Door) Before(next http.Handler) http.Handler {
	rates := newRates(d.Rate)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if err := cmp.Or(checkHost(r, d.Hosts), checkOrigin(w, r)); err != nil {
			WriteError(w, err)
			return
		}
		ctx, address := r.Context(), clientAddress(r, d.Proxies)
		if !address.IsLoopback() {
			ctx = access.Relayed(ctx)
		}
		// A wrong key counts against its address.
		caller, unknown := d.Keys.Identify(ctx, BearerKey(r.Header.Get("Authorization")))
		noteCaller(ctx, caller.Name, address)
		admitted := &admission{rates.of(caller.Name, address), d.MaxCost, r.Header.Get("Upgrade") != ""}
		if err := admitted.allowance.spend(1); err != nil {
			w.Header().Set("Retry-After", "1")
			writeErrorAs(w, http.StatusTooManyRequests, err)
			return
		}
		if unknown != nil {
			WriteError(w, unknown)
			return
		}
		next.ServeHTTP(w, r.WithContext(context.WithValue(access.As(ctx, caller), admissionKey{}, admitted)))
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
