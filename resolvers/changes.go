package resolvers

import (
	"context"

	"github.com/winegraph/winegraph/graph"
	"github.com/winegraph/winegraph/internal/catalog/changes"
	"github.com/winegraph/winegraph/kg"
)

type subscriptionResolver struct{ *Resolver }

func (r *Resolver) Subscription() graph.SubscriptionResolver { return subscriptionResolver{r} }

// Events lets the transport wait for a subscription's next event before it begins a response.
// Each event is so resolved from a view that has it, and waiting takes no goroutine of its own.
type Events struct {
	// Throttle is set by the transport, and charges the client for one event.
	Throttle changes.Throttle
	// Await readies the next event, or returns io.EOF after the last. It is nil if the
	// subscription was refused.
	Await func(context.Context) error
	// ResumeAfter, if set, tells where a client would go on after the last event.
	ResumeAfter func() int64

	ready any
}

type eventsKey struct{}

// WithEvents readies ctx for a subscription's resolver, which fills in the Events.
func WithEvents(ctx context.Context, events *Events) context.Context {
	return context.WithValue(ctx, eventsKey{}, events)
}

type eventSource[T any] interface {
	Next(context.Context) (T, error)
}

// pull opens a subscription's source at the first call. Later calls return the same channel.
func pull[T any](ctx context.Context, open func(*Events) (eventSource[T], error)) (<-chan T, error) {
	events := ctx.Value(eventsKey{}).(*Events)
	if ready, isOpen := events.ready.(chan T); isOpen {
		return ready, nil
	}
	source, err := open(events)
	if err != nil {
		return nil, err
	}
	ready := make(chan T, 1)
	events.ready = ready
	events.Await = func(ctx context.Context) error {
		if len(ready) > 0 {
			return nil // The last response was refused before it took its event.
		}
		event, err := source.Next(ctx)
		if err == nil {
			ready <- event
		}
		return err
	}
	return ready, nil
}

func (r subscriptionResolver) ReviewAdded(ctx context.Context, filter *kg.ReviewFilter, after *int) (<-chan *kg.Review, error) {
	return pull(ctx, func(events *Events) (eventSource[*kg.Review], error) {
		reviews, err := r.services.Changes.NewReviews(ctx, filter, after, events.Throttle)
		if err != nil {
			return nil, err
		}
		events.ResumeAfter = reviews.ResumeAfter
		return reviews, nil
	})
}

func (r subscriptionResolver) JobProgress(ctx context.Context, id kg.ID) (<-chan *kg.Job, error) {
	return pull(ctx, func(*Events) (eventSource[*kg.Job], error) { return r.services.Changes.JobProgress(ctx, id) })
}

func (r queryResolver) Changes(ctx context.Context, after, first int) (*changes.Page, error) {
	page, err := r.services.Changes.Since(ctx, int64(after), first)
	if err != nil {
		return nil, err
	}
	return page, r.reach(ctx, page.Version)
}
