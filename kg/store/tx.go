package store

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/neo4j/neo4j-go-driver/v5/neo4j"

	"github.com/winegraph/winegraph/kg"
)

// Tx is a write transaction. It holds the head's lock, so it is the only one.
type Tx struct {
	Reader
	// Head is the state that this transaction will commit as.
	Head   Head
	change kg.Change
	// created saves followers in this process from reading back what was just written.
	created kg.Batch
}

// Commit tells listeners of a write by this process.
type Commit struct {
	kg.Change
	// Created holds some of the added nodes, exactly as they were stored.
	Created kg.Batch
}

var (
	errNothingWritten   = errors.New("nothing written")
	errCommittedEarlier = errors.New("an earlier attempt committed")
)

// Write runs work in a transaction and logs what it touched. Work may be run again after a
// transient failure, but never once it has committed. If it touches nothing it is rolled back.
// Write returns the version that a reader must reach to see the result.
func (s *Store) Write(ctx context.Context, work func(*Tx) error) (int64, error) {
	session := s.session(ctx, neo4j.AccessModeWrite)
	defer session.Close(ctx)
	var tx *Tx
	told := func() {}
	defer func() { told() }()
	_, err := session.ExecuteWrite(ctx, func(managed neo4j.ManagedTransaction) (any, error) {
		told()
		next, err := begin(ctx, managed, tx)
		if err != nil {
			return nil, err
		}
		tx = next
		if err := work(tx); err != nil {
			return nil, err
		}
		told = s.listeners.expect(tx.Head.Version)
		return nil, tx.log(ctx)
	})
	if errors.Is(err, errNothingWritten) {
		return tx.Head.Version - 1, nil
	}
	if err != nil && !errors.Is(err, errCommittedEarlier) {
		return 0, explain(err)
	}
	s.listeners.tell(tx.commit())
	return tx.Head.Version, nil
}

// begin takes the lock. A Neo4j that is shutting down can commit and still report a transient
// failure, so begin then looks in the log for the last attempt, if there was one.
func begin(ctx context.Context, managed neo4j.ManagedTransaction, last *Tx) (tx *Tx, err error) {
	tx = &Tx{Reader: Reader{run: func(ctx context.Context, cypher string, params Params, each func([]any) error) error {
		result, err := managed.Run(ctx, cypher, params)
		return drain(ctx, result, err, each)
	}}}
	if tx.Head, err = tx.head(ctx, `MATCH (h:Winegraph) SET h.version = h.version + 1`); err != nil || last == nil {
		return tx, err
	}
	return tx, tx.run(ctx, `MATCH (c:Change {version: $version}) WHERE c.at = $at RETURN 1`,
		Params{"version": last.change.Version, "at": last.change.At}, func([]any) error { return errCommittedEarlier })
}

// Settle waits for the write under way, by whichever process, and returns the version after it.
func (s *Store) Settle(ctx context.Context) (int64, error) {
	return s.Write(ctx, func(*Tx) error { return nil })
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

func (tx *Tx) commit() Commit {
	later := slices.Concat(tx.change.Updated, tx.change.Removed)
	slices.Sort(later)
	return Commit{Change: tx.change, Created: kg.Batch{
		Terms:   without(tx.created.Terms, later),
		Wines:   without(tx.created.Wines, later),
		Reviews: without(tx.created.Reviews, later),
	}}
}

func without[N kg.Node](nodes []N, sortedIDs []kg.ID) []N {
	return slices.DeleteFunc(nodes, func(node N) bool {
		_, found := slices.BinarySearch(sortedIDs, node.NodeID())
		return found
	})
}
