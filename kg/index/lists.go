package index

import "slices"

// lists holds a list of keys for each row, all in one array that is only appended to. That
// keeps a scan sequential, and gives the garbage collector nothing to trace.
type lists struct {
	spans paged[span]
	keys  []uint32
	// entries counts the keys that some row still has.
	entries int
}

type span struct{ start, end uint32 }

func (l *lists) at(row uint32) []uint32 {
	s := l.spans.at(row)
	return l.keys[s.start:s.end:s.end]
}

func (l *lists) set(e edition, row uint32, keys []uint32) {
	l.entries += len(keys) - len(l.at(row))
	start := uint32(len(l.keys))
	l.keys = append(l.keys, keys...)
	*l.spans.writable(e, row) = span{start, uint32(len(l.keys))}
}

// compact drops the lists that were replaced, once they are the greater part.
func (l *lists) compact(e edition) {
	if len(l.keys) <= 2*l.entries+pageSize {
		return
	}
	kept := lists{keys: make([]uint32, 0, l.entries)}
	for row := range l.spans.length() {
		if keys := l.at(row); len(keys) > 0 {
			kept.set(e, row, keys)
		}
	}
	*l = kept
}

// count adds step to the cell of each key of the rows, which via, if set, turns into other rows.
// It takes them in runs, and first touches all that a run needs. Those reads overlap, where a
// loop over lists of uneven lengths would wait for memory at every row.
func (l *lists) count(cells []int32, rows, via []uint32, step int32) {
	var spans [128]span
	for run := range slices.Chunk(rows, len(spans)) {
		for i, row := range run {
			if via != nil {
				row = via[row]
			}
			spans[i] = l.spans.at(row)
		}
		l.touch(spans[:len(run)])
		for _, s := range spans[:len(run)] {
			for _, key := range l.keys[s.start:s.end] {
				cells[key] += step
			}
		}
	}
}

// touch stands in for a prefetch, which Go lacks.
//
//go:noinline
func (l *lists) touch(spans []span) (sum uint32) {
	if len(l.keys) == 0 {
		return 0
	}
	last := uint32(len(l.keys) - 1)
	for _, s := range spans {
		sum += l.keys[min(s.start, last)] + l.keys[min(s.end, last)]
	}
	return sum
}
