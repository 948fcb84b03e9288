package index

import (
	"slices"

	"github.com/winegraph/winegraph/kg"
)

// PathQuery asks for a shortest path.
type PathQuery struct {
	From, To  kg.ID
	MaxLength int
	// MaxDegree makes a hub of any node with more edges. No path leads through a hub.
	MaxDegree int
	// Kinds are those that the path may lead through; empty allows all.
	Kinds []kg.Kind
}

// Path is the answer to a PathQuery. It has no nodes if none was found.
type Path struct {
	Nodes []kg.ID
	Edges []Edge
	// SkippedHubs were reached and not entered.
	SkippedHubs []kg.ID
	// GaveUp is set if the search ended at MaxPathVisits, so that a path may yet exist.
	GaveUp bool
}

// side is the search from one end.
type side struct {
	cameFrom map[node]step
	frontier []node
}

type step struct {
	node node
	edge string
	// incoming is the edge's direction as node sees it.
	incoming bool
}

// ShortestPath searches from both ends. It follows no LACKS edge, which joins what is unlike.
func (s *Snapshot) ShortestPath(q PathQuery) (Path, error) {
	if q.MaxLength < 1 || q.MaxLength > MaxPathLength {
		return Path{}, kg.InvalidField("maxLength", "maxLength must be from 1 to %d", MaxPathLength)
	}
	var sides [2]side
	for i, id := range []kg.ID{q.From, q.To} {
		end, err := s.endOfWalk(id)
		if err != nil {
			return Path{}, err
		}
		sides[i] = side{map[node]step{end: {}}, []node{end}}
	}
	if q.From == q.To {
		return Path{Nodes: []kg.ID{q.From}}, nil
	}
	search := pathSearch{Snapshot: s, PathQuery: q, hubs: map[node]bool{}}
	for range q.MaxLength {
		near, far := &sides[0], &sides[1]
		if len(far.frontier) < len(near.frontier) {
			near, far = far, near
		}
		if meeting, met := search.advance(near, far); met {
			nodes, edges := sides[0].trail(meeting)
			slices.Reverse(nodes)
			slices.Reverse(edges)
			onward, onwardEdges := sides[1].trail(meeting)
			search.Nodes, search.Edges = slices.Concat(nodes, onward[1:]), slices.Concat(edges, onwardEdges)
			break
		}
		if search.GaveUp || len(near.frontier) == 0 {
			break
		}
	}
	return search.Path, nil
}

type pathSearch struct {
	*Snapshot
	PathQuery
	Path
	hubs map[node]bool
}

// advance moves one side's frontier by an edge, and reports where it met the other side.
func (p *pathSearch) advance(near, far *side) (meeting node, met bool) {
	frontier := near.frontier
	near.frontier = nil
	for _, from := range frontier {
		for _, f := range p.fans(from) {
			if f.edge == "LACKS" {
				continue
			}
			for _, row := range f.rows {
				to := node{f.table, row}
				_, visited := near.cameFrom[to]
				_, met = far.cameFrom[to]
				if visited || !met && (!p.enters(p.Kinds, to) || p.isHub(to)) {
					continue
				}
				near.cameFrom[to], near.frontier = step{from, f.edge, f.incoming}, append(near.frontier, to)
				if p.GaveUp = !met && len(near.cameFrom)+len(far.cameFrom) > MaxPathVisits; met || p.GaveUp {
					return to, met
				}
			}
		}
	}
	return node{}, false
}

func (p *pathSearch) isHub(n node) bool {
	if n.table != p.terms.table {
		return false
	}
	hub, known := p.hubs[n]
	if !known {
		hub = degree(p.fans(n)) > p.MaxDegree
		if p.hubs[n] = hub; hub && len(p.SkippedHubs) < kg.DefaultPageSize {
			p.SkippedHubs = append(p.SkippedHubs, n.id())
		}
	}
	return hub
}

// trail leads from a node back to the side's end.
func (d *side) trail(n node) (nodes []kg.ID, edges []Edge) {
	for nodes = []kg.ID{n.id()}; d.cameFrom[n].node.table != nil; nodes = append(nodes, n.id()) {
		back := d.cameFrom[n]
		edges = append(edges, fan{edge: back.edge, incoming: back.incoming}.between(back.node, n))
		n = back.node
	}
	return nodes, edges
}
