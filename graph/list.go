// Package graph is the GraphQL executor, generated from the files in schema/.
package graph

import (
	"context"
	"sync"

	"github.com/99designs/gqlgen/graphql"

	"github.com/winegraph/winegraph/loaders"
)

// marshalList resolves a list's items in order until one has had to wait. The rest then run side
// by side, as gqlgen would run them all, so that their loads share batches.
func marshalList(ctx context.Context, length int, _ int64, _ bool, item func(context.Context, int) graphql.Marshaler) graphql.Array {
	items := make(graphql.Array, length)
	places := make([]struct {
		graphql.FieldContext
		index int
	}, length)
	meter := meterFor(ctx, length)
	resolve := func(i int) {
		if !meter.allows(ctx) {
			items[i] = graphql.Null
			return
		}
		place := &places[i]
		place.index, place.Index = i, &place.index
		items[i] = item(graphql.WithFieldContext(ctx, &place.FieldContext), i)
	}
	waits := loaders.Waits(ctx)
	next := 0
	for before := waits.Load(); next < length && waits.Load() == before; next++ {
		resolve(next)
	}
	if next == length {
		return items
	}
	var running sync.WaitGroup
	for i := next; i < length; i++ {
		running.Go(func() {
			defer func() {
				if failure := recover(); failure != nil {
					graphql.AddError(ctx, graphql.Recover(ctx, failure))
					items[i] = graphql.Null
				}
			}()
			resolve(i)
		})
	}
	running.Wait()
	return items
}
