package store

import (
	"context"

	"github.com/winegraph/winegraph/kg/identity"
)

// Apply writes a plan that was made within this transaction. The caller then derives the plan's wines,
// respells its wineries and rewrites its revised reviews.
func (tx *Tx) Apply(ctx context.Context, plan *identity.Plan) error {
	for _, step := range []func() error{
		func() error { return tx.noteHeirs(ctx, plan) },
		func() error { return Save(ctx, tx, plan.Terms.Added, plan.Terms.Updated) },
		func() error { return Save(ctx, tx, plan.Cuvees.Added, plan.Cuvees.Updated) },
		func() error { return Save(ctx, tx, plan.Wines.Added, plan.Wines.Updated) },
		func() error { return tx.returnInteractions(ctx, plan.Wines.Added) },
		func() error { return Save(ctx, tx, plan.Reviews.Added, plan.Reviews.Updated) },
		func() error { return Save(ctx, tx, plan.Offers.Added, plan.Offers.Updated) },
		func() error { return Save(ctx, tx, plan.Listings.Added, plan.Listings.Updated) },
		func() error { return tx.DeleteRows(ctx, plan.Deleted) },
		func() error { return SetFields(ctx, tx, plan.Sourced.Updated, "imports", "rows", "handwritten") },
		func() error { return tx.forgetRetired(ctx, plan.Restored) },
		func() error { return tx.markSourceMentions(ctx, plan.Stated) },
		func() error { return tx.merge(ctx, plan.Merges) },
		func() error { return tx.Prune(ctx, plan.Released) },
	} {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}
