package kg

import (
	"cmp"
	"math"
	"slices"
	"sort"
	"strings"
	"time"
)

// sortKey is an item's place in a list: by Number, then Text, then ID. A cursor
// is a sortKey, so it keeps its place when other items come and go.
type sortKey struct {
	Number float64
	Text   string
	ID     ID
}

// Keyset is a list to be paged through.
type Keyset struct {
	Size       int
	Descending bool
	// Number is the first part of an item's key, which settles most comparisons. NaN is null; nil means 0.
	Number func(i int) float64
	// Rest is the remainder of its key.
	Rest func(i int) (text string, id ID)
	// Query is whatever selected and sorted the list. Its cursors work for no other.
	Query any
}

// Age places a node in a list by time.
type Age struct {
	ID        ID
	CreatedAt time.Time
}

// NewestFirst is the list of the nodes by age.
func NewestFirst(ages []Age, query any) Keyset {
	return Keyset{
		Size: len(ages), Descending: true, Query: query,
		Number: func(i int) float64 { return float64(ages[i].CreatedAt.UnixMicro()) },
		Rest:   func(i int) (string, ID) { return "", ages[i].ID },
	}
}

// Page finds the items in a window, in one pass and without sorting the others.
func (k Keyset) Page(window Window) (Page, error) { return k.page(window, k.Size, k.pick) }

// Sorted lists the positions of the items in their order.
func (k Keyset) Sorted() []int {
	keys, positions := make([]sortKey, k.Size), make([]int, k.Size)
	for i := range keys {
		keys[i], positions[i] = k.key(i, k.rank(i)), i
	}
	slices.SortFunc(positions, func(a, b int) int { return k.compare(keys[a], keys[b]) })
	return positions
}

// Compare orders the items at two positions.
func (k Keyset) Compare(i, j int) int { return k.compare(k.key(i, k.rank(i)), k.key(j, k.rank(j))) }

// PageAmong is Page for some of the items, total in all, of a list that is in order already.
func (k Keyset) PageAmong(window Window, total int, counts func(i int) bool) (Page, error) {
	return k.page(window, total, func(s stretch) ([]sortKey, bool, bool) { return k.walk(s, counts) })
}

// stretch is a window whose cursors have been read.
type stretch struct {
	size          int
	fromEnd       bool
	after, before *sortKey
}

func (k Keyset) page(window Window, total int, pick func(stretch) (keys []sortKey, hasPrevious, hasNext bool)) (Page, error) {
	size, fromEnd, err := window.Size()
	if err != nil {
		return Page{}, err
	}
	tag := k.lazyTag()
	after, err := readCursor("after", window.After, tag)
	if err != nil {
		return Page{}, err
	}
	before, err := readCursor("before", window.Before, tag)
	if err != nil {
		return Page{}, err
	}
	keys, hasPrevious, hasNext := pick(stretch{size, fromEnd, after, before})
	page := Page{IDs: make([]ID, len(keys)), Total: total, HasPrevious: hasPrevious, HasNext: hasNext}
	for i, key := range keys {
		page.IDs[i] = key.ID
	}
	page.Cursor = func(i int) string { return writeCursor(keys[i], tag()) }
	return page, nil
}

func (k Keyset) pick(s stretch) (keys []sortKey, hasPrevious, hasNext bool) {
	compare, sign := k.compare, 1.0
	if s.fromEnd {
		compare, sign = func(a, b sortKey) int { return k.compare(b, a) }, -1
	}
	top := NewTop(min(s.size, k.Size), compare)
	worst, inside := math.Inf(1), k.Size
	for i := range k.Size {
		number := k.rank(i)
		switch after, before := s.after, s.before; {
		case after != nil && (number < after.Number || number == after.Number && k.compare(k.key(i, number), *after) <= 0):
			hasPrevious, inside = true, inside-1
		case before != nil && (number > before.Number || number == before.Number && k.compare(k.key(i, number), *before) >= 0):
			hasNext, inside = true, inside-1
		case sign*number <= worst && top.Offer(k.key(i, number)) && top.Full():
			worst = sign * top.Worst().Number
		}
	}
	if keys = top.Sorted(); s.fromEnd {
		slices.Reverse(keys)
		return keys, hasPrevious || inside > len(keys), hasNext
	}
	return keys, hasPrevious, hasNext || inside > len(keys)
}

func (k Keyset) walk(s stretch, counts func(i int) bool) (keys []sortKey, hasPrevious, hasNext bool) {
	from, to := 0, k.Size
	if s.after != nil {
		from = sort.Search(k.Size, func(i int) bool { return k.compare(k.key(i, k.rank(i)), *s.after) > 0 })
	}
	if s.before != nil {
		to = max(from, sort.Search(k.Size, func(i int) bool { return k.compare(k.key(i, k.rank(i)), *s.before) >= 0 }))
	}
	// take lists up to size items from start on, short of end, and says where it stopped.
	take := func(start, end, step, size int) (taken []sortKey, i int) {
		for i = start; i != end && len(taken) < size; i += step {
			if counts(i) {
				taken = append(taken, k.key(i, k.rank(i)))
			}
		}
		return taken, i
	}
	if s.fromEnd {
		keys, from = take(to-1, from-1, -1, s.size)
		slices.Reverse(keys)
		from++
	} else {
		keys, to = take(from, to, 1, s.size)
	}
	previous, _ := take(from-1, -1, -1, 1)
	next, _ := take(to, k.Size, 1, 1)
	return keys, len(previous) > 0, len(next) > 0
}

// rank is the item's number turned so that less comes first, and null last.
func (k Keyset) rank(i int) float64 {
	if k.Number == nil {
		return 0
	}
	number := k.Number(i)
	switch {
	case math.IsNaN(number):
		return math.Inf(1)
	case k.Descending:
		return -number
	}
	return number
}

func (k Keyset) key(i int, rank float64) sortKey {
	text, id := k.Rest(i)
	return sortKey{rank, text, id}
}

func (k Keyset) compare(a, b sortKey) int {
	switch {
	case a.Number != b.Number:
		return cmp.Compare(a.Number, b.Number)
	case a.Text == b.Text:
		return strings.Compare(string(a.ID), string(b.ID))
	case k.Descending:
		return strings.Compare(b.Text, a.Text)
	}
	return strings.Compare(a.Text, b.Text)
}
