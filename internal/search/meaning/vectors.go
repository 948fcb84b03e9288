package meaning

import (
	"hash/maphash"
	"sync"

	"github.com/winegraph/winegraph/kg"
)

// vectors holds each review's embedding. It is safe for concurrent use.
type vectors struct {
	mutex sync.RWMutex
	// slots goes by a 64-bit hash of the review's ID, since comparing the IDs would take most of a search.
	seed  maphash.Seed
	slots map[uint64]int32
	// bySlot is in the order in which the vectors lie in memory. A slot never gets another vector.
	bySlot []*vector
}

func newVectors() *vectors { return &vectors{seed: maphash.MakeSeed(), slots: map[uint64]int32{}} }

func (t *vectors) keyOf(review kg.ID) uint64 { return maphash.String(t.seed, string(review)) }

// set forgets the review if there are no values.
func (t *vectors) set(review kg.ID, values []float32) {
	key, v := t.keyOf(review), quantise(values)
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if slot, known := t.slots[key]; known {
		t.bySlot[slot] = nil
		delete(t.slots, key)
	}
	if v != nil {
		t.slots[key], t.bySlot = int32(len(t.bySlot)), append(t.bySlot, v)
	}
}

// mean points the way that the reviews do together. It is nil if none of them has an embedding.
func (t *vectors) mean(reviews []kg.ID) *vector {
	t.mutex.RLock()
	defer t.mutex.RUnlock()
	sum := make([]float32, dimensions)
	for _, review := range reviews {
		if slot, known := t.slots[t.keyOf(review)]; known {
			for i := range sum {
				sum[i] += t.bySlot[slot].at(i)
			}
		}
	}
	return quantise(sum)
}

// likenessTo is an index.Meaning's Likeness, for one goroutine. Nothing is like nil.
func (t *vectors) likenessTo(sought *vector) func(kg.ID) (float32, bool) {
	if sought == nil {
		return func(kg.ID) (float32, bool) { return 0, false }
	}
	// A vector takes several times as long to fetch out of turn, so a broad search compares them all at once.
	const broad = 16
	p, asked := newProbe(sought), 0
	var cosines []float32
	return func(review kg.ID) (float32, bool) {
		key := t.keyOf(review)
		t.mutex.RLock()
		defer t.mutex.RUnlock()
		slot, known := t.slots[key]
		if asked++; cosines == nil && asked*broad > len(t.bySlot) {
			cosines = t.cosinesWith(p)
		}
		switch {
		case !known:
			return 0, false
		case int(slot) < len(cosines):
			return cosines[slot], true
		}
		return p.cosine(t.bySlot[slot]), true
	}
}

func (t *vectors) cosinesWith(p *probe) []float32 {
	cosines := make([]float32, len(t.bySlot))
	for slot, v := range t.bySlot {
		if v != nil {
			cosines[slot] = p.cosine(v)
		}
	}
	return cosines
}
