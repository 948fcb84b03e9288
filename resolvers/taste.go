package resolvers

import (
	"context"

	"github.com/winegraph/winegraph/graph/model"
	"github.com/winegraph/winegraph/kg"
)

func (wineResolver) Taste(_ context.Context, wine *kg.Wine) (*model.Taste, error) {
	return &model.Taste{Taste: wine.Taste, Wine: wine}, nil
}
