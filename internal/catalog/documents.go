package catalog

import (
	"context"

	"github.com/winegraph/winegraph/kg"
)

// Document loads a node that the index does not hold, such as a job. It is nil if there is none.
func Document[N kg.Node](ctx context.Context, s *Service, id kg.ID) (N, error) {
	node, err := s.documents.Load(ctx, id)
	document, _ := node.(N)
	return document, err
}

// Documents loads those of the documents that exist, in order. Calls at the same time share their statements.
func Documents[N kg.Node](ctx context.Context, s *Service, ids []kg.ID) ([]N, error) {
	nodes, err := s.documents.LoadAll(ctx, ids)
	documents := make([]N, 0, len(nodes))
	for _, node := range nodes {
		if document, ok := node.(N); ok {
			documents = append(documents, document)
		}
	}
	return documents, err
}

// PageOfDocuments lists, newest first, those of a kind whose properties have the given values.
func (s *Service) PageOfDocuments(ctx context.Context, kind kg.Kind, where map[string]any, window kg.Window) (kg.Page, error) {
	return s.Store.PageByAge(ctx, kind, where, window)
}

// readDocuments skips an ID of any other kind, so keys and other bookkeeping cannot be fetched.
func (s *Service) readDocuments(ctx context.Context, ids []kg.ID) (all []kg.Node, _ error) {
	byKind := map[kg.Kind][]kg.ID{}
	for _, id := range ids {
		if schema, err := id.Kind().Schema(); err == nil && schema.Storage == kg.Document {
			byKind[schema.Kind] = append(byKind[schema.Kind], id)
		}
	}
	for kind, ofKind := range byKind {
		nodes, err := s.Store.Nodes(ctx, kind, ofKind)
		if err != nil {
			return nil, err
		}
		all = append(all, nodes...)
	}
	return all, nil
}
