package resolvers

import (
	"context"
	"slices"

	"github.com/winegraph/winegraph/graph"
	"github.com/winegraph/winegraph/graph/model"
	"github.com/winegraph/winegraph/internal/analysis"
	"github.com/winegraph/winegraph/internal/catalog"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/index"
)

type reviewResolver struct{ *Resolver }

func (r *Resolver) Review() graph.ReviewResolver { return reviewResolver{r} }

func (queryResolver) Reviews(
	ctx context.Context, filter *kg.ReviewFilter, orderBy *kg.Order, first *int, after *string, last *int, before *string,
) (*model.ReviewConnection, error) {
	return reviewConnection(ctx, viewOf(ctx).AllReviews(), filter, orderBy, window(first, after, last, before))
}

func reviewsOf(ctx context.Context, node kg.ID, filter *kg.ReviewFilter, order *kg.Order, w kg.Window) (*model.ReviewConnection, error) {
	return reviewConnection(ctx, viewOf(ctx).Linked(node, kg.KindReview), filter, order, w)
}

func reviewConnection(
	ctx context.Context, among *index.Selection, filter *kg.ReviewFilter, order *kg.Order, w kg.Window,
) (*model.ReviewConnection, error) {
	sel, err := among.FilterReviews(filter)
	if err != nil {
		return nil, err
	}
	connection, err := model.Select(sel, order, w, viewOf(ctx).Loaders.Reviews.LoadAll)
	return &model.ReviewConnection{Connection: connection, Selection: sel}, err
}

func (reviewResolver) Wine(ctx context.Context, review *kg.Review) (*kg.Wine, error) {
	return viewOf(ctx).Loaders.Wines.Load(ctx, review.WineID)
}

func (reviewResolver) Taster(ctx context.Context, review *kg.Review) (*kg.Taster, error) {
	return term[*kg.Taster](ctx, review.TasterID), nil
}

func (reviewResolver) Publication(ctx context.Context, review *kg.Review) (*kg.Publication, error) {
	return term[*kg.Publication](ctx, review.PublicationID), nil
}

func (reviewResolver) Descriptors(ctx context.Context, review *kg.Review) ([]*kg.Descriptor, error) {
	return termsByName[*kg.Descriptor](ctx, review.MentionIDs), nil
}

func (reviewResolver) Lacks(ctx context.Context, review *kg.Review) ([]*kg.Descriptor, error) {
	return termsByName[*kg.Descriptor](ctx, review.LackIDs), nil
}

func (reviewResolver) Foods(ctx context.Context, review *kg.Review) ([]*kg.Food, error) {
	return termsByName[*kg.Food](ctx, review.FoodIDs), nil
}

func (r reviewResolver) Mentions(ctx context.Context, review *kg.Review) ([]*analysis.Mention, error) {
	mentions, err := r.services.Analysis.Mentions(ctx, viewOf(ctx), review.Text)
	return slices.DeleteFunc(mentions, func(m *analysis.Mention) bool { return slices.Contains(review.RemovedDescriptorIDs, m.Descriptor.ID) }), err
}

func (r reviewResolver) Imports(ctx context.Context, review *kg.Review) ([]*kg.Import, error) {
	return catalog.Documents[*kg.Import](ctx, r.services.Catalog, review.ImportIDs)
}
