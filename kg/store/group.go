package store

import (
	"cmp"
	"context"
	"errors"
	"reflect"
	"time"

	"github.com/neo4j/neo4j-go-driver/v5/neo4j"
)

// groupTime is how long a transaction goes on taking further writes. It bounds how long the first
// of them waits for the others, and how long another replica waits for the lock.
const groupTime = 250 * time.Millisecond

var (
	errNothingWritten   = errors.New("nothing written")
	errCommittedEarlier = errors.New("an earlier attempt committed")
	errGroupSpoiled     = errors.New("a write failed halfway, after others in its transaction")
	errBatchSpoiled     = errors.New("a batch of writes failed halfway")
)

// group is one attempt to commit writes in one transaction, as one entry of the change log.
type group struct {
	// all gathers what the writes that succeeded have touched.
	all *Tx
	// results has one for each write that has run.
	results []error
}

// commitGroup answers at least the first of the writes, and says how many.
func (s *Store) commitGroup(writes []*write) (answered int) {
	g, err := s.transact(writes)
	var version int64
	switch {
	case g == nil:
		return failAll(writes, err)
	case err == nil:
		version = g.all.Head.Version
	case errors.Is(err, errNothingWritten):
		version = g.all.Head.Version - 1
	case errors.Is(err, errGroupSpoiled):
		// Neo4j has no savepoints, so the writes before the failed one are run again without it.
		return s.commitGroup(writes[:len(g.results)-1])
	case errors.Is(err, errBatchSpoiled):
		return s.commitGroup(writes)
	case len(g.results) > 1 && isRefusal(err):
		return s.commitGroup(writes[:1])
	default:
		return failAll(writes[:len(g.results)], err)
	}
	for i, err := range g.results {
		writes[i].answer <- answer{version, explain(err)}
	}
	return len(g.results)
}

func failAll(writes []*write, err error) (answered int) {
	for _, w := range writes {
		w.answer <- answer{err: explain(err)}
	}
	return len(writes)
}

// isRefusal reports whether Neo4j would not commit a transaction because of what it holds.
func isRefusal(err error) bool {
	_, refused := errors.AsType[*neo4j.Neo4jError](err)
	return refused && !IsAway(err)
}

// transact returns the last attempt, or nil if none got the lock.
func (s *Store) transact(writes []*write) (g *group, err error) {
	ctx, cancel := untilAllCancelled(writes)
	defer cancel()
	session := s.session(ctx, neo4j.AccessModeWrite)
	defer session.Close(ctx)
	told := func() {}
	defer func() { told() }()
	_, err = session.ExecuteWrite(ctx, func(managed neo4j.ManagedTransaction) (any, error) {
		told()
		all := newTx(managed, Head{}, unusedKinds{})
		if err := all.lock(ctx); err != nil {
			return nil, err
		}
		if g != nil {
			if err := g.checkUncommitted(ctx, all.Reader); err != nil {
				return nil, err
			}
		}
		g = &group{all: all}
		if err := g.run(managed, writes); err != nil {
			return nil, err
		}
		told = s.listeners.expect(all.Head.Version)
		return nil, all.log(ctx)
	})
	if err != nil && !errors.Is(err, errCommittedEarlier) {
		return g, err
	}
	s.listeners.tell(Commit{g.all.change, g.all.Head, g.all.created})
	return g, nil
}

// checkUncommitted looks in the log for an attempt that seemed to fail, since a Neo4j that is
// shutting down can commit and still report a transient failure.
func (g *group) checkUncommitted(ctx context.Context, r Reader) error {
	return r.run(ctx, `MATCH (c:Change {version: $version}) WHERE c.at = $at RETURN 1`,
		Params{"version": g.all.change.Version, "at": g.all.change.At}, func([]any) error { return errCommittedEarlier })
}

// run runs the first write, and as many more as can share its transaction.
func (g *group) run(managed neo4j.ManagedTransaction, writes []*write) error {
	began := time.Now()
	for len(g.results) < len(writes) {
		i := len(g.results)
		w, batch := writes[i], batchAt(writes[i:])
		if i > 0 && (w.alone || time.Since(began) > groupTime) {
			break
		}
		tx := newTx(managed, g.all.Head, g.all.unused)
		results := runBatch(tx, batch)
		err := results[0]
		if err != nil && len(batch) > 1 && !IsAway(err) {
			for _, each := range batch {
				each.item = nil
			}
			if tx.dirty {
				return errBatchSpoiled
			}
			continue
		}
		if g.results = append(g.results, err); err == nil {
			g.results = append(g.results, results[1:]...)
		}
		switch {
		case err == nil:
			g.all.absorb(tx)
		case tx.dirty && i > 0:
			return errGroupSpoiled
		case tx.dirty:
			return cmp.Or(w.ctx.Err(), err)
		}
		// What goes with a new epoch is read outside the transaction, so it must be committed first.
		if w.alone || tx.Head.Epoch != g.all.Head.Epoch {
			g.all.Head.Epoch = tx.Head.Epoch
			break
		}
	}
	return nil
}

// batchAt is the first write, with those after it that can be done with it.
func batchAt(writes []*write) []*write {
	n := 1
	for writes[0].item != nil && n < len(writes) && reflect.TypeOf(writes[n].item) == reflect.TypeOf(writes[0].item) {
		n++
	}
	return writes[:n]
}

// runBatch has the first write work for all whose callers still wait.
func runBatch(tx *Tx, batch []*write) []error {
	results := make([]error, len(batch))
	for i := 1; i < len(batch); i++ {
		if results[i] = batch[i].run(nil); results[i] == nil {
			tx.batched = append(tx.batched, batch[i].item)
		}
	}
	results[0] = batch[0].run(tx)
	return results
}

func untilAllCancelled(writes []*write) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(context.Background())
	go func() {
		defer cancel()
		for _, w := range writes {
			select {
			case <-w.ctx.Done():
			case <-ctx.Done():
				return
			}
		}
	}()
	return ctx, cancel
}
