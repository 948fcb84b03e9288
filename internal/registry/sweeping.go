package registry

import (
	"context"
	"fmt"
	"slices"

	"github.com/winegraph/winegraph/internal/jobs"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/store"
)

func (s *Service) runSweep(ctx context.Context, run *jobs.Run) (any, error) {
	run.Report(0, "Deleting unused predictions")
	return nil, s.sweep(ctx)
}

// unkept lists the tasks for which a model should have no predictions in the graph.
func unkept(model *kg.Model) []kg.Task {
	return without(model.Tasks, union(model.StoredFor, claimed(model)))
}

// sweep deletes the predictions that no model keeps.
func (s *Service) sweep(ctx context.Context) error {
	registry, err := s.parts.Store.Models(ctx)
	if err != nil {
		return err
	}
	for _, model := range registry {
		if err := s.sweepModel(ctx, model); err != nil {
			return fmt.Errorf("delete the unused predictions of %s: %w", model.Label(), err)
		}
	}
	return nil
}

func (s *Service) sweepModel(ctx context.Context, model *kg.Model) error {
	reviews, err := s.parts.Store.PredictedReviews(ctx, model.ID, unkept(model))
	if err != nil {
		return err
	}
	for page := range slices.Chunk(reviews, pageSize) {
		none := make(map[kg.ID][]kg.Prediction, len(page))
		for _, id := range page {
			none[id] = nil
		}
		_, err := s.parts.Store.Write(ctx, func(tx *store.Tx) error {
			// The model may have been put to use again, or deleted.
			current, err := store.GetAll[kg.Model](ctx, tx.Reader, kg.KindModel, []kg.ID{model.ID})
			if err != nil || len(current) == 0 || len(unkept(current[0])) == 0 {
				return err
			}
			return tx.ReplacePredictions(ctx, map[kg.ID][]kg.Task{model.ID: unkept(current[0])}, none)
		})
		if err != nil {
			return err
		}
	}
	return nil
}
