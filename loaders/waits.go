package loaders

import (
	"context"
	"sync/atomic"
)

type waitsKey struct{}

// CountWaits makes Waits count for one request. A request that the cache answers runs fastest on
// one goroutine; one that waits should fan out, so that its misses share batches.
func CountWaits(ctx context.Context) context.Context {
	return context.WithValue(ctx, waitsKey{}, new(atomic.Int32))
}

// Waits counts the times that the request has waited for Neo4j or a model. It is never nil.
func Waits(ctx context.Context) *atomic.Int32 {
	if waits, counted := ctx.Value(waitsKey{}).(*atomic.Int32); counted {
		return waits
	}
	return new(atomic.Int32)
}

// NoteWait is called before work that is slow, and better done for many items at once.
func NoteWait(ctx context.Context) { Waits(ctx).Add(1) }
