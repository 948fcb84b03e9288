package index

import (
	"math"
	"slices"
	"sync"
)

// edition numbers an edit. Memory stamped with the current one belongs to no snapshot yet.
type edition uint64

const pageSize = 512

// paged is a sparse array whose copies share pages until one is written, so that a write costs
// the pages it touches while older snapshots stay as they were. Unset items are zero.
type paged[T any] struct {
	pages []*page[T]
	owner edition
}

type page[T any] struct {
	items [pageSize]T
	owner edition
}

func (p *paged[T]) at(i uint32) (item T) {
	if n := int(i / pageSize); n < len(p.pages) && p.pages[n] != nil {
		return p.pages[n].items[i%pageSize]
	}
	return item
}

// run is the 64 items from a multiple of 64 on, or nil if none of them was ever set.
func (p *paged[T]) run(from uint32) *[64]T {
	if n := int(from / pageSize); n < len(p.pages) && p.pages[n] != nil {
		return (*[64]T)(p.pages[n].items[from%pageSize:])
	}
	return nil
}

// length is past the last item that was set.
func (p *paged[T]) length() uint32 { return uint32(len(p.pages) * pageSize) }

func (p *paged[T]) all() []T {
	items := make([]T, p.length())
	for n, page := range p.pages {
		if page != nil {
			copy(items[n*pageSize:], page.items[:])
		}
	}
	return items
}

func (p *paged[T]) writable(e edition, i uint32) *T {
	if p.owner != e {
		p.pages, p.owner = slices.Clone(p.pages), e
	}
	n := int(i / pageSize)
	for len(p.pages) <= n {
		p.pages = append(p.pages, nil)
	}
	if old := p.pages[n]; old == nil || old.owner != e {
		p.pages[n] = &page[T]{owner: e}
		if old != nil {
			p.pages[n].items = old.items
		}
	}
	return &p.pages[n].items[i%pageSize]
}

func setIfChanged[T comparable](p *paged[T], e edition, i uint32, item T) {
	if p.at(i) != item {
		*p.writable(e, i) = item
	}
}

// numbers is a column in which NaN is null. Bits are stored flipped so that unset items are NaN.
type numbers struct{ paged[uint64] }

const nanBits = 0x7ff8000000000001

var null = math.Float64frombits(nanBits)

func (n *numbers) get(row uint32) float64 { return math.Float64frombits(n.at(row) ^ nanBits) }

func (n *numbers) set(e edition, row uint32, value float64) {
	setIfChanged(&n.paged, e, row, math.Float64bits(unsigned0(value))^nanBits)
}

// unsigned0 turns -0 into 0, which it equals in all but its bits.
func unsigned0(value float64) float64 {
	if value == 0 {
		return 0
	}
	return value
}

func orNull[T int | float64](value *T) float64 {
	if value == nil {
		return null
	}
	return float64(*value)
}

func flag(set bool) float64 {
	if set {
		return 1
	}
	return 0
}

// dictionary numbers strings from 1; 0 stands for none. A number is never taken back, so all
// snapshots share the map, and one that is newer than a snapshot finds nothing in it.
type dictionary[S ~string] struct {
	shared *lockedMap[S]
	words  paged[S]
	size   uint32
}

type lockedMap[S ~string] struct {
	sync.RWMutex
	numbers map[S]uint32
}

func newDictionary[S ~string]() dictionary[S] {
	return dictionary[S]{shared: &lockedMap[S]{numbers: map[S]uint32{}}, size: 1}
}

func (d *dictionary[S]) find(word S) uint32 {
	d.shared.RLock()
	number := d.shared.numbers[word]
	d.shared.RUnlock()
	if number >= d.size {
		return 0
	}
	return number
}

// intern needs no lock to read, since only the one editor writes.
func (d *dictionary[S]) intern(e edition, word S) uint32 {
	if number, known := d.shared.numbers[word]; known || word == "" {
		return number
	}
	number := d.size
	d.size++
	*d.words.writable(e, number) = word
	d.shared.Lock()
	d.shared.numbers[word] = number
	d.shared.Unlock()
	return number
}
