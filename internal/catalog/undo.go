package catalog

import (
	"context"
	"slices"

	"github.com/winegraph/winegraph/kg"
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
			var removed, kept int
			_, err := s.Store.Write(ctx, func(tx *store.Tx) (err error) {
				removed, kept, err = s.takeBack(ctx, tx, id, batch)
				return err
			})
			if err != nil {
				return undone, err
			}
			undone.Removed, undone.Kept, done = undone.Removed+removed, undone.Kept+kept, done+len(batch)
			progress(float64(done) / float64(len(left)))
		}
	}
}

func (s *Service) takeBack(ctx context.Context, tx *store.Tx, importID kg.ID, ids []kg.ID) (removed, kept int, err error) {
	reviews, err := tx.Reviews(ctx, ids)
	if err != nil {
		return 0, 0, err
	}
	handwritten, err := tx.Handwritten(ctx, ids)
	if err != nil {
		return 0, 0, err
	}
	var staying, going []*kg.Review
	for _, review := range reviews {
		review.ImportIDs = slices.DeleteFunc(review.ImportIDs, func(id kg.ID) bool { return id == importID })
		if len(review.ImportIDs) > 0 || slices.Contains(handwritten, review.ID) {
			staying = append(staying, review)
		} else {
			going = append(going, review)
		}
	}
	if err := store.SetFields(ctx, tx, staying, "imports"); err != nil {
		return 0, 0, err
	}
	return len(going), len(staying), s.deleteReviews(ctx, tx, going)
}

// firstImported lists the reviews that were in the graph, but that no import had brought until now.
func firstImported(reimported []*kg.Review) []kg.ID {
	var ids []kg.ID
	for _, review := range reimported {
		if len(review.ImportIDs) == 1 {
			ids = append(ids, review.ID)
		}
	}
	return ids
}
