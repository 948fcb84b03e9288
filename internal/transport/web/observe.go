package web

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"net/netip"
	"time"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/propagation"
	"go.opentelemetry.io/otel/trace"

	"github.com/winegraph/winegraph/internal/telemetry"
)

// Observer counts, traces and logs requests. It records no query, variable or header, which may
// hold secrets.
type Observer struct {
	Metrics *telemetry.Metrics
	// Tracer is nil while tracing is off.
	Tracer trace.Tracer
	Log    *slog.Logger
	// Level is that of the line for each request.
	Level slog.Level
}

// observation is what is learnt of a request on its way in.
type observation struct {
	*Observer
	response
	route, caller string
	address       netip.Addr
	// operation is nil for a websocket, which has many.
	operation *ast.OperationDefinition
}

type observationKey struct{}

func observationOf(ctx context.Context) *observation {
	return ctx.Value(observationKey{}).(*observation)
}

// Around is the outermost handler.
func (o *Observer) Around(next http.Handler) http.Handler {
	noSniffing := []string{"nosniff"}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		seen := &observation{Observer: o, response: response{ResponseWriter: w, control: *http.NewResponseController(w)}}
		ctx := context.WithValue(r.Context(), observationKey{}, seen)
		if o.Tracer != nil {
			ctx = propagation.TraceContext{}.Extract(ctx, propagation.HeaderCarrier(r.Header))
			ctx, _ = o.Tracer.Start(ctx, r.Method, trace.WithSpanKind(trace.SpanKindServer))
		}
		w.Header()["X-Content-Type-Options"] = noSniffing
		boundReading(&seen.control, r)
		o.Metrics.RequestBegan()
		defer seen.end(ctx, r, time.Now())
		defer seen.survivePanic()
		next.ServeHTTP(&seen.response, r.WithContext(ctx))
	})
}

func (o *observation) survivePanic() {
	failure := recover()
	if failure == nil {
		return
	}
	if failure != http.ErrAbortHandler { //nolint:errorlint // net/http compares it so.
		err := telemetry.LogPanic(o.Log, failure, "route", o.route)
		if o.status == 0 {
			WriteError(&o.response, err)
			return
		}
	}
	panic(http.ErrAbortHandler)
}

func (o *observation) end(ctx context.Context, r *http.Request, began time.Time) {
	took, route, status := time.Since(began), cmp.Or(o.route, "none"), cmp.Or(o.status, http.StatusOK)
	o.Metrics.RequestEnded(route, status, took)
	span := trace.SpanFromContext(ctx)
	if o.Tracer != nil {
		span.SetName(route)
		span.SetAttributes(attribute.String("http.request.method", r.Method), attribute.Int("http.response.status_code", status))
		if status >= http.StatusInternalServerError {
			span.SetStatus(codes.Error, "")
		}
		span.End()
	}
	if !o.Log.Enabled(ctx, o.Level) {
		return
	}
	facts := []any{"method", r.Method, "route", route, "status", status, "seconds", took.Seconds(), "address", o.address, "caller", o.caller}
	if o.operation != nil {
		facts = append(facts, "operation", fmt.Sprintf("%.100s", o.operation.Name))
	}
	if span.SpanContext().IsSampled() {
		facts = append(facts, "trace_id", span.SpanContext().TraceID().String())
	}
	o.Log.Log(ctx, o.Level, "request", facts...)
}

// Routed tells the Observer which pattern of the routes a request matched.
func Routed(routes *http.ServeMux) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		defer func() { observationOf(r.Context()).route = r.Pattern }()
		routes.ServeHTTP(w, r)
	})
}

func noteCaller(ctx context.Context, name string, address netip.Addr) {
	seen := observationOf(ctx)
	seen.caller, seen.address = name, address
}

func noteOperation(ctx context.Context, operation *ast.OperationDefinition, cost int) {
	seen := observationOf(ctx)
	seen.Metrics.Operation(string(operation.Operation), cost)
	if admissionOf(ctx).isSocket {
		return
	}
	if seen.operation = operation; seen.Tracer != nil {
		trace.SpanFromContext(ctx).SetAttributes(attribute.String("graphql.operation.type", string(operation.Operation)),
			attribute.String("graphql.operation.name", operation.Name), attribute.Int("graphql.operation.cost", cost))
	}
}

// operationWatch counts GraphQL's errors, which come with status 200, and traces root fields.
type operationWatch struct{}

func (operationWatch) ExtensionName() string                   { return "Observer" }
func (operationWatch) Validate(graphql.ExecutableSchema) error { return nil }

func (operationWatch) InterceptResponse(ctx context.Context, next graphql.ResponseHandler) *graphql.Response {
	answer := next(ctx)
	if answer != nil && len(answer.Errors) > 0 {
		code := fmt.Sprint(answer.Errors[0].Extensions["code"])
		observationOf(ctx).Metrics.OperationFailed(code)
		trace.SpanFromContext(ctx).SetStatus(codes.Error, code)
	}
	return answer
}

func (operationWatch) InterceptRootField(ctx context.Context, next graphql.RootResolver) graphql.Marshaler {
	if tracer := observationOf(ctx).Tracer; tracer != nil {
		field := graphql.GetRootFieldContext(ctx).Field
		var span trace.Span
		ctx, span = tracer.Start(ctx, field.ObjectDefinition.Name+"."+field.Name)
		defer span.End()
	}
	return next(ctx)
}
