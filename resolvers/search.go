package resolvers

import (
	"context"

	"github.com/winegraph/winegraph/graph"
	"github.com/winegraph/winegraph/graph/model"
	"github.com/winegraph/winegraph/internal/search"
	"github.com/winegraph/winegraph/kg"
)

type searchResultResolver struct{ *Resolver }

func (r *Resolver) SearchResult() graph.SearchResultResolver { return searchResultResolver{r} }

func (r queryResolver) Search(
	ctx context.Context, text string, filter *kg.WineFilter, first, skip int, weight float64,
) (*model.SearchResult, error) {
	result, err := r.services.Search.Search(ctx, viewOf(ctx), text, search.Request{Filter: filter, First: first, Skip: skip, Meaning: weight})
	if err != nil {
		return nil, err
	}
	return &model.SearchResult{
		TotalCount: result.Wines.Count(), Partial: result.Partial, Result: result,
		Facets: &model.Facets{Selection: result.Wines, Filter: filter, Reselect: result.Refilter},
	}, nil
}

func (searchResultResolver) Hits(ctx context.Context, result *model.SearchResult) ([]*search.Hit, error) {
	return result.Result.Quote(ctx, viewOf(ctx))
}

func (searchResultResolver) Wines(
	ctx context.Context, result *model.SearchResult, orderBy *kg.Order, first *int, after *string, last *int, before *string,
) (*model.WineConnection, error) {
	return facetedConnection(ctx, result.Facets, orderBy, window(first, after, last, before))
}

func (queryResolver) Suggest(
	ctx context.Context, prefix string, kinds []kg.Kind, filter *kg.WineFilter, first int,
) ([]*search.Suggestion, error) {
	return search.Suggest(ctx, viewOf(ctx), prefix, kinds, filter, first)
}

func (r mutationResolver) EmbedReviews(ctx context.Context) (*kg.Job, error) {
	return r.services.Search.Meaning.Submit(ctx)
}
