package resolvers

import (
	"cmp"
	"context"

	"github.com/winegraph/winegraph/graph"
	"github.com/winegraph/winegraph/graph/model"
	"github.com/winegraph/winegraph/internal/search"
	"github.com/winegraph/winegraph/internal/search/customers"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/index"
)

type matchResolver struct{ *Resolver }

func (r *Resolver) Match() graph.MatchResolver { return matchResolver{r} }

func (r wineResolver) Similar(ctx context.Context, wine *kg.Wine, filter *kg.WineFilter, first int, weight float64, options *index.Options) ([]*model.Match, error) {
	return matchesOf(r.services.Search.Similar(ctx, viewOf(ctx), wine.ID, search.Request{Filter: filter, First: first, Meaning: weight}, optionsOf(options)))
}

func (r queryResolver) Recommend(
	ctx context.Context, liked, disliked []kg.ID, customer *string, filter *kg.WineFilter, first int, options *index.Options,
) ([]*model.Match, error) {
	if customer != nil {
		return r.recommendFor(ctx, customers.Request{
			Customer: *customer, Liked: liked, Disliked: disliked, Filter: filter, First: first, Options: optionsOf(options),
		})
	}
	return matchesOf(search.Recommend(ctx, viewOf(ctx), liked, disliked, filter, first, optionsOf(options)))
}

func matchesOf(found []*search.Match, err error) ([]*model.Match, error) {
	matches := make([]*model.Match, len(found))
	for i, match := range found {
		matches[i] = &model.Match{Match: match, Explain: match.Explain}
	}
	return matches, err
}

func optionsOf(given *index.Options) index.Options { return *cmp.Or(given, &index.Options{}) }

func (matchResolver) Shared(_ context.Context, match *model.Match) ([]*kg.Descriptor, error) {
	return typed[*kg.Descriptor](match.Shared), nil
}

func (matchResolver) Like(ctx context.Context, match *model.Match) (*kg.Wine, error) {
	if match.LikeID == "" {
		return nil, nil
	}
	return viewOf(ctx).Loaders.Wines.Load(ctx, match.LikeID)
}

func (matchResolver) Reason(ctx context.Context, match *model.Match) (string, error) {
	return match.Explain(ctx, viewOf(ctx))
}
