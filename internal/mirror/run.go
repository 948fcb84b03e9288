package mirror

import (
	"context"
	"sync"
	"time"

	"github.com/winegraph/winegraph/kg/store"
)

const pollInterval = 200 * time.Millisecond

// Run follows the change log until ctx ends. While Neo4j is away, the last view goes on serving.
func (m *Mirror) Run(ctx context.Context) {
	var (
		background sync.WaitGroup
		failing    bool
	)
	defer background.Wait()
	bypassed := make(chan struct{}, 1)
	background.Go(func() { m.rebuildWhen(ctx, bypassed) })
	ticker := time.NewTicker(pollInterval)
	defer ticker.Stop()
	for {
		head, mark, err := m.store.Pulse(ctx)
		if err == nil {
			_, err = m.follow(ctx, head)
		}
		if err == nil && m.wasBypassed(ctx, head, mark) {
			if m.bypasses.Add(1); len(bypassed) == 0 {
				bypassed <- struct{}{}
			}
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

// wasBypassed notices a write made directly over Bolt: the database's mark moves and our version
// does not. The mark also moves early for a write of ours, in any process, so that is waited out.
func (m *Mirror) wasBypassed(ctx context.Context, head store.Head, mark store.Mark) bool {
	last := m.pulse
	m.pulse = state{head.Graph, head.Version, mark}
	if last.version != head.Version || last.mark == mark {
		// The version goes back if an older copy of the database is put in its place.
		return last.graph == head.Graph && last.version > head.Version
	}
	version, err := m.store.Settle(ctx)
	return err != nil || version == head.Version
}

// rebuildWhen rests between rebuilds, so that an analyst's script cannot keep the server scanning.
func (m *Mirror) rebuildWhen(ctx context.Context, asked <-chan struct{}) {
	for rest := time.Duration(0); ; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(rest):
		}
		select {
		case <-ctx.Done():
			return
		case <-asked:
		}
		m.log.Info("the graph was written to directly; reading it again")
		began := time.Now()
		if err := m.rebuild(ctx, m.builds.Load()); err != nil && ctx.Err() == nil {
			m.log.Warn("could not read the graph again; run `winegraph reindex`", "error", err)
		}
		rest = 3 * time.Since(began)
	}
}
