package resolvers

import (
	"context"

	"github.com/winegraph/winegraph/graph/model"
	"github.com/winegraph/winegraph/internal/catalog"
	"github.com/winegraph/winegraph/kg"
)

func (queryResolver) Currency(ctx context.Context) (string, error) {
	return viewOf(ctx).Currency(), nil
}

func (r mutationResolver) UpsertOffers(ctx context.Context, seller string, input []*model.OfferInput, key *string) (_ *model.OffersPayload, err error) {
	drafts := make([]catalog.OfferDraft, len(input))
	for i, offer := range input {
		if drafts[i], err = offer.Draft(); err != nil {
			return nil, err
		}
	}
	return r.upsertOffers(ctx, seller, drafts, key)
}

func (r mutationResolver) WithdrawOffers(ctx context.Context, seller string, skus []string, key *string) (*model.OffersPayload, error) {
	drafts := make([]catalog.OfferDraft, len(skus))
	for i, sku := range skus {
		drafts[i].Patch = kg.OfferPatch{OfferFacts: kg.OfferFacts{SKU: sku, Withdrawn: true}, Fields: []string{"withdrawn"}}
	}
	return r.upsertOffers(ctx, seller, drafts, key)
}

func (r mutationResolver) upsertOffers(ctx context.Context, seller string, drafts []catalog.OfferDraft, key *string) (*model.OffersPayload, error) {
	once, err := idempotency(ctx, key)
	if err != nil {
		return nil, err
	}
	ids, version, err := r.services.Catalog.UpsertOffers(ctx, once, seller, drafts)
	if err != nil {
		return nil, err
	}
	if err := r.reach(ctx, version); err != nil {
		return nil, err
	}
	offers, err := viewOf(ctx).Loaders.Offers.LoadAll(ctx, ids)
	return &model.OffersPayload{Offers: offers}, err
}
