package web

import (
	"context"
	"net/http"

	"github.com/99designs/gqlgen/graphql"
	"github.com/99designs/gqlgen/graphql/handler"
	"github.com/maypok86/otter/v2"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"github.com/winegraph/winegraph/graph"
	"github.com/winegraph/winegraph/internal/transport/budget"
	"github.com/winegraph/winegraph/kg"
)

// MaxBodyBytes bounds a request that carries no file.
const MaxBodyBytes = 1 << 20

const (
	// cachedQueryBytes is of the queries' text, which their trees exceed some thirty times.
	cachedQueryBytes = 2 << 20
	// costPerRequest is how much cost counts as one more request against a client's rate.
	costPerRequest = 10_000
	// maxFaults of an invalid document are reported.
	maxFaults = 100
)

// withLimits refuses operations that are too large, by whichever transport they come. It is
// called after withTransports, so that a persisted query is measured by its text.
func withLimits(server *handler.Server, next http.Handler) http.Handler {
	limits := &operationLimits{accepted: queryCache{otter.Must(&otter.Options[string, *ast.QueryDocument]{
		MaximumWeight: cachedQueryBytes,
		Weigher:       func(query string, _ *ast.QueryDocument) uint32 { return uint32(len(query)) },
	})}}
	server.SetQueryCache(limits.accepted)
	server.Use(limits)
	server.Use(operationWatch{})
	return http.MaxBytesHandler(next, MaxBodyBytes)
}

type queryCache struct {
	documents *otter.Cache[string, *ast.QueryDocument]
}

func (c queryCache) Get(_ context.Context, query string) (*ast.QueryDocument, bool) {
	return c.documents.GetIfPresent(query)
}

func (c queryCache) Add(_ context.Context, query string, document *ast.QueryDocument) {
	c.documents.Set(query, document)
}

type operationLimits struct {
	// accepted holds only documents whose shape has passed.
	accepted queryCache
	tariff   *budget.Tariff
}

func (*operationLimits) ExtensionName() string { return "Limits" }

func (l *operationLimits) Validate(schema graphql.ExecutableSchema) error {
	l.tariff = budget.NewTariff(schema.Schema())
	return nil
}

func (l *operationLimits) MutateOperationParameters(ctx context.Context, params *graphql.RawParams) *gqlerror.Error {
	if admitted := admissionOf(ctx); admitted.isSocket {
		if err := admitted.allowance.spend(1); err != nil {
			return refusal(err)
		}
	}
	if err := budget.CheckVariables(params.Variables); err != nil {
		return refusal(err)
	}
	if _, known := l.accepted.Get(ctx, params.Query); known {
		return nil
	}
	return refusal(budget.CheckShape(params.Query))
}

func (l *operationLimits) MutateOperationContext(ctx context.Context, operation *graphql.OperationContext) *gqlerror.Error {
	admitted, cost := admissionOf(ctx), l.tariff.Cost(operation.Operation, operation.Variables)
	noteOperation(ctx, operation.Operation, cost)
	if operation.Operation.Operation == ast.Subscription {
		operation.Stats.SetExtension(eventCostStat, cost)
	}
	if cost > admitted.MaxCost {
		return refusal(kg.Errorf(kg.LimitExceeded,
			"this query costs %d, over the limit of %d; nested page sizes multiply, so ask for fewer with `first`", cost, admitted.MaxCost))
	}
	return refusal(admitted.allowance.spend(cost / costPerRequest))
}

func (*operationLimits) InterceptResponse(ctx context.Context, next graphql.ResponseHandler) *graphql.Response {
	// An item costs 2 at least, so no estimate that passed has more.
	answer := next(graph.Metered(ctx, admissionOf(ctx).MaxCost/2))
	if answer != nil && answer.Data == nil && len(answer.Errors) > maxFaults {
		answer.Errors = answer.Errors[:maxFaults]
	}
	return answer
}

// InterceptRootField leaves the rest of an operation undone once its client has gone.
func (*operationLimits) InterceptRootField(ctx context.Context, next graphql.RootResolver) graphql.Marshaler {
	if err := ctx.Err(); err != nil {
		graphql.AddError(ctx, err)
		return graphql.Null
	}
	return next(ctx)
}
