package catalog

import (
	"context"
	"fmt"
	"slices"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/identity"
	"github.com/winegraph/winegraph/kg/ingest"
	"github.com/winegraph/winegraph/kg/ingest/cell"
	"github.com/winegraph/winegraph/kg/store"
)

// followLatestFeed makes a feed the next of its seller's. So a shop that goes back to last week's very
// bytes changes its offers again, and only the latest feed is ever a rerun.
func (s *Service) followLatestFeed(ctx context.Context, account *kg.Import, seller string) (err error) {
	account.Seller, account.Digest = cell.Squeeze(seller), string(account.ID)
	if account.SellerID, err = sellerID(ctx, s.Store.Reader, account.Seller); err != nil {
		return err
	}
	latest, err := s.Store.LatestFeed(ctx, account.SellerID)
	if latest != nil && latest.Digest == account.Digest {
		account.ID = latest.ID
	} else if latest != nil {
		account.ID = kg.MintID(kg.KindImport, account.Digest, string(latest.ID))
	}
	return err
}

func (r *importRun) shelf() shelf { return shelf{r.Service, r.account.Seller, r.account.ID} }

// unlisted finds the seller's offers that the feed lacks, and refuses to withdraw most of them.
func (r *importRun) unlisted(ctx context.Context) ([]kg.ID, error) {
	offers, err := r.Store.ListedOffers(ctx, r.account.SellerID)
	if err != nil || len(offers) == 0 {
		return nil, err
	}
	listed := map[kg.ID]bool{}
	// A row that is rejected still lists its offer.
	if _, err := ingest.Read(ctx, r.file.Path, r.file.Options, func(row ingest.Row) error {
		if row.Offer != nil && row.Skip == "" && !row.Offer.Withdrawn {
			listed[identity.OfferID(r.account.SellerID, &row.Offer.OfferFacts, &row.Record)] = true
		}
		return nil
	}); err != nil {
		return nil, err
	}
	unlisted := slices.DeleteFunc(slices.Clone(offers), func(id kg.ID) bool { return listed[id] })
	if 2*len(unlisted) > len(offers) && !r.file.WithdrawsMost {
		return nil, kg.Errorf(kg.Conflict, "%s would withdraw %d of the %d offers of %s, so nothing was written; if that is meant, add --withdraw-most",
			r.account.Name, len(unlisted), len(offers), r.account.Seller)
	}
	return unlisted, nil
}

func (r *importRun) withdraw(ctx context.Context, ids []kg.ID) error {
	for batch := range slices.Chunk(ids, batchRows) {
		if !r.file.DryRun {
			if _, err := r.Store.Write(ctx, func(tx *store.Tx) error {
				_, _, err := r.shelf().upsert(ctx, tx, withdrawals(batch))
				return err
			}); err != nil {
				return err
			}
		}
		r.account.Withdrawn += len(batch)
	}
	return nil
}

// feedRow is an offer's row, with where it is in the file.
type feedRow struct {
	offerRow
	at kg.RowNote
}

func offerRowsOf(rows []feedRow) []offerRow {
	all := make([]offerRow, len(rows))
	for i := range rows {
		all[i] = rows[i].offerRow
	}
	return all
}

// countOffers adds a chunk's offers to the account. It lists what changed in those that were there, as
// far as the account keeps that, since a nightly feed may change them all.
func (r *importRun) countOffers(rows []feedRow, outcomes []offerOutcome) (told report) {
	a := &r.account
	for i, outcome := range outcomes {
		at, offer := rows[i].at, outcome.offer
		switch {
		case offer == nil && rows[i].patch.Withdrawn:
			a.SkippedRows++
		case offer == nil:
			at.Cause = fmt.Sprintf("%s has no offer with the SKU %.80q, and the row names no wine", a.Seller, rows[i].patch.SKU)
			told.rejections = append(told.rejections, at)
		case outcome.isNew:
			a.Added++
		default:
			a.Present, a.Updated = a.Present+1, a.Updated+min(len(outcome.undo.Fields), 1)
			if offer.Withdrawn && slices.Contains(outcome.undo.Fields, "withdrawn") && !r.file.Syncs {
				a.Withdrawn++
			}
			if len(a.Changes)+len(told.changes) >= kg.MaxRowNotes {
				continue
			}
			wine, _ := kg.DecodeStatement(offer.Stated)
			for _, difference := range outcome.undo.Differences(offer) {
				told.changes = append(told.changes, kg.RowChange{Source: at.Source, Line: at.Line, NodeID: offer.ID, Title: wine.Title, Difference: difference})
			}
		}
	}
	return told
}

// takeBackOffers undoes one change of a feed's in each offer.
func (s *Service) takeBackOffers(ctx context.Context, tx *store.Tx, feed *kg.Import, ids []kg.ID) (Undone, error) {
	nodes, err := tx.Nodes(ctx, kg.KindOffer, ids)
	if err != nil {
		return Undone{}, err
	}
	var (
		rows  []offerRow
		added identity.Plan
	)
	for _, offer := range kg.NodesAs[*kg.Offer](nodes) {
		// Beyond the versions that are kept, an offer stays as it is.
		row, versions := offerRow{id: offer.ID, history: &kg.Offer{}}, offer.Versions()
		if last := len(versions) - 1; last >= 0 && versions[last].Undo == nil {
			added.Deleted, added.Derive = append(added.Deleted, offer.ID), append(added.Derive, offer.WineID)
			added.Released = append(added.Released, offer.SellerID)
			continue
		} else if last >= 0 {
			row.patch, row.history.ImportID = *versions[last].Undo, versions[last].ImportID
			row.history.SetVersions(versions[:last])
		}
		rows = append(rows, row)
	}
	outcomes, _, err := shelf{Service: s, seller: feed.Seller}.upsert(ctx, tx, rows)
	if err != nil {
		return Undone{}, err
	}
	undone := Undone{Removed: len(added.Deleted), Kept: len(rows)}
	for _, outcome := range outcomes {
		undone.Reverted += min(len(outcome.undo.Fields), 1)
	}
	return undone, s.Facts.Apply(ctx, tx, &added)
}
