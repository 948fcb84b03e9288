package graph

import (
	"context"
	"io"
	"slices"
	"sync/atomic"

	"github.com/99designs/gqlgen/graphql"
	"golang.org/x/sync/errgroup"
)

// maxSideBySide is how many of an object's slow fields run at once. It is the default number of
// Cypher queries at once, so that a request's own aliases do not crowd each other out.
const maxSideBySide = 4

// object stands in for graphql.FieldSet, with the names that generated code uses. It ignores
// @defer, so that every transport sends the whole answer.
type object struct {
	fields   []graphql.CollectedField
	Values   []graphql.Marshaler
	Invalids uint32
	slow     []func(context.Context)
}

type resolveFunc = func(context.Context) graphql.Marshaler

func newObject(fields []graphql.CollectedField) *object {
	return &object{fields: fields, Values: make([]graphql.Marshaler, len(fields))}
}

// ResolveConcurrently keeps a slow field for Dispatch. The field recovers from its own panics.
func (o *object) ResolveConcurrently(_ *graphql.OperationContext, i int, _, nonNull bool, resolve resolveFunc) {
	o.slow = append(o.slow, func(ctx context.Context) {
		value := resolve(ctx)
		o.Values[i] = value
		if value == graphql.RequiredNull || nonNull && value == graphql.Null {
			atomic.AddUint32(&o.Invalids, 1)
		}
	})
}

// ResolveRootConcurrently is ResolveConcurrently for a field of Query.
func (o *object) ResolveRootConcurrently(ctx context.Context, op *graphql.OperationContext, i int, recovers, nonNull bool, resolve resolveFunc) {
	o.ResolveConcurrently(op, i, recovers, nonNull, func(context.Context) graphql.Marshaler {
		return op.RootResolverMiddleware(ctx, resolve)
	})
}

// Dispatch runs the slow fields. One alone needs no goroutine.
func (o *object) Dispatch(ctx context.Context) {
	if len(o.slow) == 1 {
		o.slow[0](ctx)
	} else if len(o.slow) > 1 {
		var running errgroup.Group
		running.SetLimit(maxSideBySide)
		for _, resolve := range o.slow {
			running.Go(func() error { resolve(ctx); return nil })
		}
		_ = running.Wait() // A field's errors are in the response.
	}
}

func (o *object) MarshalGQL(w io.Writer) {
	// The executor writes to a buffer, which cannot fail. An alias is a GraphQL name, and needs no escapes.
	write := func(text string) { _, _ = io.WriteString(w, text) }
	if len(o.fields) == 0 {
		write("{}")
		return
	}
	before := `{"`
	for i := range o.fields {
		alias := o.fields[i].Alias
		// Fragments on an interface and on its type may each have collected the field.
		if slices.ContainsFunc(o.fields[:i], func(earlier graphql.CollectedField) bool { return earlier.Alias == alias }) {
			continue
		}
		write(before)
		write(alias)
		write(`":`)
		o.Values[i].MarshalGQL(w)
		before = `,"`
	}
	write("}")
}
