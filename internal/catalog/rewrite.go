package catalog

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/identity"
	"github.com/winegraph/winegraph/kg/ingest"
	"github.com/winegraph/winegraph/kg/store"
)

// apply writes a plan for reviews, and then rewrites those that it revised.
func (s *Service) apply(ctx context.Context, tx *store.Tx, plan *identity.Plan) error {
	if err := s.Facts.Apply(ctx, tx, plan); err != nil || len(plan.Revised) == 0 {
		return err
	}
	before, err := tx.Reviews(ctx, slices.Collect(maps.Keys(plan.Revised)))
	if err != nil {
		return err
	}
	slices.SortFunc(before, func(a, b *kg.Review) int { return cmp.Compare(a.ID, b.ID) })
	records := make([]kg.Record, len(before))
	for i, review := range before {
		if records[i], err = ingest.Clean(plan.Revised[review.ID]); err != nil {
			return fmt.Errorf("revise %s: %w", review.ID, err)
		}
	}
	batch, err := s.prepare(ctx, tx.Head.Epoch, records)
	if err != nil {
		return err
	}
	for i := range before {
		batch.entries[i].Replace(before[i])
	}
	return s.rewrite(ctx, tx, batch.entries, func(planner *identity.Planner, entry *identity.Entry) error {
		planner.Rewrite(entry)
		return nil
	})
}

// rewrite puts entries in the place of their reviews, with their tags and predictions.
func (s *Service) rewrite(ctx context.Context, tx *store.Tx, entries []identity.Entry, plan func(*identity.Planner, *identity.Entry) error) error {
	planner, err := s.planner(ctx, tx.Reader, tx.Head.Epoch, "", entries)
	if err != nil {
		return err
	}
	before, predictions := make([]*kg.Review, len(entries)), map[kg.ID][]kg.Prediction{}
	for i := range entries {
		entry := &entries[i]
		before[i], predictions[entry.Review.ID] = entry.Review, entry.Predictions
		if err := plan(planner, entry); err != nil {
			return err
		}
	}
	if err := tx.Apply(ctx, &planner.Plan); err != nil {
		return err
	}
	if err := tx.ReplacePredictions(ctx, nil, predictions); err != nil {
		return err
	}
	return s.release(ctx, tx, before, append(planner.Derive, kg.IDsOf(planner.Wines.Added)...)...)
}
