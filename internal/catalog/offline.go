package catalog

import (
	"cmp"
	"context"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/identity"
	"github.com/winegraph/winegraph/kg/store"
)

// An import with an Importer plans its batches like any other, but writes them all at the end.

// beginOffline does nothing unless the graph has no wine, and so nothing that a row could be about.
func (r *importRun) beginOffline(ctx context.Context) error {
	if r.file.Importer == nil {
		return nil
	}
	if wines, err := r.Store.Count(ctx, kg.KindWine); err != nil || wines > 0 {
		return err
	}
	head, err := r.Store.ReadHead(ctx)
	if err != nil {
		return err
	}
	deriver, err := r.Facts.At(ctx, head.Epoch)
	if err != nil {
		return err
	}
	if r.offline, err = identity.NewFirstPlanner(ctx, r.Store.Reader, deriver, r.account.ID); err != nil {
		return err
	}
	r.offline.Rates, err = r.Currency.At(ctx, head.Epoch)
	return err
}

func (r *importRun) planOffline(c chunk) report {
	plan := r.offline.AddBatch(c.entries)
	r.keepPricedRows(c, plan.Outcomes)
	return r.count(c, nil, plan)
}

func (r *importRun) writeOffline(ctx context.Context) error {
	if r.offline == nil {
		return nil
	}
	nodes, rest := r.offline.Added(), r.offline.Rest(deriveBatch)
	r.offline = nil
	if err := r.Store.CreateOffline(ctx, r.file.Importer, nodes, r.file.Follower); err != nil {
		return err
	}
	for _, plan := range rest {
		// With the account, a part is committed even if it changes no node.
		_, err := r.Store.Write(ctx, func(tx *store.Tx) error { return cmp.Or(r.apply(ctx, tx, plan), r.record(ctx, tx)) })
		if err != nil {
			return err
		}
	}
	return nil
}
