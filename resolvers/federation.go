package resolvers

import (
	"context"
	"slices"

	"github.com/winegraph/winegraph/graph"
	"github.com/winegraph/winegraph/graph/model"
	"github.com/winegraph/winegraph/internal/sdl"
	"github.com/winegraph/winegraph/kg"
)

func (queryResolver) FederatedService(context.Context) (*model.FederatedService, error) {
	return &model.FederatedService{SDL: sdl.Subgraph(graph.NewExecutableSchema(graph.Config{}).Schema())}, nil
}

func (r queryResolver) FederatedEntities(ctx context.Context, representations []map[string]any) ([]kg.Node, error) {
	entities := graph.NewExecutableSchema(graph.Config{}).Schema().Types["_Entity"].Types
	ids := make([]kg.ID, len(representations))
	for i, representation := range representations {
		name, _ := representation["__typename"].(string)
		id, hasID := representation["id"].(string)
		if !hasID || !slices.Contains(entities, name) {
			return nil, kg.InvalidField("representations", "each representation has an id, and one of %v as its __typename", entities)
		}
		if kg.ID(id).Is(kg.Kind(name)) {
			ids[i] = kg.ID(id)
		}
	}
	return r.Nodes(ctx, ids)
}
