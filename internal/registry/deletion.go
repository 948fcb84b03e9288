package registry

import (
	"context"
	"slices"

	"github.com/winegraph/winegraph/internal/jobs"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/store"
)

// Delete returns a job that deletes a model with its predictions and its file. The model that is
// promoted for the points is refused, as is one that is storing, with a kg.Conflict error.
func (s *Service) Delete(ctx context.Context, name string) (*kg.Job, error) {
	return s.change(ctx, name, DeleteJob, func(tx *store.Tx, model *kg.Model, _ kg.ID) error {
		if slices.Contains(model.PromotedFor, kg.TaskPoints) {
			return kg.Errorf(kg.Conflict, "%s predicts the points of every review; promote another model first", model.Label())
		}
		if len(model.Claims) > 0 {
			return kg.Errorf(kg.Conflict, "%s is storing its predictions; cancel the job %s first", model.Label(), model.Claims[0].Job)
		}
		model.PromotedFor, model.StoredFor, model.Storing = []kg.Task{}, []kg.Task{}, false
		return tx.NextEpoch(ctx)
	})
}

func (s *Service) runDeletion(ctx context.Context, run *jobs.Run) (any, error) {
	var input jobModel
	if err := run.Input(&input); err != nil {
		return nil, err
	}
	run.Report(0, "Deleting predictions")
	return input, s.delete(ctx, input.Model)
}

func inUse(model *kg.Model) bool { return len(model.StoredFor)+len(model.Claims) > 0 }

// delete stops with a kg.Conflict error if the model is put to use again meanwhile.
func (s *Service) delete(ctx context.Context, id kg.ID) error {
	if err := s.sweep(ctx); err != nil {
		return err
	}
	var orphan string
	_, err := s.parts.Store.Write(ctx, func(tx *store.Tx) error {
		orphan = ""
		registry, err := tx.Models(ctx)
		i := slices.IndexFunc(registry, func(m *kg.Model) bool { return m.ID == id })
		if err != nil || i < 0 {
			return err
		}
		model := registry[i]
		predicted, err := tx.PredictedReviews(ctx, id, model.Tasks)
		if err != nil {
			return err
		}
		if inUse(model) || len(predicted) > 0 {
			return kg.Errorf(kg.Conflict, "%s is in use again, so it was not deleted", model.Label())
		}
		if !slices.ContainsFunc(registry, func(m *kg.Model) bool { return m.Blob == model.Blob && m.ID != id }) {
			orphan = model.Blob
		}
		if err := tx.Delete(ctx, id); err != nil {
			return err
		}
		return tx.NextEpoch(ctx)
	})
	if err != nil || orphan == "" {
		return err
	}
	return s.parts.Blobs.Delete(ctx, orphan)
}
