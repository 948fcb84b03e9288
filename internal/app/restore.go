package app

import (
	"context"
	"errors"
	"log/slog"

	"github.com/winegraph/winegraph/internal/catalog/backup"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/store"
)

// Restore fills the user's graph, which must be empty, from a backup.
func Restore(ctx context.Context, cfg Config, archive *backup.Archive, log *slog.Logger, progress func(float64)) (done backup.Restored, err error) {
	if _, err := cfg.usesSample(Fill); err != nil {
		return done, err
	}
	a := unopened(ctx, cfg, false, log)
	defer func() { err = errors.Join(err, a.Close()) }()
	if err := a.beginLoad(ctx, archive.Size()); err != nil {
		return done, err
	}
	graph, err := a.beginRestore(ctx)
	if err != nil {
		return done, err
	}
	a.OnClose(graph.Close)
	if done, err = archive.Restore(ctx, graph, a.Blobs, progress); err != nil {
		return done, err
	}
	if a.managed.load != nil {
		if err := a.managed.load.Keep(); err != nil {
			return done, err
		}
	}
	// Connecting again migrates a backup of an earlier format.
	return done, a.connect(ctx)
}

func (a *App) beginRestore(ctx context.Context) (*store.Restorer, error) {
	if a.managed.load != nil {
		return store.BeginOfflineRestore(&a.managed), a.openBlobs(ctx)
	}
	// What an earlier restore left half done does not open, but can be restored into.
	if err := a.open(ctx); err != nil && kg.CodeOf(err) != kg.Conflict {
		return nil, err
	}
	return store.BeginRestore(ctx, a.Config.Neo4j)
}
