package graph

import (
	"context"
	"testing"

	"github.com/99designs/gqlgen/graphql"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"github.com/winegraph/winegraph/loaders"
)

func TestAListStopsAtTheLimitAndWhenItsClientHasGone(t *testing.T) {
	const limit = 1000
	// nest lists 100 lists of 100, and counts the items that it resolves.
	nest := func(ctx context.Context, visit func()) (resolved int, faults gqlerror.List) {
		ctx = graphql.WithResponseContext(loaders.CountWaits(ctx), graphql.DefaultErrorPresenter, graphql.DefaultRecover)
		marshalList(ctx, 100, 0, false, func(ctx context.Context, _ int) graphql.Marshaler {
			return marshalList(ctx, 100, 0, false, func(context.Context, int) graphql.Marshaler {
				resolved++
				visit()
				return graphql.True
			})
		})
		return resolved, graphql.GetErrors(ctx)
	}

	resolved, faults := nest(Metered(t.Context(), limit), func() {})
	assert.LessOrEqual(t, resolved, limit)
	require.Len(t, faults, 1)
	assert.Contains(t, faults[0].Message, "limit of 1000 items")

	ctx, leave := context.WithCancel(t.Context())
	resolved, faults = nest(Metered(ctx, 100*limit), leave)
	assert.Equal(t, 1, resolved)
	assert.Len(t, faults, 1)

	resolved, faults = nest(Metered(t.Context(), 100*limit), func() {})
	assert.Equal(t, 100*100, resolved)
	assert.Empty(t, faults)
}
