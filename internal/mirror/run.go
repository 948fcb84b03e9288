package mirror

import (
	"context"
	"sync"
	"time"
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
		if err == nil && m.watch.sees(head.Version, mark) {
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

// bypassWatch notices a write made directly over Bolt: the database's mark moves and our version
// does not. A mark can be newer than the version read with it, so the next pulse must agree.
type bypassWatch struct {
	version int64
	mark    string
	suspect bool
}

func (w *bypassWatch) sees(version int64, mark string) bool {
	quiet := version == w.version && w.mark != "" && mark != ""
	confirmed := quiet && w.suspect
	*w = bypassWatch{version, mark, quiet && mark != w.mark}
	return confirmed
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
