package app

import (
	"context"
	"time"

	"github.com/winegraph/winegraph/internal/analysis/tagging"
	"github.com/winegraph/winegraph/internal/catalog"
	"github.com/winegraph/winegraph/internal/registry"
	"github.com/winegraph/winegraph/internal/search/similarity"
	"github.com/winegraph/winegraph/kg"
)

// upkeepInterval is also how long the number of reviews must stand still, so that no model is
// trained in the middle of an import.
const upkeepInterval = 5 * time.Second

// keepUp queues the jobs that changes to the graph call for.
func (s *Server) keepUp(ctx context.Context) {
	view := s.Mirror.View()
	epoch, seen := view.Epoch, view.AllReviews().Count()
	// tried keeps a corpus that cannot be trained on from being tried at every write.
	tried, resumed := 0, s.Registry.ResumeStoring(ctx) == nil
	habitsChecked := -1
	// weighed is how many reviews there were when similarity's weights were last found up to date.
	weighed := 0
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(upkeepInterval):
		}
		resumed = resumed || s.Registry.ResumeStoring(ctx) == nil
		view = s.Mirror.View()
		if view.Epoch != epoch {
			if _, err := s.queueCatchingUp(ctx); err == nil {
				epoch = view.Epoch
			}
		}
		reviews := view.AllReviews().Count()
		settled := 100*max(reviews-seen, seen-reviews) <= seen
		if settled && reviews != habitsChecked && s.queueHabits(ctx, reviews) == nil {
			habitsChecked = reviews
		}
		if settled && 20*max(reviews-weighed, weighed-reviews) > weighed && similarity.Relearn(ctx, s.Store, view.Snapshot) == nil {
			weighed = reviews
		}
		isWorthTrying := max(reviews-tried, tried-reviews) > min(tried/20, registry.NewCriticReviews-1)
		if seen = reviews; settled && isWorthTrying && registry.DefaultIsDue(view.Models(), reviews, view.Snapshot) {
			// After an error the next round tries again.
			if queued, _ := s.Registry.QueueDefault(ctx, view.Snapshot); queued {
				tried = reviews
			}
		}
	}
}

func (a *App) queueHabits(ctx context.Context, reviews int) error {
	isDue, err := a.Facts.HabitsAreDue(ctx, reviews)
	if isDue {
		_, err = a.Jobs.SubmitOnce(ctx, catalog.HabitsJob, nil)
	}
	return err
}

func (a *App) queueCatchingUp(ctx context.Context) (due []*kg.Job, err error) {
	for jobType, isDue := range map[string]func(context.Context) (bool, error){
		tagging.RetagJob: a.Tagging.NeedsRetag, catalog.DeriveJob: a.Facts.AreStale, catalog.ConvertJob: a.Catalog.Currency.IsStale,
	} {
		needed, err := isDue(ctx)
		if err != nil {
			return nil, err
		}
		if !needed {
			continue
		}
		job, err := a.Jobs.SubmitOnce(ctx, jobType, nil)
		if err != nil {
			return nil, err
		}
		due = append(due, job)
	}
	return due, nil
}
