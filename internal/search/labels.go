package search

import (
	"cmp"
	"context"
	"fmt"

	"github.com/winegraph/winegraph/internal/mirror"
	"github.com/winegraph/winegraph/kg"
)

// GraphNode is a node with what it takes to draw it.
type GraphNode struct {
	ID    kg.ID
	Kind  kg.Kind
	Label string
	Node  kg.Node
}

// GraphNodes loads indexed nodes, and leaves out those that have vanished.
func GraphNodes(ctx context.Context, view *mirror.View, ids []kg.ID) ([]*GraphNode, error) {
	nodes, err := view.Nodes(ctx, ids)
	var drawn []*GraphNode
	for i, node := range nodes {
		if node != nil {
			label := cmp.Or(labelOf(node), kg.TermLookup(view.Term).Name(ids[i]))
			drawn = append(drawn, &GraphNode{ID: ids[i], Kind: view.KindOf(ids[i]), Label: label, Node: node})
		}
	}
	return drawn, err
}

// labelOf is empty for a term, which has a name.
func labelOf(node kg.Node) string {
	switch n := node.(type) {
	case *kg.Wine:
		return n.Title
	case *kg.Cuvee:
		return n.Name
	case *kg.Offer:
		return cmp.Or(ShelfPrice(n), n.SKU, "Offer")
	case *kg.Review:
		if n.Points == nil {
			return "Review"
		}
		return fmt.Sprintf("%d points", *n.Points)
	}
	return ""
}
