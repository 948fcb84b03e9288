package index

import (
	"cmp"
	"slices"
	"sort"
	"sync"

	"github.com/winegraph/winegraph/kg"
)

// A page of a long selection is found far sooner by walking all rows of its kind in their order.
// They are sorted, in the background, once scans for that order have cost about as much as
// sorting would. Later snapshots move only the rows that have changed.
const scansPerSort = 32

type orderKey struct {
	kind      kg.Kind
	field     kg.OrderField
	direction kg.Direction
	task      kg.Task
}

type sortedRows struct {
	sync.Mutex
	scanned int64
	// rows are in order as of an edition, or nil.
	rows    []uint32
	edition edition
}

// presorted is all rows of the selection's kind in an order, or nil if the caller is to scan.
func (sel *Selection) presorted(order *kg.Order, pageSize int) []uint32 {
	s, count := sel.snapshot, int64(sel.Count())
	if sel.kind == kg.KindWine && sel.shelfMeasure(order.Field) != nil {
		return nil // That order is the selection's own.
	}
	// A walk meets a page's worth of selected rows after about pageSize * all / count steps.
	if count*count <= int64(pageSize+1)*int64(sel.table().ids.size) {
		return nil
	}
	sorted := sel.sortedBy(order)
	sorted.Lock()
	defer sorted.Unlock()
	if sorted.rows != nil && sorted.edition < s.edition {
		sorted.rows, sorted.edition, sorted.scanned = sel.reorder(order, sorted.rows, sorted.edition), s.edition, 0
	}
	switch {
	case sorted.rows == nil:
		sorted.sortIfDue(sel, order, count)
	case sorted.edition == s.edition:
		return sorted.rows
	}
	return nil
}

func (sel *Selection) sortedBy(order *kg.Order) *sortedRows {
	orders := &sel.snapshot.caches.orders
	// A row's place in these can change though the row has not.
	if order.Field == kg.ByConsensus || order.Field == kg.ByWineCount || order.Field == kg.ByPrediction {
		orders = &sel.snapshot.lazy.orders
	}
	key := orderKey{sel.kind, order.Field, order.Direction, *cmp.Or(order.Task, new(kg.Task))}
	kept, known := orders.Load(key)
	if !known {
		kept, _ = orders.LoadOrStore(key, new(sortedRows))
	}
	return kept.(*sortedRows)
}

func (sorted *sortedRows) sortIfDue(sel *Selection, order *kg.Order, scanning int64) {
	all := sel.snapshot.allOf(sel.kind)
	if sorted.scanned < 0 {
		return // They are being sorted.
	}
	if sorted.scanned += scanning; sorted.scanned < scansPerSort*int64(len(all)) {
		return
	}
	// A faulty order fails in the caller's own scan.
	if list, err := sel.keyset(order, all); err == nil {
		sorted.scanned = -1
		go func() {
			rows := mapped(list.Sorted(), func(i int) uint32 { return all[i] })
			sorted.Lock()
			defer sorted.Unlock()
			sorted.rows, sorted.edition = rows, sel.snapshot.edition
		}()
	}
}

// reorder brings the order of an earlier edition up to date, or returns nil if too much has changed.
func (sel *Selection) reorder(order *kg.Order, rows []uint32, of edition) []uint32 {
	t, all := sel.table(), sel.snapshot.allOf(sel.kind)
	changed := t.changed.since(of)
	if len(changed) == 0 {
		return rows
	}
	if len(changed) > max(len(all)/scansPerSort, pageSize) {
		return nil
	}
	isChanged := addRows(t.none(), changed)
	both := slices.DeleteFunc(append(make([]uint32, 0, len(rows)+len(changed)), rows...), func(row uint32) bool { return isChanged.Test(uint(row)) })
	stayed := len(both)
	both = append(both, filtered(changed, func(row uint32) bool {
		_, exists := slices.BinarySearch(all, row)
		return exists
	})...)
	list, _ := sel.keyset(order, both) // This order has been sorted by before.
	moved := make([]int, len(both)-stayed)
	for i := range moved {
		moved[i] = stayed + i
	}
	slices.SortFunc(moved, list.Compare)
	merged, done := make([]uint32, 0, len(both)), 0
	for _, i := range moved {
		before := sort.Search(stayed, func(j int) bool { return list.Compare(j, i) > 0 })
		merged, done = append(append(merged, both[done:before]...), both[i]), before
	}
	return append(merged, both[done:stayed]...)
}

func (s *Snapshot) allOf(kind kg.Kind) []uint32 {
	switch kind {
	case kg.KindWine:
		return s.lazy.allWines()
	case kg.KindReview:
		return s.lazy.allReviews()
	case kg.KindOffer:
		return s.lazy.allOffers()
	}
	if t := s.tableOf(kind); t != s.terms.table {
		return rowsOf(t.live)
	}
	return s.terms.kinds.rows.at(s.labels.find(string(kind)))
}
