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

// Undone accounts for the reviews of an import that was undone.
type Undone struct {
	ID      kg.ID  `json:"id"`
	Name    string `json:"name"`
	Removed int    `json:"removed"`
	// Kept reviews were also brought by another import, or were added or edited apart from any.
	Kept int `json:"kept"`
	// Reverted are those of them that have lost a value that the import gave them.
	Reverted int `json:"reverted"`
}

// Undo takes an import back, with the wines and names that only its reviews held in the graph.
// Unlike a deletion, it leaves the file free to be imported again. If interrupted, it is run again.
func (s *Service) Undo(ctx context.Context, id kg.ID, progress func(fraction float64)) (Undone, error) {
	undone := Undone{ID: id}
	for {
		var left []kg.ID
		_, err := s.Store.Write(ctx, func(tx *store.Tx) error {
			account, err := store.Get[kg.Import](ctx, tx.Reader, kg.KindImport, id)
			if err != nil {
				return err
			}
			undone.Name = account.Name
			if left, err = tx.ImportedReviews(ctx, id); err != nil {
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
				part, err = s.takeBack(ctx, tx, id, batch)
				return err
			})
			if err != nil {
				return undone, err
			}
			undone.Removed, undone.Kept, undone.Reverted = undone.Removed+part.Removed, undone.Kept+part.Kept, undone.Reverted+part.Reverted
			done += len(batch)
			progress(float64(done) / float64(len(left)))
		}
	}
}

func (s *Service) takeBack(ctx context.Context, tx *store.Tx, importID kg.ID, ids []kg.ID) (Undone, error) {
	plan, going, err := identity.TakeBack(ctx, tx, importID, ids)
	if err != nil {
		return Undone{}, err
	}
	if err := s.deleteReviews(ctx, tx, going); err != nil {
		return Undone{}, err
	}
	return Undone{Removed: len(going), Kept: len(plan.Sourced.Updated), Reverted: len(plan.Revised)}, s.apply(ctx, tx, plan)
}
