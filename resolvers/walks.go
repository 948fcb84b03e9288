package resolvers

import (
	"context"

	"github.com/winegraph/winegraph/graph"
	"github.com/winegraph/winegraph/internal/search"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/index"
)

type (
	subgraphResolver struct{ *Resolver }
	pathResolver     struct{ *Resolver }
)

func (r *Resolver) Subgraph() graph.SubgraphResolver { return subgraphResolver{r} }
func (r *Resolver) Path() graph.PathResolver         { return pathResolver{r} }

func (queryResolver) Neighbourhood(ctx context.Context, id kg.ID, depth, limit int, kinds []kg.Kind) (*index.Subgraph, error) {
	subgraph, err := viewOf(ctx).Neighbourhood(id, depth, limit, kinds)
	return &subgraph, err
}

func (queryResolver) Path(ctx context.Context, from, to kg.ID, maxLength, maxDegree int, kinds []kg.Kind) (*index.Path, error) {
	path, err := viewOf(ctx).ShortestPath(index.PathQuery{From: from, To: to, MaxLength: maxLength, MaxDegree: maxDegree, Kinds: kinds})
	return &path, err
}

func (subgraphResolver) Nodes(ctx context.Context, subgraph *index.Subgraph) ([]*search.GraphNode, error) {
	return search.GraphNodes(ctx, viewOf(ctx), subgraph.Nodes)
}

func (pathResolver) Nodes(ctx context.Context, path *index.Path) ([]*search.GraphNode, error) {
	return search.GraphNodes(ctx, viewOf(ctx), path.Nodes)
}

func (pathResolver) SkippedHubs(ctx context.Context, path *index.Path) ([]*search.GraphNode, error) {
	return search.GraphNodes(ctx, viewOf(ctx), path.SkippedHubs)
}
