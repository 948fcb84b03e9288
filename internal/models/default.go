package models

import (
	"context"
	"slices"

	"github.com/winegraph/winegraph/internal/jobs"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml"
)

// DefaultName is the family that predicts points until a user promotes another.
const DefaultName = "linear"

// DefaultJob is the type of the job that RunDefault does.
const DefaultJob = "TRAIN_DEFAULT"

// DefaultIsDue reports whether the default model is missing, or the corpus has changed by a fifth
// since it was trained. It never is once another model has been promoted for the points.
func DefaultIsDue(registry []*kg.Model, reviews int) bool {
	i := slices.IndexFunc(registry, func(m *kg.Model) bool { return slices.Contains(m.PromotedFor, kg.TaskPoints) })
	if i < 0 || reviews < ml.MinExamples {
		return reviews >= ml.MinExamples
	}
	model := registry[i]
	return model.Name == DefaultName && 5*max(reviews-model.Corpus, model.Corpus-reviews) >= model.Corpus
}

// RunDefault trains the default model on the graph, promotes it, and stores its predictions.
func (s *Service) RunDefault(ctx context.Context, run *jobs.Run) (any, error) {
	var progress struct {
		Model    *kg.Model
		Replaced []kg.ID
	}
	if err := run.Resume(&progress); err != nil {
		return nil, err
	}
	if progress.Model == nil {
		registry, err := s.store.Models(ctx)
		if err != nil {
			return nil, err
		}
		for _, model := range registry {
			if model.Name == DefaultName {
				progress.Replaced = append(progress.Replaced, model.ID)
			}
		}
		if progress.Model, err = s.trainDefault(ctx, run); err != nil {
			return nil, err
		}
		if err := run.Checkpoint(ctx, progress); err != nil {
			return nil, err
		}
	}
	model := progress.Model
	return map[string]kg.ID{"model": model.ID}, s.StorePredictions(ctx, model, model.PromotedFor, progress.Replaced,
		func(done float64) { run.Report(0.5+done/2, "Storing predictions") })
}

func (s *Service) trainDefault(ctx context.Context, run *jobs.Run) (*kg.Model, error) {
	run.Report(0, "Reading reviews")
	records, err := s.AllRecords(ctx)
	if err != nil {
		return nil, err
	}
	catalog, err := s.Catalog(ctx)
	if err != nil {
		return nil, err
	}
	trained, err := catalog.Train(ctx, ml.Spec{Family: DefaultName}, records,
		func(p ml.Progress) { run.Report(0.25+p.Fraction/4, "Training "+DefaultName) })
	if err != nil {
		return nil, err
	}
	return s.Register(ctx, trained, len(records), trained.Card.Tasks)
}

// AllRecords reads every review in the graph.
func (s *Service) AllRecords(ctx context.Context) (all []kg.Record, err error) {
	err = s.store.EachReviewPage(ctx, predictBatch, func(ids []kg.ID) error {
		_, records, err := s.store.Records(ctx, ids)
		all = append(all, records...)
		return err
	})
	return all, err
}
