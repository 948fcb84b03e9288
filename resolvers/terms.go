package resolvers

import (
	"context"
	"slices"

	"github.com/winegraph/winegraph/graph"
	"github.com/winegraph/winegraph/graph/model"
	"github.com/winegraph/winegraph/kg"
)

// termPointer is any of the types that a kg.Term converts to.
type termPointer interface {
	*kg.Winery | *kg.Region | *kg.Variety | *kg.Taster | *kg.Publication | *kg.Food | *kg.Seller |
		*kg.Descriptor | *kg.Subcategory | *kg.Category
	kg.Node
}

// termResolver has the fields that all terms share.
type termResolver[T termPointer] struct{ *Resolver }

type (
	wineryResolver      struct{ termResolver[*kg.Winery] }
	regionResolver      struct{ termResolver[*kg.Region] }
	varietyResolver     struct{ termResolver[*kg.Variety] }
	descriptorResolver  struct{ termResolver[*kg.Descriptor] }
	subcategoryResolver struct{ termResolver[*kg.Subcategory] }
	categoryResolver    struct{ termResolver[*kg.Category] }
)

func (r *Resolver) Winery() graph.WineryResolver {
	return wineryResolver{termResolver[*kg.Winery]{r}}
}

func (r *Resolver) Region() graph.RegionResolver {
	return regionResolver{termResolver[*kg.Region]{r}}
}

func (r *Resolver) Variety() graph.VarietyResolver {
	return varietyResolver{termResolver[*kg.Variety]{r}}
}

func (r *Resolver) Taster() graph.TasterResolver           { return termResolver[*kg.Taster]{r} }
func (r *Resolver) Publication() graph.PublicationResolver { return termResolver[*kg.Publication]{r} }
func (r *Resolver) Food() graph.FoodResolver               { return termResolver[*kg.Food]{r} }

func (r *Resolver) Descriptor() graph.DescriptorResolver {
	return descriptorResolver{termResolver[*kg.Descriptor]{r}}
}

func (r *Resolver) Subcategory() graph.SubcategoryResolver {
	return subcategoryResolver{termResolver[*kg.Subcategory]{r}}
}

func (r *Resolver) Category() graph.CategoryResolver {
	return categoryResolver{termResolver[*kg.Category]{r}}
}

func (termResolver[T]) Wines(
	ctx context.Context, term T, filter *kg.WineFilter, orderBy *kg.Order, first *int, after *string, last *int, before *string,
) (*model.WineConnection, error) {
	return wineConnection(ctx, viewOf(ctx).Linked(term.NodeID(), kg.KindWine), filter, orderBy, window(first, after, last, before))
}

func (termResolver[T]) Reviews(
	ctx context.Context, term T, filter *kg.ReviewFilter, orderBy *kg.Order, first *int, after *string, last *int, before *string,
) (*model.ReviewConnection, error) {
	return reviewsOf(ctx, term.NodeID(), filter, orderBy, window(first, after, last, before))
}

func term[T termPointer](ctx context.Context, id kg.ID) T { return T(viewOf(ctx).FindTerm(ctx, id)) }

func termsByName[T termPointer](ctx context.Context, ids []kg.ID) []T {
	terms := viewOf(ctx).FindTerms(ctx, ids)
	slices.SortFunc(terms, kg.CompareNames)
	return typed[T](terms)
}

func typed[T termPointer](terms []*kg.Term) []T {
	all := make([]T, len(terms))
	for i, term := range terms {
		all[i] = T(term)
	}
	return all
}

func parent[T termPointer](ctx context.Context, child *kg.Term, kind kg.Kind) (T, error) {
	return term[T](ctx, child.Parent(kind)), nil
}

func parents[T termPointer](ctx context.Context, child *kg.Term, kind kg.Kind) ([]T, error) {
	return termsByName[T](ctx, kg.OfKind(child.ParentIDs, kind)), nil
}

func children[T termPointer](ctx context.Context, parent kg.ID, kind kg.Kind) ([]T, error) {
	return typed[T](viewOf(ctx).Children(parent, kind)), nil
}
