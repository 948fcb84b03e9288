package mirror

import (
	"context"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/index"
	"github.com/winegraph/winegraph/kg/store"
	"github.com/winegraph/winegraph/loaders"
)

// Preload takes the nodes of a first import, which spares Open its scan.
func (m *Mirror) Preload() store.Follower {
	m.preload = &preload{edit: index.New().Edit(), loaders: m.loaders}
	return m.preload
}

type preload struct {
	edit    *index.Edit
	loaders *loaders.Loaders
	head    store.Head
}

func (p *preload) Add(batch kg.Batch) {
	p.edit.Apply(batch)
	p.loaders.Refresh(batch)
}

func (p *preload) Reach(head store.Head) { p.head = head }

// adopt relies on the import having had the database to itself.
func (m *Mirror) adopt(ctx context.Context, p *preload, now store.Position) error {
	snapshot, err := m.replayTo(ctx, p.edit.Publish(p.head.Version), now.Version)
	if err != nil {
		return err
	}
	m.checked.Store(&now)
	m.builds.Add(1)
	return m.publish(ctx, snapshot, now.Head)
}
