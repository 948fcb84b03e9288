// Package loaders fetches wines and reviews by ID, in batches, through a cache bounded in bytes.
package loaders

import (
	"context"
	"slices"
	"sync"
	"unsafe"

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
		c.nodes = otter.Must(&otter.Options[kg.ID, kg.Node]{MaximumWeight: uint64(maxBytes), Weigher: weigh})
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
			c.replace(wine.ID, wine)
		}
		for _, review := range batch.Reviews {
			c.replace(review.ID, review)
		}
		for _, id := range batch.Removed {
			c.replace(id, nil)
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
	nodes *otter.Cache[kg.ID, kg.Node]
	// mu orders changes with the ends of fills. Reads need no lock.
	mu    sync.Mutex
	fills map[*fill]struct{}
}

// fill is a fetch under way. What changes meanwhile, it may have read too early to be cached.
type fill struct {
	stale    map[kg.ID]bool
	allStale bool
}

func (c *cache) get(id kg.ID) kg.Node {
	if c.nodes == nil {
		return nil
	}
	node, _ := c.nodes.GetIfPresent(id)
	return node
}

func (c *cache) change(apply func(*cache)) {
	if c.nodes != nil {
		c.mu.Lock()
		defer c.mu.Unlock()
		apply(c)
	}
}

func (c *cache) replace(id kg.ID, node kg.Node) {
	for f := range c.fills {
		f.stale[id] = true
	}
	if node == nil {
		c.nodes.Invalidate(id)
	} else {
		c.nodes.Set(id, node)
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
				c.nodes.Set(node.NodeID(), node)
			}
		}
	})
	return nodes, err
}

// weigh estimates the bytes that a node keeps alive.
func weigh(_ kg.ID, node kg.Node) uint32 {
	const (
		overhead   = 256 // the cache's entry, the node's ID and key, its optional figures
		id         = 16  // the texts of most are shared
		prediction = int(unsafe.Sizeof(kg.Prediction{})) + 96
	)
	size := overhead
	switch n := node.(type) {
	case *kg.Wine:
		size += int(unsafe.Sizeof(*n)) + len(n.Title) + len(n.Designation) + id*(len(n.VarietyIDs)+len(n.SKUs))
	case *kg.Review:
		links := len(n.MentionIDs) + len(n.LackIDs) + len(n.FoodIDs) + len(n.ImportIDs) + len(n.SourceDescriptors)
		size += int(unsafe.Sizeof(*n)) + len(n.Text) + len(n.URL) + id*links + prediction*len(n.StoredPredictions)
	}
	return uint32(size)
}
