package store

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/internal/testkit/neo4jtest"
	"github.com/winegraph/winegraph/kg"
)

func openEmpty(t *testing.T) *Store {
	server := neo4jtest.Empty(t)
	graph, err := Open(t.Context(), Config{URI: server.URI, User: server.User, Password: server.Password})
	require.NoError(t, err)
	t.Cleanup(func() { graph.Close() })
	return graph
}

// together has the calls wait in the queue in order, behind a lock, and returns their errors.
func together(t *testing.T, graph *Store, meanwhile func(), calls ...func() error) []error {
	errs := make([]error, len(calls))
	var running sync.WaitGroup
	require.NoError(t, graph.Locked(t.Context(), func(*Tx) error {
		for i, call := range calls {
			running.Go(func() { errs[i] = call() })
			require.Eventually(t, func() bool {
				graph.queue.mu.Lock()
				defer graph.queue.mu.Unlock()
				return len(graph.queue.arrived) == i+1
			}, time.Minute, 100*time.Microsecond)
		}
		meanwhile()
		return nil
	}))
	running.Wait()
	return errs
}

func TestWritesThatWaitTogetherEachHaveTheirOwnResult(t *testing.T) {
	graph, refused := openEmpty(t), errors.New("refused")
	set := func(ctx context.Context, name string, then func(*Tx) error) func() error {
		return func() (err error) {
			defer func() {
				if failure := recover(); failure != nil {
					err = fmt.Errorf("%v", failure)
				}
			}()
			_, err = graph.Write(ctx, func(tx *Tx) error {
				return errors.Join(tx.SetSettings(ctx, map[string]string{name: "set"}), then(tx))
			})
			return err
		}
	}
	ctx, succeed := t.Context(), func(*Tx) error { return nil }
	leaving, leave := context.WithCancel(ctx)
	halfway, stop := context.WithCancel(ctx)
	errs := together(t, graph, leave,
		set(ctx, "a", succeed),
		set(ctx, "failed", func(*Tx) error { return refused }),
		set(ctx, "b", succeed),
		set(ctx, "broken", func(tx *Tx) error { return tx.exec(ctx, `RETURN 1/0`, nil) }),
		set(ctx, "c", succeed),
		set(ctx, "panicked", func(*Tx) error { panic("a bug") }),
		set(leaving, "left", succeed),
		set(ctx, "d", succeed),
		set(halfway, "stopped", func(*Tx) error { stop(); return halfway.Err() }),
		set(ctx, "e", succeed),
	)
	assert.Equal(t, make([]error, 5), []error{errs[0], errs[2], errs[4], errs[7], errs[9]})
	assert.ErrorIs(t, errs[1], refused)
	assert.ErrorContains(t, errs[3], "by zero")
	assert.EqualError(t, errs[5], "a bug")
	assert.ErrorIs(t, errs[6], context.Canceled)
	assert.ErrorIs(t, errs[8], context.Canceled)
	stored, err := graph.Settings(ctx, "a", "b", "c", "d", "e", "failed", "broken", "panicked", "left", "stopped")
	require.NoError(t, err)
	assert.Equal(t, map[string]string{"a": "set", "b": "set", "c": "set", "d": "set", "e": "set"}, stored)
}

func TestAFullQueueRefusesClientsAndCommitsTheRestTogether(t *testing.T) {
	graph, ctx := openEmpty(t), t.Context()
	calls := make([]func() error, MaxWaitingWrites-1)
	for i := range calls {
		calls[i] = func() error {
			_, err := graph.Write(ctx, func(tx *Tx) error { tx.Updated(kg.ID(fmt.Sprint("setting_", i))); return nil })
			return err
		}
	}
	errs := together(t, graph, func() {
		_, err := graph.Settle(ctx)
		assert.Equal(t, kg.Unavailable, kg.CodeOf(err))
		_, err = graph.ReadHead(ctx)
		assert.NoError(t, err, "waiting writers hold no connection")
	}, calls...)
	require.NoError(t, errors.Join(errs...))
	changes, err := graph.Changes(ctx, 0, len(calls))
	require.NoError(t, err)
	logged := 0
	for _, change := range changes {
		logged += len(change.Updated)
	}
	assert.Equal(t, len(calls), logged)
	assert.Less(t, len(changes), len(calls)/10)
}

func TestTheLogHasTheLaterOfAnAdditionAndARemoval(t *testing.T) {
	all := &Tx{}
	all.absorb(&Tx{change: kg.Change{Added: []kg.ID{"gone"}, Removed: []kg.ID{"back"}}})
	all.absorb(&Tx{change: kg.Change{Added: []kg.ID{"back"}, Removed: []kg.ID{"gone"}}})
	assert.Equal(t, kg.Change{Added: []kg.ID{"back"}, Removed: []kg.ID{"gone"}}, all.change)
}

func TestABatchIsOneCallUnlessAnItemFails(t *testing.T) {
	graph, refused := openEmpty(t), errors.New("refused")
	var calls [][]string
	set := func(ctx context.Context, name string) func() error {
		return func() error {
			_, err := WriteBatched(ctx, graph, &name, func(tx *Tx, items []*string) (err error) {
				calls = append(calls, nil)
				for _, item := range items {
					if calls[len(calls)-1] = append(calls[len(calls)-1], *item); *item == "bad" {
						return refused
					}
					err = errors.Join(err, tx.SetSettings(ctx, map[string]string{*item: "set"}))
				}
				return err
			})
			return err
		}
	}
	ctx := t.Context()
	leaving, leave := context.WithCancel(ctx)
	hasLeft := func() {
		leave()
		require.Eventually(t, func() bool { return graph.queue.length.Load() == 3 }, time.Minute, time.Millisecond)
	}
	assert.Equal(t, []error{nil, context.Canceled, nil}, together(t, graph, hasLeft, set(ctx, "a"), set(leaving, "left"), set(ctx, "b")))
	assert.Equal(t, [][]string{{"a", "b"}}, calls)

	assert.Equal(t, []error{nil, refused, nil}, together(t, graph, func() {}, set(ctx, "c"), set(ctx, "bad"), set(ctx, "d")))
	stored, err := graph.Settings(ctx, "a", "b", "c", "d", "left", "bad")
	require.NoError(t, err)
	assert.Equal(t, map[string]string{"a": "set", "b": "set", "c": "set", "d": "set"}, stored)
}
