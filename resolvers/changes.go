package resolvers

import (
	"context"

	"github.com/winegraph/winegraph/graph"
	"github.com/winegraph/winegraph/graph/model"
	"github.com/winegraph/winegraph/kg"
)

type subscriptionResolver struct{ *Resolver }

func (r *Resolver) Subscription() graph.SubscriptionResolver { return subscriptionResolver{r} }

// Events lets the transport wait for a subscription's next event before it begins a response.
// Each event is so resolved from a view that has it, and waiting takes no goroutine of its own.
type Events struct {
	// Await readies the next event, or returns io.EOF after the last. It is nil if the
	// subscription was refused.
	Await func(context.Context) error
	// ResumeAfter, if set, tells where a client would go on after the last event.
	ResumeAfter func() int64
}

type eventsKey struct{}

// WithEvents readies ctx for a subscription's resolver, which fills in the Events.
func WithEvents(ctx context.Context) (context.Context, *Events) {
	events := &Events{}
	return context.WithValue(ctx, eventsKey{}, events), events
}

func eventsOf(ctx context.Context) *Events { return ctx.Value(eventsKey{}).(*Events) }

func pull[T any](ctx context.Context, next func(context.Context) (T, error)) <-chan T {
	ready := make(chan T, 1)
	eventsOf(ctx).Await = func(ctx context.Context) error {
		if len(ready) > 0 {
			return nil // The last response was refused before it took its event.
		}
		event, err := next(ctx)
		if err == nil {
			ready <- event
		}
		return err
	}
	return ready
}

func (r subscriptionResolver) ReviewAdded(ctx context.Context, filter *kg.ReviewFilter, after *int) (<-chan *kg.Review, error) {
	reviews, err := r.ChangeLog.NewReviews(ctx, filter, after)
	if err != nil {
		return nil, err
	}
	eventsOf(ctx).ResumeAfter = reviews.ResumeAfter
	return pull(ctx, reviews.Next), nil
}

func (r subscriptionResolver) JobProgress(ctx context.Context, id kg.ID) (<-chan *kg.Job, error) {
	job, err := r.ChangeLog.JobProgress(ctx, id)
	if err != nil {
		return nil, err
	}
	return pull(ctx, job.Next), nil
}

func (r queryResolver) Changes(ctx context.Context, after, first int) (*model.ChangePage, error) {
	page, err := r.ChangeLog.Since(ctx, int64(after), first)
	if err != nil {
		return nil, err
	}
	return &model.ChangePage{Entries: page.Entries, Version: page.Version, HasMore: page.HasMore, Resync: page.Resync}, r.reach(ctx, page.Version)
}
