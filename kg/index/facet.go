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
	key   uint32
}

// Facets counts the selection by a dimension, and returns the size commonest values: years and
// bands in their own order, others commonest first. Rows without a value are in no facet.
func (sel *Selection) Facets(g kg.Grouping, size int) ([]Facet, error) {
	a, err := sel.axisOf(g)
	if err != nil {
		return nil, err
	}
	facets := sel.commonest(a, size, 1)
	slices.SortStableFunc(facets, func(x, y Facet) int { return x.Rank - y.Rank })
	return facets, nil
}

func (sel *Selection) commonest(a axis, size, minCount int) []Facet {
	type tally struct {
		key   uint32
		count int32
	}
	top := kg.NewTop(size, func(x, y tally) int {
		if x.count != y.count {
			return cmp.Compare(y.count, x.count)
		}
		if a.ordered {
			return cmp.Compare(x.key, y.key)
		}
		return sel.snapshot.compareKeys(a, x.key, y.key)
	})
	floor := int32(min(max(minCount, 1), math.MaxInt32))
	counts := sel.count(a)
	offer := func(key uint32) {
		if count := counts.cells[key]; count >= floor && (a.shows == nil || a.shows(key)) && top.Offer(tally{key, count}) && top.Full() {
			floor = top.Worst().count
		}
	}
	if a.links != nil {
		for _, key := range a.links.used {
			offer(key)
		}
		counts.releaseUsed(a.links.used)
	} else {
		for key := range counts.cells {
			offer(uint32(key))
		}
		counts.release()
	}
	kept := top.Sorted()
	facets := make([]Facet, len(kept))
	for i, t := range kept {
		facets[i] = Facet{a.describe(t.key), int(t.count), t.key}
		if a.ordered {
			facets[i].Rank = int(t.key)
		}
	}
	return facets
}

// compareKeys breaks ties by name, since keys are numbered differently on each replica.
func (s *Snapshot) compareKeys(a axis, x, y uint32) int {
	if a.links == nil {
		return cmp.Compare(s.labels.words.at(x), s.labels.words.at(y))
	}
	return kg.CompareNames(s.terms.nodes.at(x), s.terms.nodes.at(y))
}

// count tallies the selection under each key.
func (sel *Selection) count(a axis) *scratch[int32] {
	counts := borrow[int32](&countPool, a.size)
	cells, rows, step := counts.cells, sel.rows(), int32(1)
	if a.links != nil && a.of == kg.KindWine && sel.kind == kg.KindReview {
		wineOf := sel.snapshot.lazy.wineOf()
		for _, row := range rows {
			for _, key := range a.links.keys.at(wineOf[row]) {
				cells[key]++
			}
		}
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
	for _, row := range rows {
		for _, key := range a.links.keys.at(row) {
			cells[key] += step
		}
	}
	return counts
}

// keysOn gives a review its wine's keys and a wine those of all its reviews, where need be.
// A result is valid until the next call.
func (sel *Selection) keysOn(a axis) func(row uint32) []uint32 {
	r := &sel.snapshot.reviews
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
		reviews := r.wine.rows.at(row)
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
