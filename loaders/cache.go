// Package loaders fetches nodes by ID, in batches, through a cache bounded in bytes.
package loaders

import (
	"context"
	"reflect"
	"slices"
	"sync"

	"github.com/maypok86/otter/v2"

	"github.com/winegraph/winegraph/kg"
)

// Source reads those of a kind's nodes that exist, in any order.
type Source interface {
	Nodes(ctx context.Context, kind kg.Kind, ids []kg.ID) ([]kg.Node, error)
}

// Loaders serve all requests, which so share both batches and cache.
type Loaders struct {
	Wines   *Loader[*kg.Wine]
	Reviews *Loader[*kg.Review]
	Offers  *Loader[*kg.Offer]
	byKind  map[kg.Kind]*Loader[kg.Node]
	cache   *cache
}

// New makes loaders whose cache holds about maxBytes. With 0 there is no cache.
func New(source Source, maxBytes int64) *Loaders {
	c := &cache{fills: map[*fill]struct{}{}}
	if maxBytes > 0 {
		c.nodes = otter.Must(&otter.Options[kg.ID, entry]{MaximumWeight: uint64(maxBytes), Weigher: weigh})
	}
	l := &Loaders{
		Wines:   newLoader[*kg.Wine](c, source, kg.WineSchema),
		Reviews: newLoader[*kg.Review](c, source, kg.ReviewSchema),
		Offers:  newLoader[*kg.Offer](c, source, kg.OfferSchema),
		byKind:  map[kg.Kind]*Loader[kg.Node]{},
		cache:   c,
	}
	for _, schema := range CachedKinds() {
		l.byKind[schema.Kind] = newLoader[kg.Node](c, source, schema)
	}
	return l
}

// CachedKinds are the indexed kinds that clients see, but for the terms, which the index holds whole.
func CachedKinds() []*kg.Schema {
	return slices.DeleteFunc(kg.Schemas(kg.Indexed), func(s *kg.Schema) bool { return s.IsTerm() || !s.Kind.IsPublic() })
}

func newLoader[N kg.Node](c *cache, source Source, schema *kg.Schema) *Loader[N] {
	return &Loader[N]{cache: c, schema: schema, fetch: func(ctx context.Context, ids []kg.ID) ([]N, error) {
		nodes, err := source.Nodes(ctx, schema.Kind, ids)
		return kg.NodesAs[N](nodes), err
	}}
}

// Of is the loader of one of the CachedKinds, or nil for any other.
func (l *Loaders) Of(kind kg.Kind) *Loader[kg.Node] { return l.byKind[kind] }

// Refresh replaces what the cache holds of the batch's nodes.
func (l *Loaders) Refresh(batch kg.Batch) {
	l.cache.change(func(c *cache) {
		for _, node := range batch.Nodes {
			if l.Of(kg.SchemaOf(node).Kind) != nil {
				c.outdate(node.NodeID())
				c.put(node)
			}
		}
		for _, id := range batch.Removed {
			c.outdate(id)
			c.nodes.Invalidate(id)
		}
	})
}

// Warm loads the nodes of each kind in turn, until the cache is nearly full or a load fails.
func (l *Loaders) Warm(ctx context.Context, idsOf func(kg.Kind) []kg.ID) {
	nodes := l.cache.nodes
	for _, schema := range CachedKinds() {
		for chunk := range slices.Chunk(idsOf(schema.Kind), maxBatch) {
			if nodes == nil || nodes.WeightedSize() > nodes.GetMaximum()/10*9 {
				return
			}
			if _, err := l.Of(schema.Kind).LoadAll(ctx, chunk); err != nil {
				return
			}
		}
	}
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
	nodes *otter.Cache[kg.ID, entry]
	// mu orders changes with the ends of fills. Reads need no lock.
	mu     sync.Mutex
	fills  map[*fill]struct{}
	buffer []byte
	ids    sharedIDs
}

// fill is a fetch under way. What changes meanwhile, it may have read too early to be cached.
type fill struct {
	stale    map[kg.ID]bool
	allStale bool
}

type entry struct {
	// schema keeps the ID of a review that is asked for as a wine from being unpacked as one.
	schema *kg.Schema
	node   packed
}

// cached returns a copy of the node.
func (l *Loader[N]) cached(id kg.ID) (node N, hit bool) {
	if l.cache.nodes == nil {
		return node, false
	}
	held, _ := l.cache.nodes.GetIfPresent(id)
	if held.schema != l.schema {
		return node, false
	}
	fresh := l.schema.New()
	held.node.unpack(reflect.ValueOf(fresh).Elem(), l.cache.ids.all())
	return fresh.(N), true
}

func (c *cache) put(node kg.Node) {
	c.buffer = pack(c.buffer[:0], reflect.ValueOf(node).Elem(), &c.ids)
	c.nodes.Set(node.NodeID(), entry{kg.SchemaOf(node), packed(c.buffer)})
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
				c.put(node)
			}
		}
	})
	return nodes, err
}

func weigh(id kg.ID, held entry) uint32 {
	const bookkeeping = 128
	return uint32(bookkeeping + len(id) + len(held.node))
}
