package index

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
