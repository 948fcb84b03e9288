package search

import (
	"context"

	"github.com/winegraph/winegraph/internal/mirror"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/index"
)

// SimilarWith is Similar with a meaning blended in, if there is one.
func SimilarWith(ctx context.Context, view *mirror.View, meaning *index.Meaning, wine kg.ID, filter *kg.WineFilter, size int) ([]*Match, error) {
	among, err := candidates(view, filter, size)
	if err != nil {
		return nil, err
	}
	return Matches(ctx, view, among.SimilarWith(meaning, wine, size))
}
