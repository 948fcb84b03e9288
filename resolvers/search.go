package resolvers

import (
	"cmp"
	"context"

	"github.com/winegraph/winegraph/graph"
	"github.com/winegraph/winegraph/graph/model"
	"github.com/winegraph/winegraph/internal/search"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/index"
)

type searchResultResolver struct{ *Resolver }

func (r *Resolver) SearchResult() graph.SearchResultResolver { return searchResultResolver{r} }

func (r queryResolver) Search(
	ctx context.Context, text string, filter *kg.WineFilter, first, skip int, weight float64,
) (*model.SearchResult, error) {
	if err := cmp.Or(kg.CheckPageSize("first", first), kg.CheckPageSize("skip", skip), kg.CheckPageSize("skip + first", skip+first)); err != nil {
		return nil, err
	}
	view := viewOf(ctx)
	meaning, err := r.Meaning.OfText(ctx, view, text, weight)
	if err != nil {
		return nil, err
	}
	search := func(filter *kg.WineFilter, size int) (index.Found, error) {
		among, err := view.Wines(filter)
		if err != nil {
			return index.Found{}, err
		}
		return among.SearchWith(meaning, text, size)
	}
	found, err := search(filter, skip+first)
	if err != nil {
		return nil, err
	}
	return &model.SearchResult{
		TotalCount: found.Wines.Count(), Partial: found.Partial, Page: found.Hits[min(skip, len(found.Hits)):], Phrases: found.Phrases,
		Facets: &model.Facets{Selection: found.Wines, Filter: filter, Reselect: func(other *kg.WineFilter) (*index.Selection, error) {
			found, err := search(other, 0)
			return found.Wines, err
		}},
	}, nil
}

func (searchResultResolver) Hits(ctx context.Context, result *model.SearchResult) ([]*search.Hit, error) {
	return search.Hits(ctx, viewOf(ctx), result.Page, result.Phrases)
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
