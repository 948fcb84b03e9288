package index

import (
	"cmp"
	"slices"
	"sync"

	"github.com/bits-and-blooms/bitset"

	"github.com/winegraph/winegraph/kg"
)

// Selection is some of a snapshot's nodes of one kind. It never changes.
type Selection struct {
	snapshot *Snapshot
	kind     kg.Kind
	// The rows are given as a list or as a set. A set is listed only if somebody needs that.
	listed  []uint32
	bits    *bitset.BitSet
	listing sync.Once
	// query is what selected the rows, so that a cursor from another list is refused.
	query []any
	// shelf is nil unless a filter of wines asked for offers.
	shelf *shelf
	// unfiltered and filters are what FilterWines made the selection from, if it did.
	unfiltered *Selection
	filters    []kg.WineFilter
}

// All selects every node of an indexed kind.
func (s *Snapshot) All(kind kg.Kind) *Selection {
	return &Selection{snapshot: s, kind: kind, listed: s.allOf(kind), query: []any{kind}}
}

// AllWines selects every wine.
func (s *Snapshot) AllWines() *Selection {
	return &Selection{snapshot: s, kind: kg.KindWine, listed: s.lazy.allWines()}
}

// AllReviews selects every review.
func (s *Snapshot) AllReviews() *Selection {
	return &Selection{snapshot: s, kind: kg.KindReview, listed: s.lazy.allReviews()}
}

// Wines selects the wines that match a filter, which may be nil.
func (s *Snapshot) Wines(f *kg.WineFilter) (*Selection, error) { return s.AllWines().FilterWines(f) }

// Reviews selects the reviews that match a filter, which may be nil.
func (s *Snapshot) Reviews(f *kg.ReviewFilter) (*Selection, error) {
	return s.AllReviews().FilterReviews(f)
}

// FilterWines narrows a selection of wines. Several calls select what one would with their filters ANDed.
func (sel *Selection) FilterWines(f *kg.WineFilter) (*Selection, error) {
	if f == nil {
		return sel, nil
	}
	unfiltered, filters := cmp.Or(sel.unfiltered, sel), append(slices.Clip(sel.filters), *f)
	// Fewer offers can mean higher prices, which the earlier filters must then compare again.
	if len(filters) > 1 && asksForOffers(*f) {
		sel, f = unfiltered, &kg.WineFilter{And: filters}
	}
	narrowed, err := narrowWithShelf(sel, f, (*filter).offered)
	if err == nil {
		narrowed.unfiltered, narrowed.filters = unfiltered, filters
	}
	return narrowed, err
}

// FilterReviews narrows a selection of reviews.
func (sel *Selection) FilterReviews(f *kg.ReviewFilter) (*Selection, error) {
	return narrowWithShelf(sel, f, (*filter).reviewsOffered)
}

// Filter narrows a selection of any other kind by the fields that it declares. Conditions points at its filter.
func (sel *Selection) Filter(conditions any) (*Selection, error) {
	return narrow(sel, &conditions, func(v *filter, set *bitset.BitSet, _ *any) { v.byFields(set, sel.table().schema, conditions) })
}

func narrowWithShelf[F any](sel *Selection, f *F, by func(*filter, *bitset.BitSet, *F, *shelf) *shelf) (*Selection, error) {
	return narrow(sel, f, func(v *filter, set *bitset.BitSet, f *F) { v.shelf = by(v, set, f, sel.shelf) })
}

func narrow[F any](sel *Selection, f *F, by func(*filter, *bitset.BitSet, *F)) (*Selection, error) {
	if f == nil {
		return sel, nil
	}
	v := &filter{Snapshot: sel.snapshot}
	defer v.release(0)
	set := v.of(sel)
	if by(v, set, f); v.err != nil {
		return nil, v.err
	}
	narrowed := sel.derive(sel.kind, nil, f)
	narrowed.bits, narrowed.shelf = set.Clone(), v.shelf
	return narrowed, nil
}

func (sel *Selection) derive(kind kg.Kind, rows []uint32, step any) *Selection {
	return &Selection{snapshot: sel.snapshot, kind: kind, listed: rows, query: append(slices.Clip(sel.query), step), shelf: sel.shelf}
}

