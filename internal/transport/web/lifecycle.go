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

// Lifecycle is the outermost handler, there from start to stop. It answers /healthz always and
// /readyz during start-up, and passes everything else to the current handler once there is one.
type Lifecycle struct {
	// doing is nil once the server is ready.
	doing atomic.Pointer[string]

	mu      sync.RWMutex
	current *generation
	// held is closed when the requests that wait for the next handler may go on.
	held chan struct{}
}

// generation is one handler, with the requests that it is serving.
type generation struct {
	handler  http.Handler
	stopping chan struct{}
	requests sync.WaitGroup
}

// NewLifecycle is not ready, and has no handler.
func NewLifecycle() *Lifecycle {
	l := &Lifecycle{}
	l.Busy("starting")
	return l
}

// Busy says what the server must finish before it is ready.
func (l *Lifecycle) Busy(doing string) { l.doing.Store(&doing) }

// Ready ends start-up.
func (l *Lifecycle) Ready() { l.doing.Store(nil) }

// SetHandler passes requests to the handler, those that were held too.
func (l *Lifecycle) SetHandler(handler http.Handler) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.current = &generation{handler: handler, stopping: make(chan struct{})}
	l.release()
}

func (l *Lifecycle) release() {
	if l.held != nil {
		close(l.held)
		l.held = nil
	}
}

// Hold has new requests wait for the next handler.
func (l *Lifecycle) Hold() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.held == nil {
		l.held = make(chan struct{})
	}
}

// Drain takes the handler away, ends its streams, and waits a while for its other requests.
func (l *Lifecycle) Drain(doing string, grace time.Duration) {
	l.Busy(doing)
	l.mu.Lock()
	last := l.current
	l.current = nil
	l.mu.Unlock()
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

// Stop is Drain for good, and refuses the requests that were held.
func (l *Lifecycle) Stop() {
	l.Drain("stopping", 0)
	l.mu.Lock()
	defer l.mu.Unlock()
	l.release()
}

// enter counts a request as the handler's. It returns nil if there is none.
func (l *Lifecycle) enter(ctx context.Context) *generation {
	for {
		l.mu.RLock()
		current, held := l.current, l.held
		if current != nil && held == nil {
			current.requests.Add(1)
		}
		l.mu.RUnlock()
		if held == nil {
			return current
		}
		select {
		case <-held:
		case <-ctx.Done():
			return nil
		}
	}
}

func (l *Lifecycle) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	switch doing := l.doing.Load(); {
	case r.URL.Path == "/healthz":
		fmt.Fprintln(w, "ok")
		return
	case r.URL.Path == "/readyz" && doing != nil:
		http.Error(w, *doing, http.StatusServiceUnavailable)
		return
	}
	current := l.enter(r.Context())
	if current == nil {
		w.Header().Set("Retry-After", "1")
		WriteError(w, kg.Errorf(kg.Unavailable, "winegraph is starting or stopping; /readyz says when it is ready"))
		return
	}
	defer current.requests.Done()
	current.handler.ServeHTTP(w, r.WithContext(StoppingWith(r.Context(), current.stopping)))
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
