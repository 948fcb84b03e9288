// Package mirror keeps the index and the node cache in step with the graph's change log.
package mirror

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"

	"github.com/winegraph/winegraph/kg/index"
	"github.com/winegraph/winegraph/kg/store"
	"github.com/winegraph/winegraph/loaders"
)

// Mirror is this process's copy of what the graph holds. It is safe for concurrent use.
type Mirror struct {
	store   *store.Store
	loaders *loaders.Loaders
	log     *slog.Logger
	current atomic.Pointer[View]

	// advancing is held while the next view is made, and rebuilding while the graph is scanned.
	advancing, rebuilding sync.Mutex
	builds                atomic.Int64
	own                   ownCommits

	// checked is a position up to which the index has every write made directly over Bolt.
	checked atomic.Pointer[store.Position]

	// preload is set until Open.
	preload *preload

	file string
	// saved is the position of the file, if the index came from it.
	saved store.Position
}

// New makes a mirror that has yet to be opened. CacheBytes bounds the node cache; 0 turns it off.
func New(graph *store.Store, file string, cacheBytes int64, log *slog.Logger) *Mirror {
	m := &Mirror{store: graph, file: file, loaders: loaders.New(graph, cacheBytes), log: log}
	m.own = ownCommits{byVersion: map[int64]store.Commit{}, arrived: make(chan struct{}, 1)}
	return m
}

// Open takes the index from a first import, or from a file that Save wrote, if that can be brought up
// to date, and else from the graph.
func (m *Mirror) Open(ctx context.Context) error {
	m.store.OnCommit(m.own.add)
	position, err := m.store.PollExactly(ctx)
	if err != nil {
		return err
	}
	if p := m.preload; p != nil && p.head.Graph == position.Graph {
		m.preload = nil
		return m.adopt(ctx, p, position)
	}
	if err := m.restore(ctx, position); err != nil {
		m.log.Debug("scanning the graph", "because", err)
		return m.rebuild(ctx, 0)
	}
	return nil
}

// View is the newest view.
func (m *Mirror) View() *View { return m.current.Load() }

// Scans counts the times that the whole graph was read, as after a write that the change log lacks.
func (m *Mirror) Scans() int64 { return m.builds.Load() }

// Reach returns a view that has a version's change, such as that of the caller's own write.
// A version that the graph does not have gets the newest view.
func (m *Mirror) Reach(ctx context.Context, version int64) (*View, error) {
	if view := m.View(); view.Version() >= version {
		return view, nil
	}
	if head := m.own.head(); head.Version >= version && head.Graph == m.View().graph {
		return m.follow(ctx, head)
	}
	return m.Latest(ctx)
}

// Latest returns a view that has every write committed so far.
func (m *Mirror) Latest(ctx context.Context) (*View, error) {
	head, err := m.store.ReadHead(ctx)
	if err != nil {
		return nil, err
	}
	return m.follow(ctx, head)
}

// After waits for a view newer than a version.
func (m *Mirror) After(ctx context.Context, version int64) (*View, error) {
	for {
		view := m.View()
		if view.Version() > version {
			return view, nil
		}
		select {
		case <-view.replaced:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

func (m *Mirror) follow(ctx context.Context, head store.Head) (*View, error) {
	for {
		builds, seen := m.builds.Load(), m.View()
		if seen.graph == head.Graph && seen.Version() >= head.Version {
			return seen, nil
		}
		err := errLogBroken
		if seen.graph == head.Graph {
			err = m.advance(ctx, head)
		}
		if errors.Is(err, errLogBroken) {
			err = m.rebuild(ctx, builds)
		}
		if err != nil {
			return nil, err
		}
		if head, err = m.sameGraph(ctx, head); err != nil {
			return nil, err
		}
	}
}

// sameGraph keeps the head to reach, unless another graph has taken its graph's place.
func (m *Mirror) sameGraph(ctx context.Context, head store.Head) (store.Head, error) {
	if m.View().graph == head.Graph {
		return head, nil
	}
	return m.store.ReadHead(ctx)
}

func (m *Mirror) advance(ctx context.Context, head store.Head) error {
	m.advancing.Lock()
	defer m.advancing.Unlock()
	for view := m.View(); view.Version() < head.Version; view = m.View() {
		next, err := m.replay(ctx, view.Snapshot, head.Version)
		if err != nil {
			return err
		}
		if err := m.publish(ctx, next, head); err != nil {
			return err
		}
	}
	return nil
}

func (m *Mirror) publish(ctx context.Context, snapshot *index.Snapshot, head store.Head) error {
	previous := m.View()
	if previous == nil || previous.Epoch != head.Epoch || previous.graph != head.Graph {
		rates, err := m.store.Rates(ctx)
		if err != nil {
			return err
		}
		snapshot = snapshot.InCurrency(rates.Currency())
	} else if snapshot.Currency() != previous.Currency() {
		snapshot = snapshot.InCurrency(previous.Currency())
	}
	next := &View{Snapshot: snapshot, Loaders: m.loaders, Epoch: head.Epoch, graph: head.Graph, mirror: m, replaced: make(chan struct{})}
	if previous != nil {
		next.Epoch = max(next.Epoch, previous.Epoch)
		defer close(previous.replaced)
	}
	m.current.Store(next)
	m.own.forget(snapshot.Version())
	return nil
}
