package resolvers

import (
	"context"

	"github.com/winegraph/winegraph/graph/model"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/index"
)

func listTerms[T termPointer](
	ctx context.Context, kind kg.Kind, filter *kg.TermFilter, order *kg.Order, w kg.Window,
) (*model.Connection[T], error) {
	sel, err := viewOf(ctx).Terms(kind, filter)
	if err != nil {
		return nil, err
	}
	return termConnection[T](sel, order, w)
}

func termConnection[T termPointer](sel *index.Selection, order *kg.Order, w kg.Window) (*model.Connection[T], error) {
	return model.Select(sel, order, w, func(ctx context.Context, ids []kg.ID) ([]T, error) {
		return typed[T](viewOf(ctx).FindTerms(ctx, ids)), nil
	})
}

func (queryResolver) Wineries(
	ctx context.Context, filter *kg.TermFilter, orderBy *kg.Order, first *int, after *string, last *int, before *string,
) (*model.WineryConnection, error) {
	return listTerms[*kg.Winery](ctx, kg.KindWinery, filter, orderBy, window(first, after, last, before))
}

func (queryResolver) Regions(
	ctx context.Context, filter *kg.TermFilter, orderBy *kg.Order, first *int, after *string, last *int, before *string,
) (*model.RegionConnection, error) {
	return listTerms[*kg.Region](ctx, kg.KindRegion, filter, orderBy, window(first, after, last, before))
}

func (queryResolver) Varieties(
	ctx context.Context, filter *kg.TermFilter, orderBy *kg.Order, first *int, after *string, last *int, before *string,
) (*model.VarietyConnection, error) {
	return listTerms[*kg.Variety](ctx, kg.KindVariety, filter, orderBy, window(first, after, last, before))
}

func (queryResolver) Tasters(
	ctx context.Context, filter *kg.TermFilter, orderBy *kg.Order, first *int, after *string, last *int, before *string,
) (*model.TasterConnection, error) {
	return listTerms[*kg.Taster](ctx, kg.KindTaster, filter, orderBy, window(first, after, last, before))
}

func (queryResolver) Publications(
	ctx context.Context, filter *kg.TermFilter, orderBy *kg.Order, first *int, after *string, last *int, before *string,
) (*model.PublicationConnection, error) {
	return listTerms[*kg.Publication](ctx, kg.KindPublication, filter, orderBy, window(first, after, last, before))
}

func (queryResolver) Foods(
	ctx context.Context, filter *kg.TermFilter, orderBy *kg.Order, first *int, after *string, last *int, before *string,
) (*model.FoodConnection, error) {
	return listTerms[*kg.Food](ctx, kg.KindFood, filter, orderBy, window(first, after, last, before))
}

func (queryResolver) Descriptors(
	ctx context.Context, filter *kg.TermFilter, orderBy *kg.Order, first *int, after *string, last *int, before *string,
) (*model.DescriptorConnection, error) {
	return listTerms[*kg.Descriptor](ctx, kg.KindDescriptor, filter, orderBy, window(first, after, last, before))
}

func (queryResolver) Subcategories(
	ctx context.Context, filter *kg.TermFilter, orderBy *kg.Order, first *int, after *string, last *int, before *string,
) (*model.SubcategoryConnection, error) {
	return listTerms[*kg.Subcategory](ctx, kg.KindSubcategory, filter, orderBy, window(first, after, last, before))
}

func (queryResolver) Categories(
	ctx context.Context, filter *kg.TermFilter, orderBy *kg.Order, first *int, after *string, last *int, before *string,
) (*model.CategoryConnection, error) {
	return listTerms[*kg.Category](ctx, kg.KindCategory, filter, orderBy, window(first, after, last, before))
}
