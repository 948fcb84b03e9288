package app

import (
	"context"
	"time"

	"github.com/winegraph/winegraph/internal/analysis/tagging"
	"github.com/winegraph/winegraph/internal/registry"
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
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(upkeepInterval):
		}
		resumed = resumed || s.Registry.ResumeStoring(ctx) == nil
		view = s.Mirror.View()
		if view.Epoch != epoch && s.queueRetag(ctx) == nil {
			epoch = view.Epoch
		}
		reviews := view.AllReviews().Count()
		settled := 100*max(reviews-seen, seen-reviews) <= seen
		if seen = reviews; settled && 20*max(reviews-tried, tried-reviews) > tried && registry.DefaultIsDue(view.Models(), reviews) {
			// After an error the next round tries again.
			if queued, _ := s.Registry.QueueDefault(ctx); queued {
				tried = reviews
			}
		}
	}
}

func (s *Server) queueRetag(ctx context.Context) error {
	needed, err := s.Tagging.NeedsRetag(ctx)
	if needed && err == nil {
		_, err = s.Jobs.SubmitOnce(ctx, tagging.RetagJob, nil)
	}
	return err
}
