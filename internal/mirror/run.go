package mirror

import (
	"context"
	"sync"
	"time"
)

const pollInterval = 200 * time.Millisecond

// Run follows the graph until ctx ends. While Neo4j is away, the last view goes on serving.
func (m *Mirror) Run(ctx context.Context) {
	var (
		background sync.WaitGroup
		failing    bool
	)
	defer background.Wait()
	doubts := make(chan struct{}, 1)
	background.Go(func() { m.checkWhen(ctx, doubts) })
	ticker := time.NewTicker(pollInterval)
	defer ticker.Stop()
	for {
		position, err := m.store.Poll(ctx)
		if err == nil {
			_, err = m.follow(ctx, position.Head)
		}
		if err == nil && len(doubts) == 0 && (!position.Follows(*m.checked.Load()) || m.View().IsWasteful()) {
			doubts <- struct{}{}
		}
		if ctx.Err() == nil && failing != (err != nil) {
			if failing = err != nil; failing {
				m.log.Warn("cannot follow the graph; serving what is known", "error", err)
			} else {
				m.log.Info("following the graph again")
			}
		}
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		case <-m.own.arrived:
		}
	}
}

// checkWhen rests between checks, so that an analyst's script cannot keep the server scanning.
func (m *Mirror) checkWhen(ctx context.Context, asked <-chan struct{}) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-asked:
		}
		began := time.Now()
		if err := m.check(ctx); err != nil && ctx.Err() == nil {
			m.log.Warn("could not read the graph again; will try later", "error", err)
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(max(3*time.Since(began), pollInterval)):
		}
	}
}

// check rebuilds the index if the graph was written to directly over Bolt, or if deleted nodes
// take up much of it.
func (m *Mirror) check(ctx context.Context) error {
	builds, checked := m.builds.Load(), m.checked.Load()
	position, err := m.store.PollExactly(ctx)
	switch {
	case err != nil:
		return err
	case position.Bypasses(*checked):
		m.log.Info("the graph was written to directly; reading it again")
	case m.View().IsWasteful():
		m.log.Debug("many nodes were deleted; reading the graph again")
	default:
		m.checked.CompareAndSwap(checked, &position)
		return nil
	}
	if err := m.rebuild(ctx, builds); err != nil {
		return err
	}
	m.WarmCache(ctx)
	return nil
}
