package web

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/gqlerror"
)

const (
	eventStreamType = "text/event-stream"
	// keepAliveInterval is below the idle timeouts of common proxies.
	keepAliveInterval = 15 * time.Second
)

// eventStreamTransport is the "distinct connections" mode of GraphQL over server-sent events.
// Unlike gqlgen's, it takes GET, which is all that EventSource can send.
type eventStreamTransport struct{}

func (eventStreamTransport) Supports(r *http.Request) bool { return isEventStream(r) }

func (eventStreamTransport) Do(w http.ResponseWriter, r *http.Request, exec graphql.GraphExecutor) {
	if operation, faults, ok := readOperation(w, r, exec); ok {
		streamEvents(w, r, exec, operation, faults)
	}
}

func streamEvents(w http.ResponseWriter, r *http.Request, exec graphql.GraphExecutor, operation *graphql.OperationContext, faults gqlerror.List) {
	ctx, cancel := untilStopping(r.Context())
	var (
		writing sync.Mutex
		pinger  sync.WaitGroup
	)
	defer pinger.Wait()
	defer cancel()
	send := func(format string, args ...any) {
		writing.Lock()
		defer writing.Unlock()
		if _, err := fmt.Fprintf(w, format, args...); err != nil || http.NewResponseController(w).Flush() != nil {
			cancel()
		}
	}
	admissionOf(ctx).disconnect = func() {
		cancel()
		_ = http.NewResponseController(w).SetWriteDeadline(time.Now()) // It fails only on a connection that is gone.
	}
	var next graphql.ResponseHandler
	responding := ctx
	if faults != nil {
		next = graphql.OneShot(exec.DispatchError(graphql.WithOperationContext(ctx, operation), faults))
	} else {
		next, responding = exec.DispatchOperation(ctx, operation)
	}

	// The headers go only now, so a client that has them misses no later write.
	w.Header().Set("Content-Type", eventStreamType+utf8Suffix)
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("X-Accel-Buffering", "no")
	send(":\n\n")
	pinger.Go(func() {
		for {
			select {
			case <-ctx.Done():
				return
			case <-time.After(keepAliveInterval):
				send(":\n\n")
			}
		}
	})
	for response := next(responding); response != nil; response = next(responding) {
		send("event: next\ndata: %s\n\n", encodeOnOneLine(response))
	}
	// Without this event, a client that was cut off by a shutdown connects again.
	if ctx.Err() == nil {
		send("event: complete\ndata:\n\n")
	}
}

// isEventStream holds for a client that asks for events first. Some list them after JSON, and
// mean them for subscriptions only; see httpTransport.
func isEventStream(r *http.Request) bool {
	return strings.HasPrefix(r.Header.Get("Accept"), eventStreamType)
}
