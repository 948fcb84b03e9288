package web

import (
	"fmt"
	"net/http"
	"sync/atomic"

	"github.com/winegraph/winegraph/kg"
)

// Gate answers for a server from its first moment: /healthz always, /readyz once all of start-up
// is done, and everything else as soon as there is a handler.
type Gate struct {
	handler atomic.Pointer[http.Handler]
	// doing is nil once the server is ready.
	doing atomic.Pointer[string]
}

// NewGate is not ready, and has no handler.
func NewGate() *Gate {
	g := &Gate{}
	g.Busy("starting")
	return g
}

// Busy says what the server must finish before it is ready.
func (g *Gate) Busy(doing string) { g.doing.Store(&doing) }

// Ready ends start-up.
func (g *Gate) Ready() { g.doing.Store(nil) }

// Open lets requests through.
func (g *Gate) Open(handler http.Handler) { g.handler.Store(&handler) }

func (g *Gate) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	handler, doing := g.handler.Load(), g.doing.Load()
	switch {
	case r.URL.Path == "/healthz", r.URL.Path == "/readyz" && doing == nil:
		fmt.Fprintln(w, "ok")
	case r.URL.Path == "/readyz":
		http.Error(w, *doing, http.StatusServiceUnavailable)
	case handler == nil:
		w.Header().Set("Retry-After", "1")
		WriteError(w, kg.Errorf(kg.Unavailable, "winegraph is starting; /readyz says when it is ready"))
	default:
		(*handler).ServeHTTP(w, r)
	}
}
