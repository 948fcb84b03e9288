package resolvers

import (
	"context"

	"github.com/winegraph/winegraph/graph/model"
	"github.com/winegraph/winegraph/kg"
)

func (wineryResolver) Country(ctx context.Context, winery *kg.Winery) (*kg.Region, error) {
	return parent[*kg.Region](ctx, (*kg.Term)(winery), kg.KindRegion)
}

func (wineryResolver) DiffersFrom(ctx context.Context, winery *kg.Winery) ([]*kg.Winery, error) {
	return termsByName[*kg.Winery](ctx, winery.DiffersFromIDs), nil
}

func (regionResolver) Parent(ctx context.Context, region *kg.Region) (*kg.Region, error) {
	return parent[*kg.Region](ctx, (*kg.Term)(region), kg.KindRegion)
}

func (regionResolver) Within(ctx context.Context, region *kg.Region) ([]*kg.Region, error) {
	return parents[*kg.Region](ctx, (*kg.Term)(region), kg.KindRegion)
}

func (regionResolver) KnownFor(ctx context.Context, region *kg.Region) ([]*kg.Variety, error) {
	return termsByName[*kg.Variety](ctx, region.GrapeIDs), nil
}

func (regionResolver) Styles(_ context.Context, region *kg.Region) ([]kg.Style, error) {
	return kg.Strings[kg.Style](region.Styles), nil
}

func (regionResolver) Path(ctx context.Context, region *kg.Region) ([]*kg.Region, error) {
	return typed[*kg.Region](viewOf(ctx).Lookup(ctx).Path(region.ID)), nil
}

func (regionResolver) Children(ctx context.Context, region *kg.Region) ([]*kg.Region, error) {
	return children[*kg.Region](ctx, region.ID, kg.KindRegion)
}

func (regionResolver) Wineries(
	ctx context.Context, region *kg.Region, filter *kg.TermFilter, orderBy *kg.Order, first *int, after *string, last *int, before *string,
) (*model.WineryConnection, error) {
	sel, err := viewOf(ctx).Terms(kg.KindWinery, &kg.TermFilter{Within: new(string(region.ID))})
	if err == nil {
		sel, err = sel.FilterTerms(filter)
	}
	if err != nil {
		return nil, err
	}
	return termConnection[*kg.Winery](sel, orderBy, window(first, after, last, before))
}

func (varietyResolver) BlendOf(ctx context.Context, variety *kg.Variety) ([]*kg.Variety, error) {
	return termsByName[*kg.Variety](ctx, variety.GrapeIDs), nil
}

func (varietyResolver) CloneOf(ctx context.Context, variety *kg.Variety) (*kg.Variety, error) {
	return parent[*kg.Variety](ctx, (*kg.Term)(variety), kg.KindVariety)
}

func (varietyResolver) Clones(ctx context.Context, variety *kg.Variety) ([]*kg.Variety, error) {
	return children[*kg.Variety](ctx, variety.ID, kg.KindVariety)
}

func (categoryResolver) Subcategories(ctx context.Context, category *kg.Category) ([]*kg.Subcategory, error) {
	return children[*kg.Subcategory](ctx, category.ID, kg.KindSubcategory)
}

func (subcategoryResolver) Category(ctx context.Context, subcategory *kg.Subcategory) (*kg.Category, error) {
	return parent[*kg.Category](ctx, (*kg.Term)(subcategory), kg.KindCategory)
}

func (subcategoryResolver) Descriptors(ctx context.Context, subcategory *kg.Subcategory) ([]*kg.Descriptor, error) {
	return children[*kg.Descriptor](ctx, subcategory.ID, kg.KindDescriptor)
}

func (descriptorResolver) Subcategory(ctx context.Context, descriptor *kg.Descriptor) (*kg.Subcategory, error) {
	return parent[*kg.Subcategory](ctx, (*kg.Term)(descriptor), kg.KindSubcategory)
}

func (descriptorResolver) Category(ctx context.Context, descriptor *kg.Descriptor) (*kg.Category, error) {
	subcategory := viewOf(ctx).FindTerm(ctx, (*kg.Term)(descriptor).Parent(kg.KindSubcategory))
	if subcategory == nil {
		return nil, nil
	}
	return parent[*kg.Category](ctx, subcategory, kg.KindCategory)
}

func (descriptorResolver) Subcategories(ctx context.Context, descriptor *kg.Descriptor) ([]*kg.Subcategory, error) {
	return parents[*kg.Subcategory](ctx, (*kg.Term)(descriptor), kg.KindSubcategory)
}

func (descriptorResolver) KindOf(ctx context.Context, descriptor *kg.Descriptor) ([]*kg.Descriptor, error) {
	return parents[*kg.Descriptor](ctx, (*kg.Term)(descriptor), kg.KindDescriptor)
}

func (descriptorResolver) Kinds(ctx context.Context, descriptor *kg.Descriptor) ([]*kg.Descriptor, error) {
	return children[*kg.Descriptor](ctx, descriptor.ID, kg.KindDescriptor)
}

func (descriptorResolver) LackedBy(
	ctx context.Context, descriptor *kg.Descriptor, filter *kg.ReviewFilter, orderBy *kg.Order, first *int, after *string, last *int, before *string,
) (*model.ReviewConnection, error) {
	denying, err := viewOf(ctx).Reviews(&kg.ReviewFilter{Lacks: []string{string(descriptor.ID)}})
	if err != nil {
		return nil, err
	}
	return reviewConnection(ctx, denying, filter, orderBy, window(first, after, last, before))
}
