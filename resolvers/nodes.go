package resolvers

import (
	"cmp"
	"context"

	"github.com/winegraph/winegraph/graph/model"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/store"
	"github.com/winegraph/winegraph/loaders"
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
	unfound := map[kg.Kind][]kg.ID{}
	for i, node := range nodes {
		if node == nil {
			unfound[ids[i].Kind()] = append(unfound[ids[i].Kind()], ids[i])
		}
	}
	for kind, ofKind := range unfound {
		documents, err := r.documents(ctx, kind, ofKind)
		if err != nil {
			return nil, err
		}
		byID := kg.ByNodeID(documents)
		for i, id := range ids {
			nodes[i] = cmp.Or(nodes[i], byID[id])
		}
	}
	return nodes, nil
}

// documents reads the kinds of node that the index does not hold.
func (r *Resolver) documents(ctx context.Context, kind kg.Kind, ids []kg.ID) ([]kg.Node, error) {
	switch kind {
	case kg.KindImport:
		return asNodes(r.ImportLoader.LoadAll(ctx, ids))
	case kg.KindJob:
		return asNodes(loadDocuments[kg.Job](r.Store, kind)(ctx, ids))
	case kg.KindPrompt:
		return asNodes(r.ImageLoaders.Prompts.LoadAll(ctx, ids))
	case kg.KindImage:
		return asNodes(loadDocuments[kg.Image](r.Store, kind)(ctx, ids))
	case kg.KindRendering:
		return asNodes(r.Studio.Renderings(ctx, ids))
	default:
		return nil, nil
	}
}

func asNodes[N kg.Node](typed []N, err error) ([]kg.Node, error) {
	nodes := make([]kg.Node, len(typed))
	for i, node := range typed {
		nodes[i] = node
	}
	return nodes, err
}

func loadDocuments[D any](graph *store.Store, kind kg.Kind) func(context.Context, []kg.ID) ([]*D, error) {
	return func(ctx context.Context, ids []kg.ID) ([]*D, error) {
		loaders.NoteWait(ctx)
		return store.GetAll[D](ctx, graph.Reader, kind, ids)
	}
}

// listDocuments lists, newest first, those of a kind whose properties have the given values.
func listDocuments[D any, N interface {
	*D
	kg.Node
}](ctx context.Context, graph *store.Store, kind kg.Kind, where store.Params, w kg.Window) (*model.Connection[N], error) {
	page, err := graph.PageByAge(ctx, kind, where, w)
	if err != nil {
		return nil, err
	}
	return model.NewConnection(page, func(ctx context.Context, ids []kg.ID) ([]N, error) {
		documents, err := loadDocuments[D](graph, kind)(ctx, ids)
		nodes := make([]N, len(documents))
		for i, document := range documents {
			nodes[i] = document
		}
		return nodes, err
	}), nil
}

func optionalDocument[D any](ctx context.Context, from *store.Store, id kg.ID) (*D, error) {
	if id == "" {
		return nil, nil
	}
	found, err := loadDocuments[D](from, id.Kind())(ctx, []kg.ID{id})
	if len(found) == 0 {
		return nil, err
	}
	return found[0], nil
}
