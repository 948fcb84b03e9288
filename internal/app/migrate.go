package app

import (
	"context"

	"github.com/winegraph/winegraph/internal/catalog/curation"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/store"
)

// migrations has one for each format after the first.
func (a *App) migrations() []store.Migration {
	return []store.Migration{{To: 2, Step: a.Facts.MigrateToFormat2}}
}

func (a *App) migrate(ctx context.Context) error {
	if a.Config.KeepsFormat {
		return a.Store.Migrate(ctx, nil, nil)
	}
	var announced int64
	err := a.Store.Migrate(ctx, a.migrations(), func(to int64, _ string) {
		if to != announced {
			announced = to
			a.Log.Info("migrating the graph; if this is interrupted, the next start goes on with it", "format", to)
		}
	})
	if err != nil || announced == 0 {
		return err
	}
	joined, err := a.Store.MergedBy(ctx, curation.ByMigration)
	if len(joined) > 0 {
		a.Log.Info("joined what the graph held twice; `winegraph curate list --by migration` lists the joins, and each can be undone",
			"wines", len(kg.OfKind(joined, kg.KindWine)), "wineries", len(kg.OfKind(joined, kg.KindWinery)))
	}
	return err
}
