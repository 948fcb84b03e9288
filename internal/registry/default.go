package registry

import (
	"context"
	"slices"

	"github.com/winegraph/winegraph/internal/jobs"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/index"
	"github.com/winegraph/winegraph/kg/store"
	"github.com/winegraph/winegraph/ml"
)

// DefaultName is the family that predicts points until a user promotes another.
const DefaultName = "linear"

// A critic's offset is worth learning from NewCriticReviews, and is settled by settledReviews.
const NewCriticReviews, settledReviews = 100, 300

// DefaultIsDue reports whether the default model is missing, or the corpus has since changed by a fifth or gained
// a critic. It never is once a user's model has been promoted for the points.
func DefaultIsDue(registry []*kg.Model, reviews int, graph *index.Snapshot) bool {
	i := slices.IndexFunc(registry, func(m *kg.Model) bool { return slices.Contains(m.PromotedFor, kg.TaskPoints) })
	if i < 0 || reviews < ml.MinExamples {
		return reviews >= ml.MinExamples
	}
	model := registry[i]
	return model.Automatic && (5*max(reviews-model.Corpus, model.Corpus-reviews) >= model.Corpus ||
		reviews-model.Corpus >= NewCriticReviews && hasNewCritic(model, graph))
}

// hasNewCritic looks for a publication or taster that the model knows too little of, and that has half as many reviews again by now.
func hasNewCritic(model *kg.Model, graph *index.Snapshot) bool {
	card, _ := CardOf(model) // One that cannot be read knows no critic.
	known := map[string]int{}
	for _, critic := range card.Critics {
		known[kg.Fold(critic.Name)] = critic.Reviews
	}
	for _, by := range []kg.Dimension{kg.PerPublication, kg.PerTaster} {
		critics, _ := graph.AllReviews().Facets(kg.Grouping{By: by}, kg.MaxPageSize) // These dimensions take no options.
		if slices.ContainsFunc(critics, func(c index.Facet) bool {
			seen := known[kg.Fold(c.Term.Name)]
			return seen < settledReviews && c.Count >= max(NewCriticReviews, seen+seen/2)
		}) {
			return true
		}
	}
	return false
}

// QueueDefault queues the training of the default model if it is due, and reports whether it did.
// While one is under way it does not: only its end shows whether another is needed.
func (s *Service) QueueDefault(ctx context.Context, graph *index.Snapshot) (queued bool, err error) {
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
		if queued = err == nil && DefaultIsDue(registry, reviews, graph); queued {
			_, err = s.parts.Jobs.SubmitIn(ctx, tx, DefaultJob, jobs.About{Subject: DefaultName})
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
