package app

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"os"

	"github.com/winegraph/winegraph/internal/catalog"
	"github.com/winegraph/winegraph/kg/local"
)

// defaultOfflineBytes is about where Neo4j's offline importer makes up for a second start of Neo4j.
const defaultOfflineBytes = 8 << 20

// OpenToImport is Open for somebody who brings files. If the data folder is new and the first file is
// large, it imports that one, through Neo4j's offline importer. It returns the files that are left.
func OpenToImport(ctx context.Context, cfg Config, files []catalog.File, watcher Watcher, log *slog.Logger) (*App, []catalog.File, error) {
	return openToImport(ctx, cfg, files, watcher, log, func(*App, *catalog.File) error { return nil })
}

func openToImport(ctx context.Context, cfg Config, files []catalog.File, watcher Watcher, log *slog.Logger, prepare func(*App, *catalog.File) error) (_ *App, left []catalog.File, err error) {
	if _, err := cfg.usesSample(Fill); err != nil {
		return nil, nil, err
	}
	a := unopened(ctx, cfg, false, log)
	defer func() {
		if err != nil {
			err = errors.Join(err, a.Close())
		}
	}()
	first := files[0]
	if info, err := os.Stat(first.Path); err == nil && first.Options.Seller == "" {
		if err := a.beginLoad(ctx, info.Size()); err != nil {
			return nil, nil, err
		}
	}
	if err := a.openOwn(ctx); err != nil {
		return nil, nil, err
	}
	if a.managed.load == nil {
		return a, files, nil
	}
	if err := prepare(a, &first); err != nil {
		return nil, nil, err
	}
	if err := a.CatchUp(ctx, watcher); err != nil {
		return nil, nil, err
	}
	first.Importer = &a.managed
	if err := watcher.Import(ctx, a, first); err != nil {
		return nil, nil, err
	}
	if err := a.managed.load.Keep(); err != nil {
		return nil, nil, err
	}
	if a.managed.isBrief {
		// Wines from the sample kept the importer out, so Neo4j has not been started to stay.
		if err := a.managed.stop(); err != nil {
			return nil, nil, err
		}
		reopened, err := Open(ctx, cfg, Fill, log)
		return reopened, files[1:], cmp.Or(err, a.Close())
	}
	a.Config.Neo4j = a.managed.address()
	return a, files[1:], nil
}

// beginLoad takes the managed Neo4j's folder for this App alone, if it is new and there is enough to load.
func (a *App) beginLoad(ctx context.Context, bytes int64) (err error) {
	if a.IsManaged && bytes >= cmp.Or(a.Config.OfflineBytes, defaultOfflineBytes) {
		a.managed.load, err = local.BeginLoad(ctx, a.managed.config)
	}
	return err
}
