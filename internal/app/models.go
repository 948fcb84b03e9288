package app

import (
	"context"

	"github.com/winegraph/winegraph/internal/models"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml"
	"github.com/winegraph/winegraph/ml/families"
	"github.com/winegraph/winegraph/ml/wheel"
)

func (a *App) openModels() {
	a.Models = models.New(a.Store, a.Blobs, a.catalog, a.Log)
	a.OnClose(a.Models.Close)
	a.Jobs.Handle(models.DefaultJob, a.Models.RunDefault)
}

func (a *App) catalog(ctx context.Context) (ml.Catalog, error) {
	tagger, err := a.Tagging.Current(ctx)
	if err != nil {
		return nil, err
	}
	return append(families.Classical(tagger.Wheel), a.neural.families(tagger.Wheel)...), nil
}

func (s *Server) wireModels(context.Context) error { return nil }

// trainDefault needs no graph, and no wheel but for the catalog's other families.
func trainDefault(ctx context.Context, records []kg.Record) (*ml.Trained, error) {
	return ml.Catalog(families.Classical(wheel.Default())).Train(ctx, ml.Spec{Family: models.DefaultName}, records, nil)
}
