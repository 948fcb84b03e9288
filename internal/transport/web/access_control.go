package web

import (
	"cmp"
	"context"
	"net/http"
	"net/netip"
	"strings"
	"time"

	"github.com/winegraph/winegraph/internal/access"
)

// AccessControl configures the middleware that checks the host, origin, key and rate of every request.
type AccessControl struct {
	Keys *access.Keys
	// Hosts are the names that the server answers to besides localhost and addresses. "*" is any.
	Hosts []string
	// Origins may call from a browser, such as "https://*.example.com", or "*" for all.
	Origins []string
	// Proxies may say in X-Forwarded-For whose request they pass on.
	Proxies []netip.Prefix
	// Rate, unless 0, replaces the default rates.
	Rate    int
	MaxCost int
	// CacheAge is how long caches may reuse the answer to a GET without asking again.
	CacheAge time.Duration
}

// admission is what the operations of one request, or of one websocket, are held to.
type admission struct {
	*AccessControl
	rates     rates
	key       string
	address   netip.Addr
	allowance allowance
	isSocket  bool
	// disconnect is set by the transports that stream. It ends a write that is blocked, and does not block itself.
	disconnect func()
}

type admissionKey struct{}

func admissionOf(ctx context.Context) *admission { return ctx.Value(admissionKey{}).(*admission) }

// identify looks the key up again, since it may be revoked while a connection lasts.
func (a *admission) identify(ctx context.Context) (context.Context, error) {
	caller, err := a.Keys.Identify(ctx, a.key)
	if err != nil {
		return ctx, err
	}
	ctx = access.As(ctx, caller)
	return ctx, access.Require(ctx, access.Read)
}

// Middleware refuses foreign hosts and origins, keys that do not work, and clients over their rate.
// It puts the caller in the context of the other requests.
func (c *AccessControl) Middleware(next http.Handler) http.Handler {
	rates := newRates(c.Rate)
	return withCORS(c.Origins, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if err := cmp.Or(checkHost(r, c.Hosts), checkOrigin(w, r)); err != nil {
			WriteError(w, err)
			return
		}
		ctx := r.Context()
		address := clientAddress(r, c.Proxies)
		if !address.IsLoopback() {
			ctx = access.Relayed(ctx)
		}
		// A wrong key counts against its address.
		key := bearerKey(r.Header.Get("Authorization"))
		caller, unknown := c.Keys.Identify(ctx, key)
		noteCaller(ctx, caller.Name, address)
		admitted := &admission{
			AccessControl: c, rates: rates, key: key, address: address,
			allowance: rates.of(caller.Name, address), isSocket: isWebsocket(r),
		}
		if err := admitted.allowance.spend(1); err != nil {
			w.Header().Set("Retry-After", "1")
			writeErrorAs(w, http.StatusTooManyRequests, err)
			return
		}
		if unknown != nil {
			WriteError(w, unknown)
			return
		}
		ctx = context.WithValue(access.As(ctx, caller), admissionKey{}, admitted)
		next.ServeHTTP(w, r.WithContext(ctx))
	}))
}

// bearerKey is the key in an Authorization header, or empty.
func bearerKey(authorization string) string {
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
