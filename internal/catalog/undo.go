package catalog

import (
	"context"
	"slices"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/identity"
	"github.com/winegraph/winegraph/kg/store"
)

// undoBatch is how many reviews one transaction takes back.
const undoBatch = 2000

// Undone accounts for the reviews, listings and offers of an import that was undone.
type Undone struct {
	ID      kg.ID  `json:"id"`
	Name    string `json:"name"`
	Removed int    `json:"removed"`
	// Kept reviews were also brought by another import, or were added or edited apart from any.
	Kept int `json:"kept"`
	// Reverted are those of them that have lost a value that the import gave them.
	Reverted int `json:"reverted"`
}

func (u *Undone) add(part Undone) {
	u.Removed, u.Kept, u.Reverted = u.Removed+part.Removed, u.Kept+part.Kept, u.Reverted+part.Reverted
}

// Undo takes an import back, with the wines and names that only its reviews held in the graph.
// Unlike a deletion, it leaves the file free to be imported again. If interrupted, it is run again.
func (s *Service) Undo(ctx context.Context, id kg.ID, progress func(fraction float64)) (Undone, error) {
	undone := Undone{ID: id}
	for {
		var (
			left    []kg.ID
			account *kg.Import
		)
		_, err := s.Store.Write(ctx, func(tx *store.Tx) (err error) {
			if account, err = undoable(ctx, tx.Reader, id); err != nil {
				return err
			}
			undone.Name = account.Name
			if left, err = tx.Imported(ctx, id); err != nil {
				return err
			}
			if len(left) == 0 {
				return tx.Delete(ctx, id)
			}
			account.Complete = false
			return tx.Update(ctx, account)
		})
		if err != nil || len(left) == 0 {
			return undone, err
		}
		done := 0
		for batch := range slices.Chunk(left, undoBatch) {
			var part Undone
			_, err := s.Store.Write(ctx, func(tx *store.Tx) (err error) {
				part, err = s.takeBack(ctx, tx, account, batch)
				return err
			})
			if err != nil {
				return undone, err
			}
			undone.add(part)
			done += len(batch)
			progress(float64(done) / float64(len(left)))
		}
	}
}

func (s *Service) takeBack(ctx context.Context, tx *store.Tx, account *kg.Import, ids []kg.ID) (undone Undone, _ error) {
	for _, way := range []struct {
		kind     kg.Kind
		takeBack func(context.Context, *store.Tx, *kg.Import, []kg.ID) (Undone, error)
	}{{kg.KindReview, s.takeBackReviews}, {kg.KindListing, s.takeBackListings}, {kg.KindOffer, s.takeBackOffers}} {
		if ofKind := kg.OfKind(ids, way.kind); len(ofKind) > 0 {
			part, err := way.takeBack(ctx, tx, account, ofKind)
			if err != nil {
				return undone, err
			}
			undone.add(part)
		}
	}
	return undone, nil
}

func (s *Service) takeBackListings(ctx context.Context, tx *store.Tx, account *kg.Import, ids []kg.ID) (Undone, error) {
	rates, err := s.Currency.At(ctx, tx.Head.Epoch)
	if err != nil {
		return Undone{}, err
	}
	listings, err := tx.Nodes(ctx, kg.KindListing, ids)
	if err != nil {
		return Undone{}, err
	}
	plan := identity.Unlist(kg.NodesAs[*kg.Listing](listings), account.ID, rates)
	return Undone{Removed: len(plan.Deleted), Kept: len(plan.Listings.Updated)}, s.Facts.Apply(ctx, tx, plan)
}

func (s *Service) takeBackReviews(ctx context.Context, tx *store.Tx, account *kg.Import, ids []kg.ID) (Undone, error) {
	plan, going, err := identity.TakeBack(ctx, tx, account.ID, ids)
	if err != nil {
		return Undone{}, err
	}
	if err := s.deleteReviews(ctx, tx, going); err != nil {
		return Undone{}, err
	}
	return Undone{Removed: len(going), Kept: len(plan.Sourced.Updated), Reverted: len(plan.Revised)}, s.apply(ctx, tx, plan)
}

// undoable reads an import, unless it is a feed that a later one has built on.
func undoable(ctx context.Context, graph store.Reader, id kg.ID) (*kg.Import, error) {
	account, err := store.Get[kg.Import](ctx, graph, kg.KindImport, id)
	if err != nil || account.SellerID == "" {
		return account, err
	}
	latest, err := graph.LatestFeed(ctx, account.SellerID)
	if err == nil && latest.ID != id {
		return nil, kg.Errorf(kg.Conflict, "the feeds of %s are undone from the newest; first undo %s", account.Seller, latest.ID)
	}
	return account, err
}
