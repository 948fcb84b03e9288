package web

import (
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
	ctx, events := resolvers.WithEvents(ctx)
	respond := next(ctx)
	if events.Await == nil {
		return respond
	}
	failed := false
	return func(ctx context.Context) *graphql.Response {
		if failed {
			return nil
		}
		err := events.Await(ctx)
		if errors.Is(err, io.EOF) || ctx.Err() != nil {
			return nil
		}
		if err == nil {
			_, err = admissionOf(ctx).identify(ctx)
		}
		if failed = err != nil; failed {
			return errorResponse(err)
		}
		response := respond(ctx)
		if response != nil && events.ResumeAfter != nil {
			response.Extensions = map[string]any{"resumeAfter": events.ResumeAfter()}
		}
		return response
	}
}
