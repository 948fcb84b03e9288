package web

import (
	"context"
	"fmt"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/winegraph/winegraph/kg"
)

// Gate answers for a server from its first moment: /healthz always, /readyz until all of start-up
// is done, and passes everything else on as soon as there is a handler.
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
	case r.URL.Path == "/healthz":
		fmt.Fprintln(w, "ok")
	case r.URL.Path == "/readyz" && doing != nil:
		http.Error(w, *doing, http.StatusServiceUnavailable)
	case handler == nil:
		w.Header().Set("Retry-After", "1")
		WriteError(w, kg.Errorf(kg.Unavailable, "winegraph is starting; /readyz says when it is ready"))
	default:
		(*handler).ServeHTTP(w, r)
	}
}

const (
	probeTimeout = 2 * time.Second
	// probeLife keeps callers, who need no key for it, from loading Neo4j through /readyz.
	probeLife = 200 * time.Millisecond
)

// WithReadiness answers /readyz, for a server that has started, by whether the probe succeeds.
func WithReadiness(probe func(context.Context) error, next http.Handler) http.Handler {
	var (
		probing  sync.Mutex
		probedAt time.Time
		failure  error
	)
	check := func(ctx context.Context) error {
		probing.Lock()
		defer probing.Unlock()
		if time.Since(probedAt) > probeLife {
			ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), probeTimeout)
			defer cancel()
			failure, probedAt = probe(ctx), time.Now()
		}
		return failure
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.URL.Path != "/readyz":
			next.ServeHTTP(w, r)
		case check(r.Context()) != nil:
			http.Error(w, "the graph in Neo4j cannot be read", http.StatusServiceUnavailable)
		default:
			fmt.Fprintln(w, "ok")
		}
	})
}
