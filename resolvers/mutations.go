package resolvers

import (
	"cmp"
	"context"

	"github.com/winegraph/winegraph/graph/model"
	"github.com/winegraph/winegraph/internal/catalog"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/identity"
)

func (r mutationResolver) AddReview(ctx context.Context, input model.AddReviewInput, key *string) (*model.AddReviewPayload, error) {
	once, err := idempotency(ctx, key)
	if err := cmp.Or(input.Check(), err); err != nil {
		return nil, err
	}
	var draft catalog.Draft
	input.ApplyTo(&draft)
	outcome, version, err := r.services.Catalog.Add(ctx, once, draft)
	if err != nil {
		return nil, err
	}
	review, err := r.reviewAt(ctx, version, outcome.ReviewID)
	return &model.AddReviewPayload{Review: review, Added: outcome.Status == identity.Added}, err
}

func (r mutationResolver) UpdateReview(ctx context.Context, input model.UpdateReviewInput, key *string) (*model.UpdateReviewPayload, error) {
	once, err := idempotency(ctx, key)
	if err := cmp.Or(input.Check(), err); err != nil {
		return nil, err
	}
	version, err := r.services.Catalog.Update(ctx, once, input.ID, input.ApplyTo)
	if err != nil {
		return nil, err
	}
	review, err := r.reviewAt(ctx, version, input.ID)
	return &model.UpdateReviewPayload{Review: review}, err
}

func (r mutationResolver) DeleteReview(ctx context.Context, id kg.ID, key *string) (*model.DeleteReviewPayload, error) {
	once, err := idempotency(ctx, key)
	if err != nil {
		return nil, err
	}
	version, err := r.services.Catalog.Delete(ctx, once, id)
	if err != nil {
		return nil, err
	}
	return &model.DeleteReviewPayload{ID: id}, r.reach(ctx, version)
}

func (r *Resolver) reviewAt(ctx context.Context, version int64, id kg.ID) (*kg.Review, error) {
	if err := r.reach(ctx, version); err != nil {
		return nil, err
	}
	return viewOf(ctx).Loaders.Reviews.Load(ctx, id)
}
