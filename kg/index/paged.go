package index

import "slices"

// edition numbers an edit. Memory stamped with the current one belongs to no snapshot yet.
type edition uint32

const pageSize = 512

// paged is a sparse array whose copies share pages until one is written, so that a write costs
// the pages it touches while older snapshots stay as they were. Unset items are zero.
type paged[T any] struct {
	pages []*[pageSize]T
	// owners are apart from the pages, whose size is then one that Go allocates without waste.
	owners []edition
	owner  edition
}

func (p *paged[T]) at(i uint32) (item T) {
	if n := int(i / pageSize); n < len(p.pages) && p.pages[n] != nil {
		return p.pages[n][i%pageSize]
	}
	return item
}

// run is the 64 items from a multiple of 64 on, or nil if none of them was ever set.
func (p *paged[T]) run(from uint32) *[64]T {
	if n := int(from / pageSize); n < len(p.pages) && p.pages[n] != nil {
		return (*[64]T)(p.pages[n][from%pageSize:])
	}
	return nil
}

// length is past the last item that was set.
func (p *paged[T]) length() uint32 { return uint32(len(p.pages) * pageSize) }

func (p *paged[T]) all() []T {
	items := make([]T, p.length())
	for n, page := range p.pages {
		if page != nil {
			copy(items[n*pageSize:], page[:])
		}
	}
	return items
}

// pagedOf keeps what all returned.
func pagedOf[T any](e edition, items []T) (p paged[T]) {
	for page := range slices.Chunk(items, pageSize) {
		p.pages, p.owners = append(p.pages, (*[pageSize]T)(page)), append(p.owners, e)
	}
	return p
}

func (p *paged[T]) writable(e edition, i uint32) *T {
	if p.owner != e {
		p.pages, p.owners, p.owner = slices.Clone(p.pages), slices.Clone(p.owners), e
	}
	n := int(i / pageSize)
	for len(p.pages) <= n {
		p.pages, p.owners = append(p.pages, nil), append(p.owners, 0)
	}
	if old := p.pages[n]; p.owners[n] != e {
		p.pages[n], p.owners[n] = new([pageSize]T), e
		if old != nil {
			*p.pages[n] = *old
		}
	}
	return &p.pages[n][i%pageSize]
}

func setIfChanged[T comparable](p *paged[T], e edition, i uint32, item T) {
	if p.at(i) != item {
		*p.writable(e, i) = item
	}
}
