package index

import (
	"cmp"
	"math"
	"slices"

	"github.com/winegraph/winegraph/kg"
)

// Facet is a value with the number of selected wines or reviews that have it.
type Facet struct {
	Value
	Count int
}

// Facets counts the selection by a dimension, and returns the size commonest values: years and
// bands in their own order, others commonest first. Rows without a value are in no facet.
func (sel *Selection) Facets(g kg.Grouping, size int) ([]Facet, error) {
	a, err := sel.axisOf(g)
	if err != nil {
		return nil, err
	}
	if shows := a.shows; g.By == kg.PerDescriptor && g.Within == nil {
		a.shows = func(key uint32) bool {
			return shows(key) && !slices.Contains(tooWide, sel.snapshot.terms.nodes.at(key).Key)
		}
	}
	facets := mapped(sel.commonest(a, size, 1), func(b bin) Facet { return Facet{a.value(b.key), int(b.count)} })
	slices.SortStableFunc(facets, func(x, y Facet) int { return x.Rank - y.Rank })
	return facets, nil
}

// tooWide are the descriptors that nearly any wine has, and that narrow nothing down.
var tooWide = []string{"fruit", "tree fruit", "acidity", "tannins"}

// bin is a key of an axis, with the number of selected rows under it.
type bin struct {
	key   uint32
	count int32
}

func (sel *Selection) commonest(a axis, size, minCount int) []bin {
	top := kg.NewTop(size, sel.snapshot.largestFirst(a))
	sel.eachBin(a, minCount, func(b bin) (floor int32) {
		if top.Offer(b); top.Full() {
			return top.Worst().count
		}
		return 0
	})
	return top.Sorted()
}

// eachBin visits those of at least minCount rows. Visit returns the least count that it still cares for.
func (sel *Selection) eachBin(a axis, minCount int, visit func(bin) (floor int32)) {
	floor := int32(min(max(minCount, 1), math.MaxInt32))
	counts := sel.count(a)
	offer := func(key uint32) {
		if count := counts.cells[key]; count >= floor && (a.shows == nil || a.shows(key)) {
			floor = max(floor, visit(bin{key, count}))
		}
	}
	if a.links != nil {
		for _, key := range a.links.used {
			offer(key)
		}
		counts.releaseUsed(a.links.used)
		return
	}
	for key := range counts.cells {
		offer(uint32(key))
	}
	counts.release()
}

func (s *Snapshot) largestFirst(a axis) func(x, y bin) int {
	return func(x, y bin) int {
		if x.count != y.count {
			return cmp.Compare(y.count, x.count)
		}
		return s.compareKeys(a, x.key, y.key)
	}
}

// compareKeys goes by name, since terms and labels are numbered differently on each replica.
func (s *Snapshot) compareKeys(a axis, x, y uint32) int {
	switch {
	case a.ordered:
		return cmp.Compare(x, y)
	case a.links == nil:
		return cmp.Compare(s.labels.words.at(x), s.labels.words.at(y))
	}
	return kg.CompareNames(s.terms.nodes.at(x), s.terms.nodes.at(y))
}

// count tallies the selection under each key.
func (sel *Selection) count(a axis) *scratch[int32] {
	counts := borrow[int32](&countPool, a.size)
	cells, rows, step := counts.cells, sel.rows(), int32(1)
	if a.links != nil && a.of == kg.KindWine && sel.kind == kg.KindReview {
		a.links.keys.count(cells, rows, sel.snapshot.lazy.wineOf(), 1)
		return counts
	}
	if a.links == nil || a.of != sel.kind {
		keys := sel.keysOn(a)
		for _, row := range rows {
			for _, key := range keys(row) {
				cells[key]++
			}
		}
		return counts
	}
	// For most of the table it is quicker to start from the totals, and take off the rest.
	if live := sel.table().live; 2*len(rows) > int(live.Count()) {
		for _, key := range a.links.used {
			cells[key] = int32(len(a.links.rows.at(key)))
		}
		rows, step = rowsOf(live.Difference(sel.set())), -1
	}
	a.links.keys.count(cells, rows, nil, step)
	return counts
}

// keysOn gives a review its wine's keys and a wine those of all its reviews, where need be.
// A result is valid until the next call.
func (sel *Selection) keysOn(a axis) func(row uint32) []uint32 {
	switch sel.kind {
	case a.of:
		return a.keys
	case kg.KindReview:
		wineOf := sel.snapshot.lazy.wineOf()
		if a.links != nil {
			return func(row uint32) []uint32 { return a.links.keys.at(wineOf[row]) }
		}
		return func(row uint32) []uint32 { return a.keys(wineOf[row]) }
	}
	var gathered keySet
	return func(row uint32) []uint32 {
		reviews := sel.snapshot.list(reviewWine).rows.at(row)
		if len(reviews) == 1 {
			return a.keys(reviews[0])
		}
		gathered.reset()
		for _, review := range reviews {
			gathered.add(a.keys(review))
		}
		return gathered.keys
	}
}
