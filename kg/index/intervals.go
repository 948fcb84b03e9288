package index

import (
	"slices"
	"sync"

	"github.com/bits-and-blooms/bitset"
)

// Clients ask for the same few intervals, such as 90 points and up, and a column is 64 times the
// size of a set. So a snapshot keeps the set of an interval that has been compared with as many
// rows as the column has.
const (
	mostIntervalsKept    = 256
	mostIntervalsWatched = 4096
)

type intervals struct {
	sync.Mutex
	compared map[interval]uint
	kept     map[interval]*bitset.BitSet
}

// byKeptInterval reports whether it has narrowed the set.
func (s *Snapshot) byKeptInterval(set *bitset.BitSet, v interval) bool {
	x, rows := &s.lazy.intervals, set.Count()
	x.Lock()
	kept := x.kept[v]
	if kept == nil && (x.compared[v] > 0 || len(x.compared) < mostIntervalsWatched) {
		x.compared[v] += rows
	}
	due := kept == nil && x.compared[v] > set.Len() && len(x.kept) < mostIntervalsKept
	x.Unlock()
	if due {
		kept = bitset.From(slices.Repeat([]uint64{^uint64(0)}, int(v.column.length()/64)))
		v.narrow(kept.Words())
		x.Lock()
		x.kept[v] = kept
		x.Unlock()
	}
	if kept != nil {
		words := set.Words()
		within := kept.Words()[:min(len(words), len(kept.Words()))]
		for i, word := range within {
			words[i] &= word
		}
		clear(words[len(within):])
	}
	return kept != nil
}
