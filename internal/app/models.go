package app

import (
	"context"
	"errors"
	"log/slog"

	"github.com/winegraph/winegraph/internal/registry"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml"
	"github.com/winegraph/winegraph/ml/eval/papers"
	"github.com/winegraph/winegraph/ml/model/families"
	"github.com/winegraph/winegraph/ml/neural"
	"github.com/winegraph/winegraph/ml/nlp/wheel"
)

func (a *App) openNeural() {
	config := a.Config.Neural
	config.Worker.Logger, config.Hub.Logger = a.Log, a.Log
	a.Neural = neural.New(config)
	a.OnClose(a.Neural.Close)
}

func (a *App) openRegistry() {
	a.Registry = registry.New(registry.Parts{
		Store: a.Store, Blobs: a.Blobs, Jobs: a.Jobs, Log: a.Log, Wheel: a.currentWheel, Families: a.families, Select: a.selectReviews,
	})
	a.OnClose(a.Registry.Close)
}

func (a *App) families(w *wheel.Wheel) ml.Catalog {
	return append(families.Classical(w), a.Neural.Families(w, families.Classical(w))...)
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

// WithLab is for work with models that needs no graph. The lab has no reviews yet.
func WithLab(cfg Config, log *slog.Logger, work func(papers.Lab) error) error {
	w, err := cfg.ChosenWheel()
	if err != nil {
		return err
	}
	if w == nil {
		w = wheel.Default()
	}
	a := unopened(context.Background(), cfg, false, log)
	a.openNeural()
	return errors.Join(work(papers.Lab{Catalog: a.families(w), CatalogOf: a.families, Wheel: w}), a.Close())
}
