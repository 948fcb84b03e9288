package index

import (
	"cmp"
	"math"

	"github.com/winegraph/winegraph/kg"
)

// Group is a value with the selected wines or reviews that have it.
type Group struct {
	Value
	*Selection
}

// GroupOrder sorts groups by a number, or with none by name. Groups that lack the number come
// last, and of two with the same number the larger comes first.
type GroupOrder struct {
	Number     func(*Selection) *float64
	Descending bool
}

// Groups splits the selection by a dimension, and returns the first size groups of at least
// minCount in an order, which is largest first if nil. A row with several values, such as
// descriptors, is in several groups.
func (sel *Selection) Groups(g kg.Grouping, order *GroupOrder, size, minCount int) ([]Group, error) {
	a, err := sel.axisOf(g)
	if err != nil {
		return nil, err
	}
	var parts []part
	if order == nil {
		parts = sel.split(a, sel.commonest(a, size, minCount))
	} else {
		parts = sel.firstParts(a, *order, size, minCount)
	}
	return mapped(parts, func(p part) Group {
		value := a.value(p.key)
		return Group{value, sel.derive(sel.kind, p.rows, value.Name)}
	}), nil
}

// part is a bin with its rows.
type part struct {
	bin
	rows []uint32
	// rank is its number, turned so that less comes first.
	rank float64
}

func (sel *Selection) firstParts(a axis, order GroupOrder, size, minCount int) []part {
	s, sign := sel.snapshot, 1
	if order.Descending {
		sign = -1
	}
	var bins []bin
	sel.eachBin(a, minCount, func(b bin) int32 {
		bins = append(bins, b)
		return 0
	})
	largestFirst := s.largestFirst(a)
	top := kg.NewTop(size, func(x, y part) int {
		switch {
		case order.Number == nil:
			return sign * s.compareKeys(a, x.key, y.key)
		case x.rank != y.rank:
			return cmp.Compare(x.rank, y.rank)
		}
		return largestFirst(x.bin, y.bin)
	})
	group := sel.derive(sel.kind, nil, "group")
	for _, p := range sel.split(a, bins) {
		if group.listed, p.rank = p.rows, math.Inf(1); order.Number != nil {
			if number := order.Number(group); number != nil {
				p.rank = float64(sign) * *number
			}
		}
		top.Offer(p)
	}
	return top.Sorted()
}

func (sel *Selection) split(a axis, bins []bin) []part {
	places := borrow[int32](&countPool, a.size)
	defer places.releaseUsed(mapped(bins, func(b bin) uint32 { return b.key }))
	// The parts lie one after another in members. Place 0 takes the rows of no part, and stays put.
	next := make([]uint32, len(bins)+1)
	total := uint32(1)
	for i, b := range bins {
		places.cells[b.key], next[i+1], total = int32(i+1), total, total+uint32(b.count)
	}
	members, keys := make([]uint32, total), sel.keysOn(a)
	for _, row := range sel.rows() {
		for _, key := range keys(row) {
			place := places.cells[key]
			members[next[place]] = row
			next[place] += uint32(oneIf(place > 0))
		}
	}
	parts := make([]part, len(bins))
	for i, b := range bins {
		end := next[i+1]
		parts[i] = part{bin: b, rows: members[end-uint32(b.count) : end : end]}
	}
	return parts
}
