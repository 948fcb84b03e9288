package resolvers

import (
	"cmp"
	"context"

	"github.com/winegraph/winegraph/graph"
	"github.com/winegraph/winegraph/graph/model"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/index"
)

type wineResolver struct{ *Resolver }

func (r *Resolver) Wine() graph.WineResolver { return wineResolver{r} }

func (queryResolver) Wines(
	ctx context.Context, filter *kg.WineFilter, orderBy *kg.Order, first *int, after *string, last *int, before *string,
) (*model.WineConnection, error) {
	return wineConnection(ctx, viewOf(ctx).AllWines(), filter, orderBy, window(first, after, last, before))
}

func wineConnection(
	ctx context.Context, among *index.Selection, filter *kg.WineFilter, order *kg.Order, w kg.Window,
) (*model.WineConnection, error) {
	sel, err := among.FilterWines(filter)
	if err != nil {
		return nil, err
	}
	return facetedConnection(ctx, &model.Facets{Selection: sel, Filter: filter, Reselect: among.FilterWines}, order, w)
}

func facetedConnection(ctx context.Context, facets *model.Facets, order *kg.Order, w kg.Window) (*model.WineConnection, error) {
	connection, err := model.Select(facets.Selection, order, w, viewOf(ctx).Loaders.Wines.LoadAll)
	return &model.WineConnection{Connection: connection, Facets: facets}, err
}

func (wineResolver) Winery(ctx context.Context, wine *kg.Wine) (*kg.Winery, error) {
	return term[*kg.Winery](ctx, wine.WineryID), nil
}

func (wineResolver) Varieties(ctx context.Context, wine *kg.Wine) ([]*kg.Variety, error) {
	return termsByName[*kg.Variety](ctx, wine.VarietyIDs), nil
}

func (wineResolver) Region(ctx context.Context, wine *kg.Wine) (*kg.Region, error) {
	return term[*kg.Region](ctx, wine.RegionID), nil
}

func (wineResolver) Country(ctx context.Context, wine *kg.Wine) (*kg.Region, error) {
	if path := viewOf(ctx).Lookup(ctx).Path(wine.RegionID); len(path) > 0 && path[0].Level == kg.Country {
		return (*kg.Region)(path[0]), nil
	}
	return nil, nil
}

func (r wineResolver) Origins(ctx context.Context, wine *kg.Wine) ([]*kg.FieldOrigin, error) {
	country, err := r.Country(ctx, wine)
	return pointers(wine.FieldOrigins(country != nil)), err
}

func (wineResolver) Descriptors(ctx context.Context, wine *kg.Wine) ([]*kg.Descriptor, error) {
	return typed[*kg.Descriptor](viewOf(ctx).Mentioned(wine.ID)), nil
}

func (wineResolver) Reviews(
	ctx context.Context, wine *kg.Wine, filter *kg.ReviewFilter, orderBy *kg.Order, first *int, after *string, last *int, before *string,
) (*model.ReviewConnection, error) {
	return reviewsOf(ctx, wine.ID, filter, orderBy, window(first, after, last, before))
}

func (wineResolver) DiffersFrom(ctx context.Context, wine *kg.Wine) ([]*kg.Wine, error) {
	return viewOf(ctx).Loaders.Wines.LoadAll(ctx, wine.DiffersFromIDs)
}

func (wineResolver) Cuvee(ctx context.Context, wine *kg.Wine) (*kg.Cuvee, error) {
	node, err := viewOf(ctx).Loaders.Of(kg.KindCuvee).Load(ctx, wine.CuveeID)
	cuvee, _ := node.(*kg.Cuvee)
	return cuvee, err
}

type cuveeResolver struct{ *Resolver }

func (r *Resolver) Cuvee() graph.CuveeResolver { return cuveeResolver{r} }

func (cuveeResolver) Wines(
	ctx context.Context, cuvee *kg.Cuvee, filter *kg.WineFilter, orderBy *kg.Order, first *int, after *string, last *int, before *string,
) (*model.WineConnection, error) {
	order := cmp.Or(orderBy, &kg.Order{Field: kg.ByVintage, Direction: kg.Descending})
	return wineConnection(ctx, viewOf(ctx).Linked(cuvee.ID, kg.KindWine), filter, order, window(first, after, last, before))
}

func (wineResolver) OtherVintages(ctx context.Context, wine *kg.Wine, first int) ([]*kg.Wine, error) {
	view := viewOf(ctx)
	page, err := view.OtherVintages(wine.ID).Page(&kg.Order{Field: kg.ByVintage, Direction: kg.Descending}, kg.Window{First: &first})
	if err != nil {
		return nil, err
	}
	return view.Loaders.Wines.LoadAll(ctx, page.IDs)
}