// Linked selects what one node leads to: the nodes with an edge to it, or the wines or reviews of a term or
// an import. A region or a wheel name includes everything under it. Kind is the kind wanted.
func (s *Snapshot) Linked(id kg.ID, kind kg.Kind) *Selection {
	sel := &Selection{snapshot: s, kind: kg.KindReview, query: []any{id}}
	switch n, found := s.locate(id); {
	case !found:
		sel.listed = s.list(reviewImports).rows.at(s.labels.find(string(id)))
	case s.kindOf(n) == kg.KindSeller && kind != kg.KindOffer:
		sel = s.winesOfSeller(n.id())
	case n.table == s.terms.table && kind != kg.KindOffer:
		var x *inverted
		x, sel.kind = s.linksTo(s.kindOf(n), kind)
		sel.listed = x.rows.at(n.row)
	default:
		sel.kind = kind
		if edge := edgeBetween(kind, s.kindOf(n)); edge != nil {
			sel.listed = s.list(edge).rows.at(n.row)
		}
		return sel
	}
	if kind == kg.KindWine {
		return sel.Wines()
	}
	return sel.Reviews()
}

// linksTo is the list that holds a kind of term, and whose rows it has: those of the preferred
// kind, if there is a choice.
func (s *Snapshot) linksTo(term, preferred kg.Kind) (*inverted, kg.Kind) {
	wheel := &s.reviews.wheelLinks
	if preferred == kg.KindWine {
		wheel = &s.wines.wheelLinks
	}
	switch {
	case term == kg.KindDescriptor:
		return &wheel.descriptors, preferred
	case onWheel(term):
		return &wheel.groups, preferred
	}
	edge := cmp.Or(edgeBetween(kg.KindWine, term), edgeBetween(kg.KindReview, term))
	return s.reach(edge), edge.Owner
}

// edgeBetween is the first edge that one kind declares to another, or nil.
func edgeBetween(owner, target kg.Kind) *kg.Field { return firstEdges[[2]kg.Kind{owner, target}] }

var firstEdges = func() map[[2]kg.Kind]*kg.Field {
	edges := map[[2]kg.Kind]*kg.Field{}
	for _, f := range slices.Backward(kg.Fields()) {
		edges[[2]kg.Kind{f.Owner, f.Target}] = f
	}
	return edges
}()

// reach is the list that filters and facets read for a field. A wine's region brings the wider
// ones, and a clone its grape.
func (s *Snapshot) reach(f *kg.Field) *inverted {
	switch f {
	case wineRegion:
		return &s.wines.regions
	case wineVarieties:
		return &s.wines.varieties
	}
	return s.list(f)
}

// Wines turns a selection of reviews into their wines.
func (sel *Selection) Wines() *Selection {
	if sel.kind == kg.KindWine {
		return sel
	}
	return sel.derive(kg.KindWine, rowsOf(sel.snapshot.winesOfReviews(sel.snapshot.wines.none(), sel.rows())), "wines")
}

// Reviews turns a selection of wines into all their reviews.
func (sel *Selection) Reviews() *Selection {
	if sel.kind == kg.KindReview {
		return sel
	}
	return sel.derive(kg.KindReview, rowsOf(sel.snapshot.reviewsOfWines(sel.snapshot.reviews.none(), sel.set())), "reviews")
}

// Kind is the kind of node selected.
func (sel *Selection) Kind() kg.Kind { return sel.kind }

// Count is the number of nodes selected.
func (sel *Selection) Count() int {
	if sel.bits != nil {
		return int(sel.bits.Count())
	}
	return len(sel.listed)
}

// rows are ascending.
func (sel *Selection) rows() []uint32 {
	if sel.bits != nil {
		sel.listing.Do(func() { sel.listed = rowsOf(sel.bits) })
	}
	return sel.listed
}

// IDs lists the whole selection, in no particular order.
func (sel *Selection) IDs() []kg.ID {
	t, ids := sel.table(), make([]kg.ID, len(sel.rows()))
	for i, row := range sel.rows() {
		ids[i] = t.id(row)
	}
	return ids
}

func (sel *Selection) table() *table { return sel.snapshot.tableOf(sel.kind) }

func (sel *Selection) isEverything() bool { return len(sel.query) == 0 }

// set is the caller's to keep.
func (sel *Selection) set() *bitset.BitSet { return new(sets).of(sel) }
