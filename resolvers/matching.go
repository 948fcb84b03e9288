package resolvers

import (
	"context"

	"github.com/winegraph/winegraph/graph/model"
	"github.com/winegraph/winegraph/internal/search"
	"github.com/winegraph/winegraph/kg"
)

func (r queryResolver) MatchWine(ctx context.Context, wine model.WineInput, first int) ([]*search.Candidate, error) {
	if wine.ID != nil {
		return nil, kg.InvalidField("wine.id", "describe the wine without an id")
	}
	return r.services.Search.MatchWine(ctx, viewOf(ctx), wine.Draft().Record, first)
}

func (r queryResolver) Duplicates(ctx context.Context, kind kg.Kind, filter *kg.WineFilter, first int) ([]*search.Duplicate, error) {
	return r.services.Search.Duplicates(ctx, viewOf(ctx), kind, filter, first)
}
