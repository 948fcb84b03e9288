package index

import "slices"

// inverted relates rows to keys both ways. A row's keys keep their order and may repeat; a key's
// rows are ascending, once for each repeat. Key 0 is a gap in a row, and lists no rows.
type inverted struct {
	number int
	keys   lists
	rows   paged[[]uint32]
	// used lists each key that has ever had a row, which is few of all terms.
	used   []uint32
	isUsed paged[bool]
	// repairs are the lists that the current edit has left out of order, or must still shorten.
	repairs map[uint32]*repair
}

type repair struct {
	sorted  int
	removed []uint32
}

func (x *inverted) set(e edition, row uint32, keys []uint32) {
	old := x.keys.at(row)
	if slices.Equal(old, keys) {
		return
	}
	x.keys.set(e, row, keys)
	added := keys
	if len(old) > 0 {
		before, after := slices.Sorted(slices.Values(old)), slices.Sorted(slices.Values(keys))
		added = subtract(slices.Clone(after), before)
		for _, key := range subtract(before, after) {
			broken := x.repairOf(key)
			broken.removed = append(broken.removed, row)
		}
	}
	for _, key := range added {
		if key == 0 {
			continue
		}
		rows := x.rows.writable(e, key)
		if n := len(*rows); n > 0 && (*rows)[n-1] > row {
			x.repairOf(key)
		} else if n == 0 && !x.isUsed.at(key) {
			*x.isUsed.writable(e, key), x.used = true, append(x.used, key)
		}
		// Older snapshots hold a shorter slice, so they never see what is appended to its array.
		*rows = append(*rows, row)
	}
}

// fill is set for every row of an empty x, whose keys lie one after another.
func (x *inverted) fill(e edition, lengths, keys []uint32) {
	// next is where each key's next row goes, in one array for all keys.
	next, rows := make([]uint32, slices.Max(keys)+1), make([]uint32, len(keys))
	for _, key := range keys {
		next[key]++
	}
	start := uint32(0)
	for key, count := range next {
		if key := uint32(key); key > 0 && count > 0 {
			*x.rows.writable(e, key) = rows[start : start+count : start+count]
			*x.isUsed.writable(e, key), x.used = true, append(x.used, key)
		}
		next[key], start = start, start+count
	}
	spans, end := make([]span, len(lengths)), uint32(0)
	for row, length := range lengths {
		spans[row], end = span{end, end + length}, end+length
		for _, key := range keys[end-length : end] {
			rows[next[key]] = uint32(row)
			next[key]++
		}
	}
	x.keys = lists{spans: pagedOf(e, spans), keys: keys, entries: len(keys)}
}

func (x *inverted) repairOf(key uint32) *repair {
	if x.repairs == nil {
		x.repairs = map[uint32]*repair{}
	}
	if x.repairs[key] == nil {
		x.repairs[key] = &repair{sorted: len(x.rows.at(key))}
	}
	return x.repairs[key]
}

// settle copies each list that needs it once, however many of its rows changed.
func (x *inverted) settle(e edition) {
	for key, broken := range x.repairs {
		rows := x.rows.at(key)
		head, tail := rows[:broken.sorted], slices.Sorted(slices.Values(rows[broken.sorted:]))
		merged := make([]uint32, 0, len(rows))
		for _, row := range tail {
			before, _ := slices.BinarySearch(head, row)
			merged, head = append(append(merged, head[:before]...), row), head[before:]
		}
		slices.Sort(broken.removed)
		*x.rows.writable(e, key) = subtract(append(merged, head...), broken.removed)
	}
	x.repairs = nil
	x.keys.compact(e)
}

// subtract takes one occurrence of each of less out of list, in place. Both are ascending.
func subtract(list, less []uint32) []uint32 {
	kept := list[:0]
	for _, item := range less {
		before, found := slices.BinarySearch(list, item)
		kept = append(kept, list[:before]...)
		if found {
			before++
		}
		list = list[before:]
	}
	return append(kept, list...)
}
