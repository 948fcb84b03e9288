package resolvers

import (
	"cmp"
	"context"

	"github.com/winegraph/winegraph/graph/model"
	"github.com/winegraph/winegraph/internal/catalog"
	"github.com/winegraph/winegraph/kg"
)

func (r queryResolver) Node(ctx context.Context, id kg.ID) (kg.Node, error) {
	nodes, err := r.Nodes(ctx, []kg.ID{id})
	if err != nil {
		return nil, err
	}
	return nodes[0], nil
}

func (r queryResolver) Nodes(ctx context.Context, ids []kg.ID) ([]kg.Node, error) {
	if err := kg.CheckPageSize("the number of ids", len(ids)); err != nil {
		return nil, err
	}
	nodes, err := viewOf(ctx).Nodes(ctx, ids)
	if err != nil {
		return nil, err
	}
	var unindexed []kg.ID
	for i, node := range nodes {
		if node == nil && ids[i].Kind().IsPublic() && !ids[i].Is(kg.KindRendering) {
			unindexed = append(unindexed, ids[i])
		}
	}
	documents, err := catalog.Documents[kg.Node](ctx, r.services.Catalog, unindexed)
	if err != nil {
		return nil, err
	}
	byID := kg.ByNodeID(documents)
	// The state of a rendering also depends on that of its job.
	if wanted := kg.OfKind(ids, kg.KindRendering); len(wanted) > 0 {
		renderings, err := r.services.Images.Renderings(ctx, wanted)
		if err != nil {
			return nil, err
		}
		for _, rendering := range renderings {
			byID[rendering.ID] = rendering
		}
	}
	for i, id := range ids {
		nodes[i] = cmp.Or(nodes[i], byID[id])
	}
	return nodes, nil
}

func listDocuments[N kg.Node](ctx context.Context, from *catalog.Service, kind kg.Kind, where map[string]any, w kg.Window) (*model.Connection[N], error) {
	page, err := from.PageOfDocuments(ctx, kind, where, w)
	load := func(ctx context.Context, ids []kg.ID) ([]N, error) { return catalog.Documents[N](ctx, from, ids) }
	return model.NewConnection(page, load), err
}
