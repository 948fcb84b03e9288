package registry

import (
	"context"
	"slices"

	"github.com/winegraph/winegraph/internal/jobs"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/store"
	"github.com/winegraph/winegraph/ml"
)

// DefaultName is the family that predicts points until a user promotes another.
const DefaultName = "linear"

// DefaultIsDue reports whether the default model is missing, or the corpus has changed by a fifth
// since it was trained. It never is once a user's model has been promoted for the points.
func DefaultIsDue(registry []*kg.Model, reviews int) bool {
	i := slices.IndexFunc(registry, func(m *kg.Model) bool { return slices.Contains(m.PromotedFor, kg.TaskPoints) })
	if i < 0 || reviews < ml.MinExamples {
		return reviews >= ml.MinExamples
	}
	model := registry[i]
	return model.Automatic && 5*max(reviews-model.Corpus, model.Corpus-reviews) >= model.Corpus
}

// QueueDefault queues the training of the default model if it is due, and reports whether it did.
// While one is under way it does not: only its end shows whether another is needed.
func (s *Service) QueueDefault(ctx context.Context) (queued bool, err error) {
	_, err = s.parts.Store.Write(ctx, func(tx *store.Tx) error {
		queued = false
		open, err := tx.OpenJobs(ctx)
		if err != nil || slices.ContainsFunc(open, func(job *kg.Job) bool { return job.Type == DefaultJob }) {
			return err
		}
		registry, err := tx.Models(ctx)
		if err != nil {
			return err
		}
		reviews, err := tx.Count(ctx, kg.KindReview)
		if queued = err == nil && DefaultIsDue(registry, reviews); queued {
			_, err = s.parts.Jobs.SubmitIn(ctx, tx, DefaultJob, nil)
		}
		return err
	})
	return queued && err == nil, err
}

func (s *Service) runDefault(ctx context.Context, run *jobs.Run) (any, error) {
	made, err := s.trainAndStore(ctx, run, Training{Spec: ml.Spec{Family: DefaultName}}, true)
	if err != nil {
		return nil, err
	}
	return made, s.deleteOldDefaults(ctx)
}

// deleteOldDefaults keeps the last unused one, for requests under way and for going back.
func (s *Service) deleteOldDefaults(ctx context.Context) error {
	registry, err := s.parts.Store.Models(ctx)
	if err != nil {
		return err
	}
	unused := slices.DeleteFunc(registry, func(m *kg.Model) bool { return !m.Automatic || m.Provisional || inUse(m) })
	for _, model := range unused[:max(len(unused)-1, 0)] {
		if err := s.delete(ctx, model.ID); err != nil && kg.CodeOf(err) != kg.Conflict {
			return err
		}
	}
	return nil
}
