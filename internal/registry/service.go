// Package registry is the registry of trained models. It trains and evaluates them, and keeps their
// predictions in the graph.
package registry

import (
	"context"
	"fmt"
	"log/slog"
	"slices"

	"github.com/winegraph/winegraph/internal/jobs"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/blob"
	"github.com/winegraph/winegraph/kg/store"
	"github.com/winegraph/winegraph/ml"
	"github.com/winegraph/winegraph/ml/nlp/wheel"
)

// The types of job.
const (
	DefaultJob  = "TRAIN_DEFAULT"
	TrainJob    = "TRAIN"
	StoreJob    = "STORE_PREDICTIONS"
	DeleteJob   = "DELETE_MODEL"
	SweepJob    = "DELETE_UNUSED_PREDICTIONS"
	EvaluateJob = "EVALUATE"
)

// Parts are what the service works with.
type Parts struct {
	Store *store.Store
	Blobs *blob.Store
	Jobs  *jobs.Runner
	Log   *slog.Logger
	// Wheel is the graph's current wheel, and Families lists what can be trained on a wheel.
	Wheel    func(context.Context) (*wheel.Wheel, error)
	Families func(*wheel.Wheel) ml.Catalog
	// Select lists the reviews that match a filter.
	Select func(context.Context, *kg.ReviewFilter) ([]kg.ID, error)
}

// Service is safe for concurrent use.
type Service struct {
	parts    Parts
	registry store.PerEpoch[[]*kg.Model]
	loaded   loadedModels
}

// New makes the service, and has the runner do its jobs.
func New(parts Parts) *Service {
	s := &Service{parts: parts}
	s.registry.Read = func(ctx context.Context) ([]*kg.Model, error) {
		registry, err := parts.Store.Models(ctx)
		if err != nil {
			return nil, err
		}
		return registry, s.loaded.keepOnly(registry)
	}
	parts.Jobs.Handle(DefaultJob, s.runDefault)
	parts.Jobs.Handle(TrainJob, s.runTraining)
	parts.Jobs.Handle(StoreJob, s.runStoring)
	parts.Jobs.Handle(DeleteJob, s.runDeletion)
	parts.Jobs.Handle(EvaluateJob, s.runEvaluation)
	parts.Jobs.Handle(SweepJob, s.runSweep)
	for _, jobType := range []string{DefaultJob, TrainJob, StoreJob, DeleteJob} {
		parts.Jobs.UndoWith(jobType, s.release)
	}
	return s
}

// Close lets go of the loaded models.
func (s *Service) Close() error { return s.loaded.keepOnly(nil) }

// Catalog lists the families that can be trained and loaded, on the graph's current wheel.
func (s *Service) Catalog(ctx context.Context) (ml.Catalog, error) {
	w, err := s.parts.Wheel(ctx)
	if err != nil {
		return nil, err
	}
	return s.parts.Families(w), nil
}

// Load returns a model's weights, which stay in memory until the model is deleted.
func (s *Service) Load(ctx context.Context, model *kg.Model) (*ml.Trained, error) {
	return s.loaded.get(model, func() (*ml.Trained, error) {
		catalog, err := s.Catalog(ctx)
		if err != nil {
			return nil, err
		}
		weights, err := s.parts.Blobs.Open(ctx, model.Blob)
		if kg.CodeOf(err) == kg.NotFound {
			return nil, kg.Errorf(kg.Unavailable, "the file of model %s %d is not here; give every replica the same --blobs, or train it again",
				model.Name, model.Version)
		}
		if err != nil {
			return nil, fmt.Errorf("open the file of model %s: %w", model.Label(), err)
		}
		defer weights.Close()
		return catalog.Load(weights)
	})
}

// Ask returns, for each record, the predictions of the assigned models in the order of the tasks.
func (s *Service) Ask(ctx context.Context, assignments Assignments, records []kg.Record) ([][]kg.Prediction, error) {
	predictions := make([][]kg.Prediction, len(records))
	for _, assigned := range assignments {
		if err := s.ask(ctx, assigned, records, predictions); err != nil {
			return nil, err
		}
	}
	return predictions, nil
}

// PredictPromoted returns, for each record, the predictions of the models that are promoted as of an epoch.
func (s *Service) PredictPromoted(ctx context.Context, epoch int64, records []kg.Record) ([][]kg.Prediction, error) {
	registry, err := s.registry.At(ctx, epoch)
	if err != nil {
		return nil, err
	}
	return s.askAvailable(ctx, Promoted(registry), records)
}

// PredictForStoring returns, for each record, the predictions that a review written in an epoch gets:
// those of the promoted models, and those that jobs are storing.
func (s *Service) PredictForStoring(ctx context.Context, epoch int64, records []kg.Record) ([][]kg.Prediction, error) {
	registry, err := s.registry.At(ctx, epoch)
	if err != nil {
		return nil, err
	}
	return s.askAvailable(ctx, append(Promoted(registry), incoming(registry)...), records)
}

// askAvailable passes over a model that cannot run here, so that no review is refused for it.
func (s *Service) askAvailable(ctx context.Context, assignments Assignments, records []kg.Record) ([][]kg.Prediction, error) {
	predictions := make([][]kg.Prediction, len(records))
	for _, assigned := range assignments {
		err := s.ask(ctx, assigned, records, predictions)
		if code := kg.CodeOf(err); code == kg.Unavailable || code == kg.Invalid {
			s.parts.Log.Warn("a model cannot predict", "model", assigned.Model.Name, "error", err)
		} else if err != nil {
			return nil, err
		}
	}
	return predictions, nil
}

func (s *Service) ask(ctx context.Context, assigned Assignment, records []kg.Record, into [][]kg.Prediction) error {
	trained, err := s.Load(ctx, assigned.Model)
	if err != nil {
		return err
	}
	estimates, err := trained.Predict(ctx, records)
	for i := range estimates {
		into[i] = slices.Grow(into[i], len(assigned.Tasks))
		for _, estimate := range estimates[i] {
			if slices.Contains(assigned.Tasks, estimate.Task) {
				into[i] = append(into[i], kg.Prediction{Estimate: estimate, ModelID: assigned.Model.ID})
			}
		}
		kg.SortPredictions(into[i])
	}
	return err
}

// Explain lists the first drivers of a model's prediction for a record.
func (s *Service) Explain(ctx context.Context, model *kg.Model, task kg.Task, record kg.Record, first int) ([]kg.Driver, error) {
	trained, err := s.Load(ctx, model)
	if err != nil {
		return nil, err
	}
	drivers, err := trained.Explain(ctx, record, task)
	return drivers[:min(len(drivers), first)], err
}
