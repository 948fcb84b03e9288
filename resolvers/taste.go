package resolvers

import (
	"context"

	"github.com/winegraph/winegraph/graph"
	"github.com/winegraph/winegraph/graph/model"
	"github.com/winegraph/winegraph/kg"
)

func (wineResolver) Taste(_ context.Context, wine *kg.Wine) (*model.Taste, error) {
	return &model.Taste{Taste: wine.Taste, Wine: wine}, nil
}

type tasteResolver struct{ *Resolver }

func (r *Resolver) Taste() graph.TasteResolver { return tasteResolver{r} }

func (tasteResolver) Flavours(ctx context.Context, taste *model.Taste) ([]*kg.Descriptor, error) {
	return typed[*kg.Descriptor](viewOf(ctx).Flavours(taste.Wine)), nil
}
