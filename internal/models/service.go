// Package models is the registry of trained models, and keeps the promoted ones' predictions
// in the graph.
package models

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"sync"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/blob"
	"github.com/winegraph/winegraph/kg/store"
	"github.com/winegraph/winegraph/ml"
)

// Service is safe for concurrent use.
type Service struct {
	store *store.Store
	blobs *blob.Store
	log   *slog.Logger
	// Catalog lists the families that can be trained and loaded, on the graph's current wheel.
	Catalog func(context.Context) (ml.Catalog, error)

	registry store.PerEpoch[[]*kg.Model]
	mu       sync.Mutex
	loaded   map[kg.ID]*ml.Trained
}

// New makes the service.
func New(graph *store.Store, blobs *blob.Store, catalog func(context.Context) (ml.Catalog, error), log *slog.Logger) *Service {
	s := &Service{store: graph, blobs: blobs, log: log, Catalog: catalog, loaded: map[kg.ID]*ml.Trained{}}
	s.registry.Read = graph.Models
	return s
}

// Close lets go of the loaded models.
func (s *Service) Close() (err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, trained := range s.loaded {
		err = errors.Join(err, trained.Close())
	}
	return err
}

// Load returns a model's weights, which stay in memory.
func (s *Service) Load(ctx context.Context, model *kg.Model) (*ml.Trained, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if trained := s.loaded[model.ID]; trained != nil {
		return trained, nil
	}
	catalog, err := s.Catalog(ctx)
	if err != nil {
		return nil, err
	}
	weights, err := s.blobs.Open(ctx, model.Blob)
	if kg.CodeOf(err) == kg.NotFound {
		return nil, kg.Errorf(kg.Unavailable, "the file of model %s %d is not here; give every replica the same --blobs, or train it again",
			model.Name, model.Version)
	}
	if err != nil {
		return nil, err
	}
	defer weights.Close()
	trained, err := catalog.Load(weights)
	if err == nil {
		s.loaded[model.ID] = trained
	}
	return trained, err
}

// Predict returns, for each record, a model's predictions for the given tasks.
func (s *Service) Predict(ctx context.Context, model *kg.Model, tasks []kg.Task, records []kg.Record) ([][]kg.Prediction, error) {
	trained, err := s.Load(ctx, model)
	if err != nil {
		return nil, err
	}
	estimates, err := trained.Predict(ctx, records)
	if err != nil {
		return nil, err
	}
	predictions := make([][]kg.Prediction, len(records))
	for i := range estimates {
		for _, estimate := range estimates[i] {
			if slices.Contains(tasks, estimate.Task) {
				predictions[i] = append(predictions[i], kg.Prediction{Estimate: estimate, ModelID: model.ID})
			}
		}
	}
	return predictions, nil
}

// PredictPromoted returns, for each record, the predictions that the graph stores as of an epoch.
// A model that cannot run here is passed over, so that no review is refused for it.
func (s *Service) PredictPromoted(ctx context.Context, epoch int64, records []kg.Record) ([][]kg.Prediction, error) {
	registry, err := s.registry.At(ctx, epoch)
	if err != nil {
		return nil, err
	}
	all := make([][]kg.Prediction, len(records))
	for _, model := range registry {
		if len(model.PromotedFor) == 0 {
			continue
		}
		predictions, err := s.Predict(ctx, model, model.PromotedFor, records)
		if kg.CodeOf(err) == kg.Unavailable {
			s.log.Warn("a promoted model cannot predict", "model", model.Name, "error", err)
			continue
		}
		if err != nil {
			return nil, err
		}
		for i := range all {
			all[i] = append(all[i], predictions[i]...)
			kg.SortPredictions(all[i])
		}
	}
	return all, nil
}
