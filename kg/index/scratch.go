package index

import "sync"

// scratch is a zeroed array with a cell for each row or key, too large to allocate for each request.
type scratch[T any] struct {
	cells []T
	pool  *sync.Pool
}

var countPool, overlapPool, searchPool sync.Pool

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

// releaseUsed is for a caller that knows which few cells it wrote.
func (s *scratch[T]) releaseUsed(used []uint32) {
	var zero T
	for _, i := range used {
		s.cells[i] = zero
	}
	s.pool.Put(s)
}
