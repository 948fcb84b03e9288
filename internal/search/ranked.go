package search

import (
	"context"

	"github.com/winegraph/winegraph/internal/mirror"
	"github.com/winegraph/winegraph/kg/index"
)

// LoadMatches loads the wines and offers of a ranking that another service has made of a selection.
func LoadMatches(ctx context.Context, view *mirror.View, among *index.Selection, ranked []index.Likeness) ([]*Match, error) {
	return loadMatches(ctx, view, among, ranked)
}
