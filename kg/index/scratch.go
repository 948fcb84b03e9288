package index

import (
	"sync"

	"github.com/bits-and-blooms/bitset"
)

// scratch is a zeroed array with a cell for each row or key, too large to allocate for each request.
type scratch[T any] struct {
	cells []T
	pool  *sync.Pool
}

var countPool, scorePool, samplePool, placePool, setPool sync.Pool

func borrow[T any](pool *sync.Pool, size int) *scratch[T] {
	s, _ := pool.Get().(*scratch[T])
	if s == nil || cap(s.cells) < size {
		s = &scratch[T]{cells: make([]T, size, size+size/8), pool: pool}
	}
	s.cells = s.cells[:size]
	return s
}

func (s *scratch[T]) release() {
	clear(s.cells)
	s.pool.Put(s)
}

// releaseUsed is for a caller that knows which few cells it may have written.
func (s *scratch[T]) releaseUsed(used []uint32) {
	var zero T
	for _, i := range used {
		s.cells[i] = zero
	}
	s.pool.Put(s)
}

// sets lends out sets of rows for one query, and takes them all back at its end.
type sets struct{ lent []*scratch[uint64] }

func (s *sets) none(t *table) *bitset.BitSet {
	words := borrow[uint64](&setPool, int(t.ids.size+63)/64)
	s.lent = append(s.lent, words)
	return bitset.From(words.cells)
}

func (s *sets) copyOf(t *table, set *bitset.BitSet) *bitset.BitSet {
	copied := s.none(t)
	copy(copied.Words(), set.Words())
	return copied
}

func (s *sets) of(sel *Selection) *bitset.BitSet {
	if t := sel.table(); sel.isEverything() {
		return s.copyOf(t, t.live)
	}
	if sel.bits != nil {
		return s.copyOf(sel.table(), sel.bits)
	}
	return addRows(s.none(sel.table()), sel.rows())
}

// release takes back all but the first kept sets.
func (s *sets) release(kept int) {
	for _, words := range s.lent[kept:] {
		words.release()
	}
	s.lent = s.lent[:kept]
}
