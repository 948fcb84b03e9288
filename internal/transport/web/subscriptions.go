package web

import (
	"cmp"
	"context"
	"errors"
	"io"
	"sync/atomic"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/resolvers"
)

// MaxSubscriptions may be open at once on one server.
const MaxSubscriptions = 10_000

// eventCostStat names the cost of each of a subscription's events, among its operation's statistics.
const eventCostStat = "eventCost"

// subscriptions waits for each event outside the middleware of responses, so that views, limits
// and timings apply to the event and not to the wait.
type subscriptions struct{ open atomic.Int32 }

func (s *subscriptions) intercept(ctx context.Context, next graphql.OperationHandler) graphql.ResponseHandler {
	if graphql.GetOperationContext(ctx).Operation.Operation != ast.Subscription {
		return next(ctx)
	}
	context.AfterFunc(ctx, func() { s.open.Add(-1) })
	if s.open.Add(1) > MaxSubscriptions {
		return refusedWith(kg.Errorf(kg.LimitExceeded, "this server has its limit of %d subscriptions", MaxSubscriptions))
	}
	admitted := admissionOf(ctx)
	budget, cost := admitted.allowance.events, graphql.GetOperationContext(ctx).Stats.GetExtension(eventCostStat).(int)
	events := &resolvers.Events{Throttle: func(ctx context.Context, work func()) error { return budget.spend(ctx, cost, work) }}
	subscribed := resolvers.WithEvents(ctx, events)
	if refused := next(subscribed); events.Await == nil {
		return refused
	}
	failed, release := false, func() {}
	return func(ctx context.Context) (response *graphql.Response) {
		// A transport asks for an event once it has written the one before.
		if release(); failed {
			return nil
		}
		err := events.Await(ctx)
		if err == nil {
			ended := events.Throttle(ctx, func() {
				if _, err = admitted.identify(ctx); err != nil {
					return
				}
				// gqlgen's handler keeps a buffer as large as its largest event, so each event gets a new one.
				if response = next(subscribed)(ctx); response != nil {
					release = budget.hold(len(response.Data), admitted.disconnect)
				}
			})
			err = cmp.Or(ended, err)
		}
		if errors.Is(err, io.EOF) || ctx.Err() != nil {
			release()
			return nil
		}
		if failed = err != nil; failed {
			return errorResponse(err)
		}
		if response != nil && events.ResumeAfter != nil {
			response.Extensions = map[string]any{"resumeAfter": events.ResumeAfter()}
		}
		return response
	}
}
