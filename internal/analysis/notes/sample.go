package notes

import (
	"context"

	"github.com/winegraph/winegraph/internal/mirror"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/index"
	"github.com/winegraph/winegraph/loaders"
)

// Sample takes up to size notes, from the reviews with the lowest IDs. IDs are hashes, so the
// sample is fair, and the same on every replica.
func Sample(ctx context.Context, view *mirror.View, reviews *index.Selection, size int) (notes []string, err error) {
	// Only a review with a note has senses.
	noted, err := reviews.FilterReviews(&kg.ReviewFilter{Senses: &kg.SensesFilter{Taste: &kg.Range{Gte: new(0.0)}}})
	if err != nil {
		return nil, err
	}
	var after *string
	for left := size; left > 0; {
		page, err := noted.Page(&kg.Order{Field: kg.ByID}, kg.Window{First: new(min(left, kg.MaxPageSize)), After: after})
		if err != nil {
			return nil, err
		}
		if len(page.IDs) > 1 {
			loaders.NoteWait(ctx)
		}
		loaded, err := view.Loaders.Reviews.LoadAll(ctx, page.IDs)
		if err != nil {
			return nil, err
		}
		for _, review := range loaded {
			notes = append(notes, review.Text)
		}
		if !page.HasNext {
			break
		}
		left, after = left-len(page.IDs), new(page.Cursor(len(page.IDs)-1))
	}
	return notes, nil
}
