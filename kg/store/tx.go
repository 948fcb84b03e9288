package store

import (
	"context"
	"slices"
	"time"

	"github.com/neo4j/neo4j-go-driver/v5/neo4j"

	"github.com/winegraph/winegraph/kg"
)

// Tx is one write's part in a transaction, which holds the head's lock and so is the only one.
type Tx struct {
	Reader
	// Head is the state that this transaction will commit as.
	Head   Head
	change kg.Change
	// created saves followers in this process from reading back what was just written.
	created []kg.Node
	// heirs has, for each wine that a row has left, the one that it went to.
	heirs Params
	// batched has the items of the further writes that this one does.
	batched []any
	// dirty is set once a statement has changed something or has failed. From then on, only
	// rolling back the whole transaction takes this write back.
	dirty bool
}

// Commit tells listeners of a write by this process.
type Commit struct {
	kg.Change
	// Head is the state that the write left.
	Head Head
	// Created holds some of the added nodes, exactly as they were stored.
	Created []kg.Node
}

func newTx(managed neo4j.ManagedTransaction, head Head, unused unusedKinds) *Tx {
	tx := &Tx{Reader: Reader{unused: unused}, Head: head, heirs: Params{}}
	tx.run = func(ctx context.Context, cypher string, params Params, each func([]any) error) error {
		unused.forget(cypher)
		wasDirty := tx.dirty
		tx.dirty = true
		result, err := managed.Run(ctx, cypher, params)
		if err := drain(ctx, result, err, each); err != nil {
			return err
		}
		summary, err := result.Consume(ctx)
		if err != nil {
			return err
		}
		tx.dirty = wasDirty || summary.Counters().ContainsUpdates()
		return nil
	}
	return tx
}

func (tx *Tx) exec(ctx context.Context, cypher string, params Params) error {
	return tx.run(ctx, cypher, params, nil)
}

// Added logs new nodes. The Tx's own methods call it, Updated and Removed for what they write.
func (tx *Tx) Added(ids ...kg.ID) { tx.change.Added = append(tx.change.Added, ids...) }

// Updated logs nodes whose properties or outgoing edges changed.
func (tx *Tx) Updated(ids ...kg.ID) { tx.change.Updated = append(tx.change.Updated, ids...) }

// Removed logs deleted nodes.
func (tx *Tx) Removed(ids ...kg.ID) { tx.change.Removed = append(tx.change.Removed, ids...) }

// ChangedEverything has every follower read the whole graph again.
func (tx *Tx) ChangedEverything() { tx.change.Everything = true }

func (tx *Tx) log(ctx context.Context) error {
	change := &tx.change
	if len(change.Added)+len(change.Updated)+len(change.Removed) == 0 && !change.Everything {
		return errNothingWritten
	}
	change.Updated = kg.Distinct(change.Updated)
	change.Version, change.At = tx.Head.Version, time.Now().UTC()
	return tx.exec(ctx, `CREATE (:Change $entry) WITH 1 AS logged MATCH (old:Change {version: $expired}) DELETE old`, Params{
		"expired": change.Version - ChangesKept,
		"entry": Params{
			"version": change.Version, "at": change.At, "everything": change.Everything,
			"added": plain(change.Added), "updated": plain(change.Updated), "removed": plain(change.Removed),
		},
	})
}

// absorb takes in a later write of the same transaction. Where one of the two added a node that
// the other removed, the later one is logged.
func (tx *Tx) absorb(later *Tx) {
	all, next := &tx.change, &later.change
	all.Added = append(withoutIDs(all.Added, next.Removed), next.Added...)
	all.Updated = append(withoutIDs(all.Updated, next.Removed), next.Updated...)
	all.Removed = append(withoutIDs(all.Removed, next.Added), next.Removed...)
	all.Everything = all.Everything || next.Everything

	changed := distinct(slices.Concat(next.Updated, next.Removed))
	tx.created = slices.DeleteFunc(append(tx.created, later.created...), func(node kg.Node) bool { return isAmong(node.NodeID(), changed) })
}

func withoutIDs(ids, others []kg.ID) []kg.ID {
	if len(ids) == 0 {
		return nil
	}
	others = distinct(others)
	return slices.DeleteFunc(ids, func(id kg.ID) bool { return isAmong(id, others) })
}

func isAmong(id kg.ID, sortedIDs []kg.ID) bool {
	_, found := slices.BinarySearch(sortedIDs, id)
	return found
}
