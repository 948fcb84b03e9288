package resolvers

import (
	"cmp"
	"context"

	"github.com/winegraph/winegraph/graph"
	"github.com/winegraph/winegraph/internal/search"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/index"
)

type matchResolver struct{ *Resolver }

func (r *Resolver) Match() graph.MatchResolver { return matchResolver{r} }

func (r wineResolver) Similar(ctx context.Context, wine *kg.Wine, filter *kg.WineFilter, first int, weight float64, options *index.Options) ([]*search.Match, error) {
	return r.services.Search.Similar(ctx, viewOf(ctx), wine.ID, search.Request{Filter: filter, First: first, Meaning: weight}, optionsOf(options))
}

func (queryResolver) Recommend(ctx context.Context, liked, disliked []kg.ID, filter *kg.WineFilter, first int, options *index.Options) ([]*search.Match, error) {
	return search.Recommend(ctx, viewOf(ctx), liked, disliked, filter, first, optionsOf(options))
}

func optionsOf(given *index.Options) index.Options { return *cmp.Or(given, &index.Options{}) }

func (matchResolver) Shared(_ context.Context, match *search.Match) ([]*kg.Descriptor, error) {
	return typed[*kg.Descriptor](match.Shared), nil
}

func (matchResolver) Like(ctx context.Context, match *search.Match) (*kg.Wine, error) {
	return viewOf(ctx).Loaders.Wines.Load(ctx, match.LikeID)
}

func (matchResolver) Reason(ctx context.Context, match *search.Match) (string, error) {
	return match.Explain(ctx, viewOf(ctx))
}
