package index

import "sync"

// caches are shared by a snapshot and its successors, so that a write costs only the entries that it
// touches. Each entry records what it was made from, and is checked against the snapshot that uses it.
type caches struct {
	// sets holds a *listSet for each listKey that has been asked for.
	sets sync.Map
	// impacts holds the *impacts of each word that has been searched for.
	impacts sync.Map
	// orders holds a *sortedRows for each orderKey.
	orders    sync.Map
	intervals intervals
}

// stamps has the edit that last changed each row or word.
type stamps struct{ paged[edition] }

func (s *stamps) mark(e edition, items ...uint32) {
	for _, item := range items {
		setIfChanged(&s.paged, e, item, e)
	}
}

// since lists, in ascending order, what was changed after an edit.
func (s *stamps) since(e edition) (items []uint32) {
	for n, owner := range s.owners {
		for i := 0; owner > e && i < pageSize; i++ {
			if s.pages[n][i] > e {
				items = append(items, uint32(n*pageSize+i))
			}
		}
	}
	return items
}

// numberParts gives each list and column the number by which the caches know it in every snapshot.
func (e *Edit) numberParts() {
	for i, list := range e.invertedLists() {
		list.number = i
	}
	for i := range e.columns {
		e.columns[i].number = i
	}
	for i := range e.reviews.predictions {
		p := &e.reviews.predictions[i]
		for j, column := range []*numbers{&p.heldOut, &p.value, &p.probability} {
			column.number = len(e.columns) + 3*i + j
		}
	}
}
