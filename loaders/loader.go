package loaders

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/winegraph/winegraph/kg"
)

const (
	// maxFetches run at once. There is no batch window: a miss goes out at once if it can, and
	// otherwise joins the batch that waits for a fetch to end.
	maxFetches   = 2
	maxBatch     = 2000
	fetchTimeout = 30 * time.Second
)

// Loader fetches nodes of one kind.
type Loader[N kg.Node] struct {
	cache  *cache
	schema *kg.Schema
	fetch  func(context.Context, []kg.ID) ([]N, error)

	mu       sync.Mutex
	waiting  []*batch[N]
	fetching int
}

type batch[N kg.Node] struct {
	ids   []kg.ID
	done  chan struct{}
	nodes map[kg.ID]N
	err   error
}

// Load returns one node, or nil if it does not exist.
func (l *Loader[N]) Load(ctx context.Context, id kg.ID) (node N, err error) {
	if node, hit := l.cached(id); hit || id == "" {
		return node, nil
	}
	fetched, err := l.miss(ctx, []kg.ID{id})
	return fetched[id], err
}

// LoadAll returns the nodes in the order of the IDs, without those that have vanished.
func (l *Loader[N]) LoadAll(ctx context.Context, ids []kg.ID) ([]N, error) {
	nodes := make([]N, len(ids))
	var missed []int
	for i, id := range ids {
		var hit bool
		if nodes[i], hit = l.cached(id); !hit {
			missed = append(missed, i)
		}
	}
	if len(missed) == 0 {
		return nodes, nil
	}
	missing := make([]kg.ID, len(missed))
	for i, position := range missed {
		missing[i] = ids[position]
	}
	fetched, err := l.miss(ctx, missing)
	if err != nil {
		return nil, err
	}
	for _, position := range slices.Backward(missed) {
		var exists bool
		if nodes[position], exists = fetched[ids[position]]; !exists {
			nodes = slices.Delete(nodes, position, position+1)
		}
	}
	return nodes, nil
}

// miss never joins a fetch that has begun, which could be older than what the caller has seen.
func (l *Loader[N]) miss(ctx context.Context, ids []kg.ID) (map[kg.ID]N, error) {
	NoteWait(ctx)
	l.mu.Lock()
	if n := len(l.waiting); n == 0 || len(l.waiting[n-1].ids) >= maxBatch {
		l.waiting = append(l.waiting, &batch[N]{done: make(chan struct{})})
	}
	b := l.waiting[len(l.waiting)-1]
	b.ids = append(b.ids, ids...)
	if l.fetching < maxFetches {
		l.fetching++
		go l.drain()
	}
	l.mu.Unlock()
	select {
	case <-b.done:
		return b.nodes, b.err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (l *Loader[N]) drain() {
	for {
		l.mu.Lock()
		if len(l.waiting) == 0 {
			l.fetching--
			l.mu.Unlock()
			return
		}
		b := l.waiting[0]
		l.waiting = l.waiting[1:]
		l.mu.Unlock()
		l.run(b)
	}
}

// run has a context of its own, since the batch is not any one caller's to cancel.
func (l *Loader[N]) run(b *batch[N]) {
	defer close(b.done)
	ctx, cancel := context.WithTimeout(context.Background(), fetchTimeout)
	defer cancel()
	slices.Sort(b.ids)
	nodes, err := fillCache(l.cache, func() ([]N, error) { return l.fetch(ctx, slices.Compact(b.ids)) })
	b.nodes, b.err = kg.ByNodeID(nodes), err
}
