package catalog

import (
	"context"
	"errors"
	"fmt"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/ingest"
	"github.com/winegraph/winegraph/kg/ingest/cell"
	"github.com/winegraph/winegraph/kg/store"
)

// MaxOffersAtOnce bounds one mutation. A file has no such limit.
const MaxOffersAtOnce = 1000

// OfferDraft is a change to an offer as a client wants it. With no wine, the offer must exist.
type OfferDraft struct {
	Patch kg.OfferPatch
	Wine  *Draft
}

// UpsertOffers adds or changes a seller's offers, all or none. It returns their IDs, and the version that has the write.
func (s *Service) UpsertOffers(ctx context.Context, once *store.Idempotency, seller string, drafts []OfferDraft) ([]kg.ID, int64, error) {
	if len(drafts) > MaxOffersAtOnce {
		return nil, 0, kg.Errorf(kg.LimitExceeded, "one mutation takes up to %d offers; import a file for more", MaxOffersAtOnce)
	}
	ids, version, err := store.WriteOnce(ctx, s.Store, once, func(tx *store.Tx) ([]kg.ID, error) {
		return s.upsertOffers(ctx, tx, cell.Squeeze(seller), drafts)
	})
	if err == nil {
		err = s.OnClientReviews()
	}
	return ids, version, err
}

func (s *Service) upsertOffers(ctx context.Context, tx *store.Tx, name string, drafts []OfferDraft) ([]kg.ID, error) {
	seller, err := sellerID(ctx, tx.Reader, name)
	if err != nil {
		return nil, err
	}
	rows, ids := make([]offerRow, len(drafts)), make([]kg.ID, len(drafts))
	for i, draft := range drafts {
		if rows[i], err = draft.row(ctx, tx.Reader, seller); err != nil {
			return nil, inItem(i, err)
		}
		ids[i] = rows[i].id
	}
	outcomes, _, err := shelf{Service: s, seller: name}.upsert(ctx, tx, rows)
	for i, outcome := range outcomes {
		if outcome.offer == nil {
			return nil, kg.Errorf(kg.NotFound, "%.80q has no offer with the SKU %.80q; a new offer needs its wine", name, rows[i].patch.SKU)
		}
	}
	return ids, err
}

func (d OfferDraft) row(ctx context.Context, graph store.Reader, seller kg.ID) (offerRow, error) {
	patch, err := ingest.CleanOffer(d.Patch)
	switch {
	case err != nil:
		return offerRow{}, err
	case d.Wine == nil && patch.SKU == "":
		return offerRow{}, kg.InvalidField("sku", "an offer needs a SKU, a wine or both")
	case d.Wine == nil:
		return newOfferRow(seller, patch, &kg.Record{}), nil
	}
	record, err := d.Wine.withWine(ctx, graph)
	if err != nil {
		return offerRow{}, err
	}
	if err := ingest.CleanWine(&record); err != nil {
		return offerRow{}, nestUnderWine(err)
	}
	row := newOfferRow(seller, patch, &record)
	row.wine = d.Wine.WineID
	return row, nil
}

// inItem says which of a list's items an error is about.
func inItem(i int, err error) error {
	if invalid, ok := errors.AsType[*kg.Error](err); ok {
		return &kg.Error{Code: invalid.Code, Message: fmt.Sprintf("offer %d: %s", i+1, invalid.Message), Field: invalid.Field}
	}
	return err
}

// CopyOffers brings over those of another graph's offers that no feed brought.
func (s *Service) CopyOffers(ctx context.Context, from store.Reader) error {
	sellers, err := from.AllTerms(ctx, kg.KindSeller)
	if err != nil {
		return err
	}
	for _, seller := range sellers {
		ids, err := from.ListedOffers(ctx, seller.ID)
		if err != nil {
			return err
		}
		offers, err := from.OffersWithoutEdges(ctx, ids)
		if err != nil {
			return err
		}
		var rows []offerRow
		for _, offer := range offers {
			if offer.ImportID == "" {
				rows = append(rows, offerRow{id: offer.ID, patch: offer.AsPatch()})
			}
		}
		if _, err := s.Store.Write(ctx, func(tx *store.Tx) error {
			_, _, err := shelf{Service: s, seller: seller.Name}.upsert(ctx, tx, rows)
			return err
		}); err != nil {
			return err
		}
	}
	return nil
}
