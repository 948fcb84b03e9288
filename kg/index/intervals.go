package index

import (
	"slices"
	"sync"

	"github.com/bits-and-blooms/bitset"
)

// Clients ask for the same few intervals, such as 90 points and up, and a column is 64 times the
// size of a set. So the set of an interval is kept once it has been compared with as many rows as the
// column has. At either limit, all are forgotten.
const (
	mostIntervalsKept    = 256
	mostIntervalsWatched = 4096
)

type intervals struct {
	sync.Mutex
	compared map[intervalKey]uint
	kept     map[intervalKey]*intervalSet
}

type intervalKey struct {
	column    int
	low, high float64
}

// intervalSet has the rows of some pages that lie in an interval.
type intervalSet struct {
	pages []*[pageSize]uint64
	words []uint64
}

// byKeptInterval reports whether it has narrowed the set.
func (s *Snapshot) byKeptInterval(set *bitset.BitSet, v interval) bool {
	x, key := &s.caches.intervals, intervalKey{v.column.number, v.low, v.high}
	kept := x.find(key, set)
	if kept == nil {
		return false
	}
	if !slices.Equal(kept.pages, v.column.pages) {
		kept = kept.update(v)
		x.Lock()
		x.kept[key] = kept
		x.Unlock()
	}
	words := set.Words()
	within := kept.words[:min(len(words), len(kept.words))]
	for i, word := range within {
		words[i] &= word
	}
	clear(words[len(within):])
	return true
}

// find is nil until an interval is worth keeping.
func (x *intervals) find(key intervalKey, set *bitset.BitSet) *intervalSet {
	x.Lock()
	defer x.Unlock()
	if kept := x.kept[key]; kept != nil {
		return kept
	}
	if x.kept == nil || len(x.kept) >= mostIntervalsKept || len(x.compared) >= mostIntervalsWatched {
		x.compared, x.kept = map[intervalKey]uint{}, map[intervalKey]*intervalSet{}
	}
	if x.compared[key] += set.Count(); x.compared[key] <= set.Len() {
		return nil
	}
	return new(intervalSet)
}

// update compares only the pages that differ.
func (old *intervalSet) update(v interval) *intervalSet {
	const wordsPerPage = pageSize / 64
	next := &intervalSet{v.column.pages, make([]uint64, len(v.column.pages)*wordsPerPage)}
	copy(next.words, old.words)
	for n, page := range next.pages {
		if n >= len(old.pages) || page != old.pages[n] {
			words := next.words[n*wordsPerPage:][:wordsPerPage]
			for i := range words {
				words[i] = ^uint64(0)
			}
			v.narrow(words, n*pageSize)
		}
	}
	return next
}
