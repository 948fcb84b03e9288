package store

import (
	"context"
	"fmt"
	"maps"
	"strings"

	"github.com/winegraph/winegraph/kg"
)

// rareKinds are those of which many graphs have no node, so that a write need not look for one.
var rareKinds = []kg.Kind{kindRetired, kindRemovedWine, kg.KindOffer, kg.KindListing, kg.KindCustomer}

// unusedKinds holds those of the rareKinds that a transaction knows to have no node.
type unusedKinds map[kg.Kind]bool

// lockHead takes the write lock, and counts the rareKinds in the same statement.
var lockHead = func() string {
	statement, counts := `MATCH (h:Winegraph) SET h.version = h.version + 1 WITH h`, ""
	for i, kind := range rareKinds {
		statement += fmt.Sprintf(` CALL () { MATCH (n:%s) RETURN count(n) AS count%d }`, kind, i)
		counts += fmt.Sprintf(", count%d", i)
	}
	return statement + returnHead + counts
}()

// lock begins a transaction.
func (tx *Tx) lock(ctx context.Context) error {
	found := false
	err := tx.run(ctx, lockHead, nil, func(row []any) error {
		tx.Head, found = headOf(row), true
		for i, count := range row[len(row)-len(rareKinds):] {
			tx.unused[rareKinds[i]] = count == int64(0)
		}
		return nil
	})
	if err == nil && !found {
		return errNoHead
	}
	return err
}

// forget takes out the kinds that a statement names, since it may create a node of one.
func (u unusedKinds) forget(cypher string) {
	maps.DeleteFunc(u, func(kind kg.Kind, isUnused bool) bool { return isUnused && strings.Contains(cypher, ":"+string(kind)) })
}

// isUnused reports whether the graph has no node of one of the rareKinds. A count is free where thousands of seeks are not.
func (r Reader) isUnused(ctx context.Context, kind kg.Kind) (bool, error) {
	if isUnused, known := r.unused[kind]; known {
		return isUnused, nil
	}
	count, err := r.Count(ctx, kind)
	return count == 0, err
}
