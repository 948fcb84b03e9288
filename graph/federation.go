package graph

import (
	"context"
	"slices"

	"github.com/99designs/gqlgen/graphql"

	"github.com/winegraph/winegraph/graph/model"
	"github.com/winegraph/winegraph/graph/sdl"
	"github.com/winegraph/winegraph/kg"
)

// gqlgen binds federation's two fields to these methods by name. Every entity's key is its node ID,
// so they stand in for its federation plugin, which would want a resolver for each type.

//nolint:revive // gqlgen chose the name.
func (ec *executionContext) __resolve__service(context.Context) (model.FederatedService, error) {
	return model.FederatedService{SDL: sdl.Subgraph(parsedSchema)}, nil
}

//nolint:revive // gqlgen chose the name.
func (ec *executionContext) __resolve_entities(ctx context.Context, representations []map[string]any) []kg.Node {
	entities := parsedSchema.Types["_Entity"].Types
	ids := make([]kg.ID, len(representations))
	for i, representation := range representations {
		name, _ := representation["__typename"].(string)
		id, hasID := representation["id"].(string)
		if !hasID || !slices.Contains(entities, name) {
			graphql.AddError(ctx, kg.InvalidField("representations", "each needs an id, and one of %v as its __typename", entities))
			return nil
		}
		if kg.ID(id).Is(kg.Kind(name)) {
			ids[i] = kg.ID(id)
		}
	}
	nodes, err := ec.Resolvers.Query().Nodes(ctx, ids)
	if err != nil {
		graphql.AddError(ctx, err)
		return nil
	}
	return nodes
}
