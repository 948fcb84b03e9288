package resolvers

import (
	"cmp"
	"context"

	"github.com/winegraph/winegraph/graph/model"
	"github.com/winegraph/winegraph/internal/access"
	"github.com/winegraph/winegraph/internal/catalog"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/identity"
	"github.com/winegraph/winegraph/kg/store"
)

func (r mutationResolver) AddReview(ctx context.Context, input model.AddReviewInput, key *string) (*model.AddReviewPayload, error) {
	if err := cmp.Or(access.Require(ctx, access.Write), input.Check()); err != nil {
		return nil, err
	}
	var draft catalog.Draft
	input.ApplyTo(&draft)
	outcome, err := writeOnce(ctx, r.Resolver, key, func(tx *store.Tx) (identity.Outcome, error) { return r.Writer.Add(ctx, tx, draft) })
	if err != nil {
		return nil, err
	}
	if outcome.Status == identity.Added {
		if err := r.StartOwnGraph(); err != nil {
			return nil, err
		}
	}
	review, err := viewOf(ctx).Loaders.Reviews.Load(ctx, outcome.ReviewID)
	return &model.AddReviewPayload{Review: review, Added: outcome.Status == identity.Added}, err
}

func (r mutationResolver) UpdateReview(ctx context.Context, input model.UpdateReviewInput, key *string) (*model.UpdateReviewPayload, error) {
	if err := cmp.Or(access.Require(ctx, access.Write), input.Check()); err != nil {
		return nil, err
	}
	id, err := writeOnce(ctx, r.Resolver, key, func(tx *store.Tx) (kg.ID, error) {
		return input.ID, r.Writer.Update(ctx, tx, input.ID, input.ApplyTo)
	})
	if err != nil {
		return nil, err
	}
	review, err := viewOf(ctx).Loaders.Reviews.Load(ctx, id)
	return &model.UpdateReviewPayload{Review: review}, err
}

func (r mutationResolver) DeleteReview(ctx context.Context, id kg.ID, key *string) (*model.DeleteReviewPayload, error) {
	if err := access.Require(ctx, access.Write); err != nil {
		return nil, err
	}
	return writeOnce(ctx, r.Resolver, key, func(tx *store.Tx) (*model.DeleteReviewPayload, error) {
		return &model.DeleteReviewPayload{ID: id}, r.Writer.Delete(ctx, tx, id)
	})
}
