package mirror

import (
	"context"
	"errors"
	"time"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/index"
)

// rebuild notes the head, scans the graph, and replays what was written meanwhile. Requests go on
// with the old view until then. It does nothing if a rebuild ended after the caller read m.builds.
func (m *Mirror) rebuild(ctx context.Context, builds int64) error {
	m.rebuilding.Lock()
	defer m.rebuilding.Unlock()
	for m.builds.Load() == builds {
		if err := m.build(ctx); !errors.Is(err, errLogBroken) {
			return err
		}
	}
	return nil
}

func (m *Mirror) build(ctx context.Context) error {
	began, first := time.Now(), m.View() == nil
	position, err := m.store.PollExactly(ctx)
	if err != nil {
		return err
	}
	head := position.Head
	edit := index.New().Edit()
	err = m.store.Scan(ctx, func(batch kg.Batch) {
		edit.Apply(batch)
		// Later on, a scanned node could be older than the one in the cache.
		if first {
			m.loaders.Refresh(batch)
		}
	})
	if err != nil {
		return err
	}
	snapshot := edit.Publish(head.Version)

	m.advancing.Lock()
	defer m.advancing.Unlock()
	if !first {
		// The old view has moved on meanwhile, and no client may see the version go back.
		if head, err = m.store.ReadHead(ctx); err != nil {
			return err
		}
		if snapshot, err = m.replayTo(ctx, snapshot, head.Version); err != nil {
			return err
		}
		m.loaders.Forget()
	}
	if err := m.publish(ctx, snapshot, head); err != nil {
		return err
	}
	m.checked.Store(&position)
	m.builds.Add(1)
	m.log.Debug("built the index", "reviews", snapshot.AllReviews().Count(), "took", time.Since(began))
	return nil
}
