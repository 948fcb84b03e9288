// Package loaders fetches wines and reviews by ID, in batches, through a cache bounded in bytes.
package loaders

import (
	"context"
	"reflect"
	"slices"
	"sync"

	"github.com/maypok86/otter/v2"

	"github.com/winegraph/winegraph/kg"
)

// Source reads those of the nodes that exist, in any order.
type Source interface {
	Wines(ctx context.Context, ids []kg.ID) ([]*kg.Wine, error)
	Reviews(ctx context.Context, ids []kg.ID) ([]*kg.Review, error)
}

// Loaders serve all requests, which so share both batches and cache.
type Loaders struct {
	Wines   *Loader[*kg.Wine]
	Reviews *Loader[*kg.Review]
	cache   *cache
}

// New makes loaders whose cache holds about maxBytes. With 0 there is no cache.
func New(source Source, maxBytes int64) *Loaders {
	c := &cache{fills: map[*fill]struct{}{}}
	if maxBytes > 0 {
		c.nodes = otter.Must(&otter.Options[kg.ID, packed]{MaximumWeight: uint64(maxBytes), Weigher: weigh})
	}
	return &Loaders{
		Wines:   &Loader[*kg.Wine]{cache: c, fetch: source.Wines},
		Reviews: &Loader[*kg.Review]{cache: c, fetch: source.Reviews},
		cache:   c,
	}
}

// Refresh replaces what the cache holds of the batch's nodes.
func (l *Loaders) Refresh(batch kg.Batch) {
	l.cache.change(func(c *cache) {
		for _, wine := range batch.Wines {
			c.outdate(wine.ID)
			put(c, wine)
		}
		for _, review := range batch.Reviews {
			c.outdate(review.ID)
			put(c, review)
		}
		for _, id := range batch.Removed {
			c.outdate(id)
			c.nodes.Invalidate(id)
		}
	})
}

// Warm loads wines and then reviews, until the cache is nearly full or a load fails.
func (l *Loaders) Warm(ctx context.Context, wines, reviews []kg.ID) {
	if warm(ctx, l.Wines, wines) {
		warm(ctx, l.Reviews, reviews)
	}
}

func warm[N kg.Node](ctx context.Context, loader *Loader[N], ids []kg.ID) (hasRoom bool) {
	nodes := loader.cache.nodes
	for chunk := range slices.Chunk(ids, maxBatch) {
		if nodes == nil || nodes.WeightedSize() > nodes.GetMaximum()/10*9 {
			return false
		}
		if _, err := loader.LoadAll(ctx, chunk); err != nil {
			return false
		}
	}
	return true
}

// Forget empties the cache.
func (l *Loaders) Forget() {
	l.cache.change(func(c *cache) {
		c.nodes.InvalidateAll()
		for f := range c.fills {
			f.allStale = true
		}
	})
}

type cache struct {
	nodes *otter.Cache[kg.ID, packed]
	// mu orders changes with the ends of fills. Reads need no lock.
	mu     sync.Mutex
	fills  map[*fill]struct{}
	buffer []byte
}

// fill is a fetch under way. What changes meanwhile, it may have read too early to be cached.
type fill struct {
	stale    map[kg.ID]bool
	allStale bool
}

// cached returns a copy of the node. N is a pointer type.
func cached[N kg.Node](c *cache, id kg.ID) (node N, hit bool) {
	if c.nodes == nil {
		return node, false
	}
	held, hit := c.nodes.GetIfPresent(id)
	if kind := kindMark[N](); !hit || held[0] != kind {
		return node, false
	}
	held = held[1:]
	value := reflect.New(reflect.TypeFor[N]().Elem())
	held.unpack(value.Elem())
	return value.Interface().(N), true
}

// kindMark keeps the ID of a review that is asked for as a wine from being unpacked as one.
func kindMark[N kg.Node]() byte { return reflect.TypeFor[N]().Elem().Name()[0] }

func put[N kg.Node](c *cache, node N) {
	c.buffer = pack(append(c.buffer[:0], kindMark[N]()), reflect.ValueOf(node).Elem())
	c.nodes.Set(node.NodeID(), packed(c.buffer))
}

func (c *cache) change(apply func(*cache)) {
	if c.nodes != nil {
		c.mu.Lock()
		defer c.mu.Unlock()
		apply(c)
	}
}

func (c *cache) outdate(id kg.ID) {
	for f := range c.fills {
		f.stale[id] = true
	}
}

func fillCache[N kg.Node](c *cache, fetch func() ([]N, error)) ([]N, error) {
	f := &fill{stale: map[kg.ID]bool{}}
	c.change(func(c *cache) { c.fills[f] = struct{}{} })
	nodes, err := fetch()
	c.change(func(c *cache) {
		delete(c.fills, f)
		for _, node := range nodes {
			if !f.allStale && !f.stale[node.NodeID()] {
				put(c, node)
			}
		}
	})
	return nodes, err
}

func weigh(id kg.ID, node packed) uint32 {
	const entry = 128 // the cache's own bookkeeping
	return uint32(entry + len(id) + len(node))
}
