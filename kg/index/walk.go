package index

import (
	"slices"

	"github.com/winegraph/winegraph/kg"
)

// Limits on walks through the graph.
const (
	MaxNeighbourhoodDepth = 4
	MaxPathLength         = 12
	// MaxPathVisits bounds the nodes that one search for a path may look at.
	MaxPathVisits = 100_000
)

func (s *Snapshot) enters(kinds []kg.Kind, n node) bool {
	return n.table.live.Test(uint(n.row)) && (len(kinds) == 0 || slices.Contains(kinds, s.kindOf(n)))
}

// Subgraph is a bounded part of the graph.
type Subgraph struct {
	Nodes []kg.ID
	Edges []Edge
	// Cuts lists the edges that lead out of the shown nodes within the depth, and were left out.
	Cuts []Cut
}

// Truncated reports whether anything was left out.
func (g *Subgraph) Truncated() bool { return len(g.Cuts) > 0 }

// Cut counts one node's edges of one type that a subgraph leaves out.
type Cut struct {
	Node    kg.ID
	Type    string
	Omitted int
}

// branch is a fan that is being taken in, a node at a time.
type branch struct {
	from node
	fan
}

// Neighbourhood gathers what lies within depth edges of a node, through the given kinds or all,
// in at most limit nodes and limit edges. Nearer nodes come first, and at one distance every fan
// of edges gets a turn, so a hub cannot use up the limit.
func (s *Snapshot) Neighbourhood(id kg.ID, depth, limit int, kinds []kg.Kind) (Subgraph, error) {
	start, err := s.endOfWalk(id)
	if err != nil {
		return Subgraph{}, err
	}
	if depth < 1 || depth > MaxNeighbourhoodDepth {
		return Subgraph{}, kg.InvalidField("depth", "depth must be from 1 to %d", MaxNeighbourhoodDepth)
	}
	if err := kg.CheckPageSize("limit", limit); err != nil {
		return Subgraph{}, err
	}
	g := gathering{Snapshot: s, limit: limit, shown: map[node]bool{start: true}, drawn: map[Edge]bool{}}
	g.Nodes = []kg.ID{id}
	for frontier := []node{start}; depth > 0 && len(frontier) > 0; depth-- {
		var branches []branch
		for _, from := range frontier {
			for _, f := range s.fans(from) {
				if len(f.rows) > 0 && s.enters(kinds, node{f.table, f.rows[0]}) {
					branches = append(branches, branch{from, f})
				}
			}
		}
		frontier = g.takeTurns(branches)
		g.noteCuts(branches)
	}
	return g.Subgraph, nil
}

func (s *Snapshot) endOfWalk(id kg.ID) (node, error) {
	n, found := s.locate(id)
	if !found || !s.kindOf(n).IsPublic() {
		return n, kg.Errorf(kg.NotFound, "there is no wine, review, offer, seller, place, grape, taster or wheel name with the ID %.80q", id)
	}
	return n, nil
}

type gathering struct {
	*Snapshot
	Subgraph
	limit int
	shown map[node]bool
	drawn map[Edge]bool
}

// takeTurns shortens each branch by the rows that it takes, and returns the nodes that are new.
func (g *gathering) takeTurns(branches []branch) (reached []node) {
	for progress := true; progress; {
		progress = false
		for i := range branches {
			b := &branches[i]
			if len(g.Nodes) >= g.limit || len(g.Edges) >= g.limit {
				return reached
			}
			if len(b.rows) == 0 {
				continue
			}
			to := node{b.table, b.rows[0]}
			b.rows, progress = b.rows[1:], true
			if edge := b.between(b.from, to); g.enters(nil, to) && !g.drawn[edge] {
				g.drawn[edge], g.Edges = true, append(g.Edges, edge)
				if !g.shown[to] {
					g.shown[to], g.Nodes, reached = true, append(g.Nodes, to.id()), append(reached, to)
				}
			}
		}
	}
	return reached
}

func (g *gathering) noteCuts(branches []branch) {
	for _, b := range branches {
		omitted := len(b.rows)
		// A few of the rest may have been drawn from their other end.
		for _, edge := range g.Edges {
			own, other := edge.From, edge.To
			if b.incoming {
				own, other = other, own
			}
			if edge.Type == b.edge && own == b.from.id() && slices.Contains(b.rows, b.table.row(other)) {
				omitted--
			}
		}
		if omitted > 0 {
			g.Cuts = append(g.Cuts, Cut{b.from.id(), b.edge, omitted})
		}
	}
}
