package catalog

import (
	"context"
	"slices"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/identity"
	"github.com/winegraph/winegraph/kg/store"
)

// report is what a chunk's listeners hear.
type report struct {
	rejections []kg.RowNote
	changes    []kg.RowChange
}

// write writes a chunk in one transaction, together with the account so far.
func (r *importRun) write(ctx context.Context, c chunk) (err error) {
	var told report
	switch {
	case r.file.DryRun:
		told, err = r.try(ctx, c)
	case r.offline != nil:
		told, c.fraction = r.planOffline(c), c.fraction/2
	default:
		before := r.account
		if _, err = r.Store.Write(ctx, func(tx *store.Tx) (err error) {
			r.account = before
			told, err = r.writeIn(ctx, tx, c)
			return err
		}); err != nil {
			r.account = before
		}
	}
	if err != nil {
		return err
	}
	tell(r.file.Rejected, told.rejections)
	tell(r.file.Changed, told.changes)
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

func (r *importRun) writeIn(ctx context.Context, tx *store.Tx, c chunk) (told report, err error) {
	if c.epoch != tx.Head.Epoch {
		if c.prepared, err = r.prepare(ctx, tx.Head.Epoch, c.records); err != nil {
			return told, err
		}
	}
	offers, winesAdded, err := r.shelf().upsert(ctx, tx, offerRowsOf(c.offers))
	if err != nil {
		return told, err
	}
	plan, err := r.plan(ctx, tx.Reader, c)
	if err != nil {
		return told, err
	}
	if err := r.apply(ctx, tx, plan); err != nil {
		return told, err
	}
	r.keepPricedRows(c, plan.Outcomes)
	r.account.WinesAdded += winesAdded
	told = r.count(c, offers, plan)
	return told, r.record(ctx, tx)
}

func (r *importRun) try(ctx context.Context, c chunk) (told report, _ error) {
	offers, err := r.shelf().plan(ctx, r.Store.Reader, c.epoch, offerRowsOf(c.offers))
	if err != nil {
		return told, err
	}
	plan, err := r.plan(ctx, r.Store.Reader, c)
	if err != nil {
		return told, err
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
	return r.count(c, offers.outcomes, plan), nil
}

func (r *importRun) plan(ctx context.Context, graph store.Reader, c chunk) (*identity.Plan, error) {
	if len(c.entries) == 0 {
		return &identity.Plan{}, nil
	}
	planner, err := r.planner(ctx, graph, c.epoch, r.account.ID, c.entries)
	if err != nil {
		return nil, err
	}
	planner.RestoresDeleted, planner.IsFeed = r.file.RestoresDeleted, r.account.Seller != ""
	for i := range c.entries {
		planner.Add(&c.entries[i])
	}
	return &planner.Plan, nil
}

// listedFills keeps a new column from burying the corrections.
const listedFills = 20

// count adds a chunk to the account.
func (r *importRun) count(c chunk, offers []offerOutcome, plan *identity.Plan) report {
	a, told := &r.account, r.countOffers(c.offers, offers)
	for i, outcome := range plan.Outcomes {
		at := c.positions[i]
		if !at.isExtra {
			r.countRow(outcome)
		}
		if outcome.Status == identity.Added && c.records[i].IsReview() {
			a.ReviewsAdded++
		}
		if outcome.Status == identity.Repeat && !r.rerun {
			continue
		}
		for _, difference := range outcome.Changes {
			if difference.From == "" {
				if a.Filled++; a.Filled > listedFills {
					continue
				}
			}
			told.changes = append(told.changes, kg.RowChange{Source: at.Source, Line: at.Line, NodeID: outcome.ReviewID, Title: c.records[i].Title, Difference: difference})
		}
	}
	told.rejections = append(told.rejections, c.rejections...)
	a.Rows, a.Rejected, a.SkippedRows = a.Rows+c.rows, a.Rejected+len(told.rejections), a.SkippedRows+len(c.skips)
	a.Warned, a.WinesAdded = a.Warned+c.warned, a.WinesAdded+len(plan.Wines.Added)
	a.Changes, a.Rejections = appendNotes(a.Changes, told.changes), appendNotes(a.Rejections, told.rejections)
	a.Warnings, a.Skips = appendNotes(a.Warnings, c.warnings), appendNotes(a.Skips, c.skips)
	return told
}

func (r *importRun) countRow(outcome identity.Outcome) {
	switch a := &r.account; {
	case outcome.Status == identity.Added:
		a.Added++
	case outcome.Status == identity.Retired:
		a.Retired++
	case outcome.Status == identity.Repeat && !r.rerun:
		a.Repeated++
	default:
		a.Present, a.Updated = a.Present+1, a.Updated+min(len(outcome.Changes), 1)
	}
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
