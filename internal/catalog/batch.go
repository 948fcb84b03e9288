package catalog

import (
	"context"
	"slices"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/identity"
	"github.com/winegraph/winegraph/kg/store"
)

// write writes a chunk in one transaction, together with the account so far.
func (r *importRun) write(ctx context.Context, c chunk) (err error) {
	var changes []kg.RowChange
	if r.file.DryRun {
		changes, err = r.try(ctx, c)
	} else {
		before := r.account
		if _, err = r.Store.Write(ctx, func(tx *store.Tx) (err error) {
			r.account = before
			changes, err = r.writeIn(ctx, tx, c)
			return err
		}); err != nil {
			r.account = before
		}
	}
	if err != nil {
		return err
	}
	tell(r.file.Rejected, c.rejections)
	tell(r.file.Changed, changes)
	if r.file.Progress != nil {
		r.file.Progress(c.fraction, r.account.Rows)
	}
	return nil
}

func tell[T any](listener func(T), all []T) {
	for i := 0; listener != nil && i < len(all); i++ {
		listener(all[i])
	}
}

func (r *importRun) writeIn(ctx context.Context, tx *store.Tx, c chunk) (changes []kg.RowChange, err error) {
	if c.epoch != tx.Head.Epoch {
		if c.prepared, err = r.prepare(ctx, tx.Head.Epoch, c.records); err != nil {
			return nil, err
		}
	}
	plan, err := r.plan(ctx, tx.Reader, c)
	if err != nil {
		return nil, err
	}
	if err := r.apply(ctx, tx, plan); err != nil {
		return nil, err
	}
	r.keepPricedRows(c, plan.Outcomes)
	changes = r.count(c, plan)
	return changes, r.record(ctx, tx)
}

func (r *importRun) try(ctx context.Context, c chunk) ([]kg.RowChange, error) {
	plan, err := r.plan(ctx, r.Store.Reader, c)
	if err != nil {
		return nil, err
	}
	for i, outcome := range plan.Outcomes {
		if outcome.Status == identity.Added && r.wouldAdd[outcome.ReviewID] {
			plan.Outcomes[i].Status = identity.Repeat
		}
	}
	plan.Wines.Added = slices.DeleteFunc(plan.Wines.Added, func(w *kg.Wine) bool { return r.wouldAdd[w.ID] })
	for _, id := range append(kg.IDsOf(plan.Reviews.Added), kg.IDsOf(plan.Wines.Added)...) {
		r.wouldAdd[id] = true
	}
	return r.count(c, plan), nil
}

func (r *importRun) plan(ctx context.Context, graph store.Reader, c chunk) (*identity.Plan, error) {
	planner, err := r.planner(ctx, graph, c.epoch, r.account.ID, c.entries)
	if err != nil {
		return nil, err
	}
	planner.RestoresDeleted = r.file.RestoresDeleted
	for i := range c.entries {
		planner.Add(&c.entries[i])
	}
	return &planner.Plan, nil
}

// listedFills keeps a new column from burying the corrections.
const listedFills = 20

// count adds a chunk to the account, and lists what it changed in the reviews that were there.
func (r *importRun) count(c chunk, plan *identity.Plan) (changes []kg.RowChange) {
	a := &r.account
	for i, outcome := range plan.Outcomes {
		switch {
		case outcome.Status == identity.Added:
			a.Added++
		case outcome.Status == identity.Retired:
			a.Retired++
		case outcome.Status == identity.Repeat && !r.rerun:
			a.Repeated++
		default:
			a.Present, a.Updated = a.Present+1, a.Updated+min(len(outcome.Changes), 1)
			for _, difference := range outcome.Changes {
				if difference.From == "" {
					if a.Filled++; a.Filled > listedFills {
						continue
					}
				}
				changes = append(changes, kg.RowChange{
					Source: c.positions[i].Source, Line: c.positions[i].Line, ReviewID: outcome.ReviewID, Title: c.records[i].Title, Difference: difference,
				})
			}
		}
	}
	a.Rows += len(plan.Outcomes) + len(c.rejections)
	a.Rejected, a.Warned, a.WinesAdded = a.Rejected+len(c.rejections), a.Warned+c.warned, a.WinesAdded+len(plan.Wines.Added)
	a.Changes, a.Rejections, a.Warnings = appendNotes(a.Changes, changes), appendNotes(a.Rejections, c.rejections), appendNotes(a.Warnings, c.warnings)
	return changes
}

func appendNotes[T any](notes, more []T) []T {
	return append(notes, more[:min(len(more), kg.MaxRowNotes-len(notes))]...)
}

// record stores the account, unless that of a complete run is there already.
func (r *importRun) record(ctx context.Context, tx *store.Tx) error {
	stored, err := store.Get[kg.Import](ctx, tx.Reader, kg.KindImport, r.account.ID)
	switch {
	case kg.CodeOf(err) == kg.NotFound:
		return tx.Create(ctx, &r.account)
	case err != nil || stored.Complete:
		return err
	}
	return tx.Update(ctx, &r.account)
}
