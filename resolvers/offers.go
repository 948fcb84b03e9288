package resolvers

import (
	"context"

	"github.com/winegraph/winegraph/graph"
	"github.com/winegraph/winegraph/graph/model"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/index"
)

type (
	offerResolver  struct{ *Resolver }
	sellerResolver struct{ termResolver[*kg.Seller] }
)

func (r *Resolver) Offer() graph.OfferResolver { return offerResolver{r} }

func (r *Resolver) Seller() graph.SellerResolver {
	return sellerResolver{termResolver[*kg.Seller]{r}}
}

func (queryResolver) Offers(
	ctx context.Context, filter *kg.OfferFilter, orderBy *kg.Order, first *int, after *string, last *int, before *string,
) (*model.OfferConnection, error) {
	return offerConnection(ctx, viewOf(ctx).All(kg.KindOffer), filter, orderBy, window(first, after, last, before))
}

func (wineResolver) Offers(
	ctx context.Context, wine *kg.Wine, filter *kg.OfferFilter, orderBy *kg.Order, first *int, after *string, last *int, before *string,
) (*model.OfferConnection, error) {
	return offerConnection(ctx, viewOf(ctx).Linked(wine.ID, kg.KindOffer), filter, orderBy, window(first, after, last, before))
}

func (sellerResolver) Offers(
	ctx context.Context, seller *kg.Seller, filter *kg.OfferFilter, orderBy *kg.Order, first *int, after *string, last *int, before *string,
) (*model.OfferConnection, error) {
	return offerConnection(ctx, viewOf(ctx).Linked(seller.ID, kg.KindOffer), filter, orderBy, window(first, after, last, before))
}

func offerConnection(
	ctx context.Context, among *index.Selection, filter *kg.OfferFilter, order *kg.Order, w kg.Window,
) (*model.OfferConnection, error) {
	sel, err := among.FilterOffers(filter)
	if err != nil {
		return nil, err
	}
	return model.Select(sel, order, w, viewOf(ctx).Loaders.Offers.LoadAll)
}

func (queryResolver) Sellers(
	ctx context.Context, filter *kg.TermFilter, orderBy *kg.Order, first *int, after *string, last *int, before *string,
) (*model.SellerConnection, error) {
	return listTerms[*kg.Seller](ctx, kg.KindSeller, filter, orderBy, window(first, after, last, before))
}

func (offerResolver) Seller(ctx context.Context, offer *kg.Offer) (*kg.Seller, error) {
	return term[*kg.Seller](ctx, offer.SellerID), nil
}

func (offerResolver) Wine(ctx context.Context, offer *kg.Offer) (*kg.Wine, error) {
	return viewOf(ctx).Loaders.Wines.Load(ctx, offer.WineID)
}

func (offerResolver) Descriptors(ctx context.Context, offer *kg.Offer) ([]*kg.Descriptor, error) {
	return termsByName[*kg.Descriptor](ctx, offer.MentionIDs), nil
}
