package app

import (
	"context"
	"errors"
	"log/slog"

	"github.com/winegraph/winegraph/internal/access"
	"github.com/winegraph/winegraph/internal/models"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml"
	"github.com/winegraph/winegraph/ml/families"
	"github.com/winegraph/winegraph/ml/linear"
	"github.com/winegraph/winegraph/ml/wheel"
)

func (a *App) openModels() {
	a.Models = models.New(models.Parts{
		Store: a.Store, Blobs: a.Blobs, Jobs: a.Jobs, Log: a.Log, Wheel: a.currentWheel, Families: a.families, Select: a.selectReviews,
	})
	a.OnClose(a.Models.Close)
}

func (a *App) families(w *wheel.Wheel) ml.Catalog {
	return append(families.Classical(w), a.neural.families(w)...)
}

func (a *App) currentWheel(ctx context.Context) (*wheel.Wheel, error) {
	tagger, err := a.Tagging.Current(ctx)
	if err != nil {
		return nil, err
	}
	return tagger.Wheel, nil
}

func (a *App) selectReviews(ctx context.Context, filter *kg.ReviewFilter) ([]kg.ID, error) {
	mirror, err := a.Mirror(ctx)
	if err != nil {
		return nil, err
	}
	view, err := mirror.Latest(ctx)
	if err != nil {
		return nil, err
	}
	selection, err := view.Reviews(filter)
	if err != nil {
		return nil, err
	}
	return selection.IDs(), nil
}

func (s *Server) wireModels(context.Context) error {
	for _, job := range []string{models.TrainJob, models.StoreJob, models.DeleteJob, models.EvaluateJob} {
		s.Resolver.JobScopes[job] = access.Train
	}
	return nil
}

// WithCatalog is for work with models that needs no graph.
func WithCatalog(cfg Config, log *slog.Logger, work func(ml.Catalog, *wheel.Wheel) error) error {
	w, err := cfg.ChosenWheel()
	if err != nil {
		return err
	}
	if w == nil {
		w = wheel.Default()
	}
	a := &App{Config: cfg, Log: log}
	a.lifetime, a.end = context.WithCancel(context.Background())
	a.openNeural()
	return errors.Join(work(a.families(w), w), a.Close())
}

func trainDefault(ctx context.Context, records []kg.Record) (*ml.Trained, error) {
	return ml.Catalog{linear.Family()}.Train(ctx, ml.Spec{Family: models.DefaultName}, records, nil)
}
