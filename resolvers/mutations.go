package resolvers

import (
	"cmp"
	"context"

	"github.com/winegraph/winegraph/graph/model"
	"github.com/winegraph/winegraph/internal/access"
	"github.com/winegraph/winegraph/internal/reviews"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/identity"
	"github.com/winegraph/winegraph/kg/store"
)

func (r mutationResolver) AddReview(ctx context.Context, input model.AddReviewInput) (*model.AddReviewPayload, error) {
	if err := cmp.Or(access.Require(ctx, access.Write), input.Check()); err != nil {
		return nil, err
	}
	var (
		draft   reviews.Draft
		outcome identity.Outcome
	)
	input.ApplyTo(&draft)
	err := r.write(ctx, func(tx *store.Tx) (err error) {
		outcome, err = r.Writer.Add(ctx, tx, draft)
		return err
	})
	if err != nil {
		return nil, err
	}
	review, err := viewOf(ctx).Loaders.Reviews.Load(ctx, outcome.ReviewID)
	return &model.AddReviewPayload{Review: review, Added: outcome.Status == identity.Added}, err
}

func (r mutationResolver) UpdateReview(ctx context.Context, input model.UpdateReviewInput) (*model.UpdateReviewPayload, error) {
	if err := cmp.Or(access.Require(ctx, access.Write), input.Check()); err != nil {
		return nil, err
	}
	if err := r.write(ctx, func(tx *store.Tx) error { return r.Writer.Update(ctx, tx, input.ID, input.ApplyTo) }); err != nil {
		return nil, err
	}
	review, err := viewOf(ctx).Loaders.Reviews.Load(ctx, input.ID)
	return &model.UpdateReviewPayload{Review: review}, err
}

func (r mutationResolver) DeleteReview(ctx context.Context, id kg.ID) (*model.DeleteReviewPayload, error) {
	if err := access.Require(ctx, access.Write); err != nil {
		return nil, err
	}
	if err := r.write(ctx, func(tx *store.Tx) error { return r.Writer.Delete(ctx, tx, id) }); err != nil {
		return nil, err
	}
	return &model.DeleteReviewPayload{ID: id}, nil
}
