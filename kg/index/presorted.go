package index

import (
	"cmp"
	"sync/atomic"

	"github.com/winegraph/winegraph/kg"
)

// A page of a long selection is found far sooner by walking all rows of its kind in their order.
// A snapshot sorts them, in the background, once scans for that order have cost about as much as
// sorting would. So one that is soon replaced wastes little.
const scansPerSort = 32

type orderKey struct {
	kind      kg.Kind
	field     kg.OrderField
	direction kg.Direction
	task      kg.Task
}

type sortedRows struct {
	scanned atomic.Int64
	rows    atomic.Pointer[[]uint32]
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
	key := orderKey{sel.kind, order.Field, order.Direction, *cmp.Or(order.Task, new(kg.Task))}
	kept, known := s.lazy.orders.Load(key)
	if !known {
		kept, _ = s.lazy.orders.LoadOrStore(key, new(sortedRows))
	}
	sorted := kept.(*sortedRows)
	if rows := sorted.rows.Load(); rows != nil {
		return *rows
	}
	all := s.allOf(sel.kind)
	if scanned, due := sorted.scanned.Add(count), scansPerSort*int64(len(all)); scanned >= due && scanned-count < due {
		// A faulty order fails in the caller's own scan.
		if list, err := sel.keyset(order, all); err == nil {
			go func() { sorted.rows.Store(new(mapped(list.Sorted(), func(i int) uint32 { return all[i] }))) }()
		}
	}
	return nil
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
