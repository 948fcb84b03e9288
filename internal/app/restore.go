package app

import (
	"context"
	"errors"
	"log/slog"

	"github.com/winegraph/winegraph/internal/catalog/backup"
	"github.com/winegraph/winegraph/kg"
)

// Restore fills the user's graph, which must be empty, from a backup.
func Restore(ctx context.Context, cfg Config, archive *backup.Archive, log *slog.Logger, progress func(float64)) (done backup.Restored, err error) {
	if _, err := cfg.usesSample(Fill); err != nil {
		return done, err
	}
	a := unopened(ctx, cfg, false, log)
	defer func() { err = errors.Join(err, a.Close()) }()
	// What an earlier restore left half done does not open, but can be restored into.
	if err := a.open(ctx); err != nil && kg.CodeOf(err) != kg.Conflict {
		return done, err
	}
	if done, err = archive.Restore(ctx, a.Config.Neo4j, a.Blobs, progress); err != nil {
		return done, err
	}
	// Connecting again migrates a backup of an earlier format.
	return done, a.connect(ctx)
}
