package app

import (
	"context"
	"errors"
	"sync"

	"github.com/winegraph/winegraph/internal/analysis/tagging"
	"github.com/winegraph/winegraph/internal/catalog"
	"github.com/winegraph/winegraph/internal/registry"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/identity"
	"github.com/winegraph/winegraph/kg/ingest"
	"github.com/winegraph/winegraph/kg/local"
	"github.com/winegraph/winegraph/kg/taste"
	"github.com/winegraph/winegraph/ml"
	"github.com/winegraph/winegraph/ml/model/linear"
	"github.com/winegraph/winegraph/ml/nlp/wheel"
)

// earlyTraining trains the default model and learns the critics' habits straight from the files of a first
// start, while Neo4j boots. Each review is then written once, with its predictions, and each wine with its taste.
type earlyTraining struct {
	once    sync.Once
	trained *ml.Trained
	habits  taste.Habits
	corpus  int
}

func trainEarly(ctx context.Context, cfg Config, files []catalog.File) *earlyTraining {
	early := &earlyTraining{}
	if len(files) > 0 && cfg.Neo4j.URI == "" && local.IsNew(cfg.neo4jDir(false)) {
		go early.train(ctx, files)
	}
	return early
}

// train gives up quietly. The import reports a bad file, and the usual training too little data.
func (e *earlyTraining) train(ctx context.Context, files []catalog.File) {
	e.once.Do(func() {
		var records []kg.Record
		seen := map[string]bool{}
		for _, file := range files {
			_, err := ingest.Read(ctx, file.Path, file.Options, func(row ingest.Row) error {
				if fingerprint := identity.Fingerprint(&row.Record); row.WhyNoReview() == "" && !row.Record.Flawed && !seen[fingerprint] {
					seen[fingerprint], records = true, append(records, row.Record)
				}
				return nil
			})
			if err != nil && !ingest.HoldsNoReviews(err) {
				return
			}
		}
		e.corpus = len(records)
		e.habits = catalog.HabitsIn(records, tagging.NewTagger(wheel.Default(), nil))
		e.trained, _ = trainDefault(ctx, records)
	})
}

// register does nothing unless the graph is empty.
func (e *earlyTraining) register(ctx context.Context, a *App, files []catalog.File) error {
	for _, kind := range []kg.Kind{kg.KindReview, kg.KindModel} {
		if count, err := a.Store.Count(ctx, kind); err != nil || count > 0 {
			return err
		}
	}
	if e.train(ctx, files); e.trained == nil {
		return nil
	}
	_, err := a.Registry.Register(ctx, e.trained, e.corpus)
	return errors.Join(err, a.Facts.SetHabits(ctx, e.habits, e.corpus))
}

func trainDefault(ctx context.Context, records []kg.Record) (*ml.Trained, error) {
	return ml.Catalog{linear.Family()}.Train(ctx, ml.Spec{Family: registry.DefaultName}, records, nil)
}
