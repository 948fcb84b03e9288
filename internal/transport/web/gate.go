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
	// doing is nil once the server is ready.
	doing atomic.Pointer[string]

	mu   sync.RWMutex
	open *opening
	// held is closed when the requests that wait for the next handler may go on.
	held chan struct{}
}

// opening is one handler's time behind the gate.
type opening struct {
	handler  http.Handler
	stopping chan struct{}
	requests sync.WaitGroup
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

// Open lets requests through, those that were held too.
func (g *Gate) Open(handler http.Handler) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.open = &opening{handler: handler, stopping: make(chan struct{})}
	g.release()
}

func (g *Gate) release() {
	if g.held != nil {
		close(g.held)
		g.held = nil
	}
}

// Hold has new requests wait for the next handler.
func (g *Gate) Hold() {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.held == nil {
		g.held = make(chan struct{})
	}
}

// Close takes the handler away, ends its streams, and waits a while for its other requests.
func (g *Gate) Close(doing string, grace time.Duration) {
	g.Busy(doing)
	g.mu.Lock()
	last := g.open
	g.open = nil
	g.mu.Unlock()
	if last == nil {
		return
	}
	close(last.stopping)
	ctx, ended := context.WithTimeout(context.Background(), grace)
	go func() {
		last.requests.Wait()
		ended()
	}()
	<-ctx.Done()
}

// Stop is Close for good, and refuses the requests that were held.
func (g *Gate) Stop() {
	g.Close("stopping", 0)
	g.mu.Lock()
	defer g.mu.Unlock()
	g.release()
}

// enter counts a request as the handler's. It returns nil if there is none.
func (g *Gate) enter(ctx context.Context) *opening {
	for {
		g.mu.RLock()
		open, held := g.open, g.held
		if open != nil && held == nil {
			open.requests.Add(1)
		}
		g.mu.RUnlock()
		if held == nil {
			return open
		}
		select {
		case <-held:
		case <-ctx.Done():
			return nil
		}
	}
}

func (g *Gate) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	switch doing := g.doing.Load(); {
	case r.URL.Path == "/healthz":
		fmt.Fprintln(w, "ok")
		return
	case r.URL.Path == "/readyz" && doing != nil:
		http.Error(w, *doing, http.StatusServiceUnavailable)
		return
	}
	open := g.enter(r.Context())
	if open == nil {
		w.Header().Set("Retry-After", "1")
		WriteError(w, kg.Errorf(kg.Unavailable, "winegraph is starting or stopping; /readyz says when it is ready"))
		return
	}
	defer open.requests.Done()
	open.handler.ServeHTTP(w, r.WithContext(StoppingWith(r.Context(), open.stopping)))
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
