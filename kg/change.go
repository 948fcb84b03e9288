package kg

import "time"

// Change is one entry of the change log: the nodes that one write transaction touched.
type Change struct {
	// Version counts the graph's writes from 1, with no gaps.
	Version int64     `json:"version"`
	At      time.Time `json:"at"`
	Added   []ID      `json:"added"`
	Updated []ID      `json:"updated"`
	Removed []ID      `json:"removed"`
	// Everything marks a write after which followers must read the whole graph again.
	Everything bool `json:"everything"`
}

// Batch carries the current state of some nodes from the store to the index and the cache.
type Batch struct {
	Terms   []*Term
	Models  []*Model
	Wines   []*Wine
	Reviews []*Review
	Removed []ID
}

// Append adds the nodes of another batch.
func (b *Batch) Append(more Batch) {
	b.Terms = append(b.Terms, more.Terms...)
	b.Models = append(b.Models, more.Models...)
	b.Wines = append(b.Wines, more.Wines...)
	b.Reviews = append(b.Reviews, more.Reviews...)
	b.Removed = append(b.Removed, more.Removed...)
}

// IDs lists the nodes that the batch holds, without the removed ones.
func (b *Batch) IDs() []ID {
	ids := append(IDsOf(b.Terms), IDsOf(b.Models)...)
	return append(append(ids, IDsOf(b.Wines)...), IDsOf(b.Reviews)...)
}
