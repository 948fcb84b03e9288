package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/winegraph/winegraph/kg"
)

// CreateOffline is Save for very many new nodes, in a small graph that nobody else uses. It makes the
// database anew from that graph and these nodes. The change log then says only that everything changed.
// It clears the nodes as it goes, to free their memory.
func (s *Store) CreateOffline(ctx context.Context, importer Importer, nodes []kg.Node, follower Follower) (err error) {
	head, err := s.ReadHead(ctx)
	if err != nil {
		return err
	}
	l := &load{Restorer: BeginOfflineRestore(importer), refs: make(map[kg.ID]int64, len(nodes))}
	defer func() { err = errors.Join(err, l.Close()) }()
	if err := l.addAll(ctx, s.Reader, nodes); err != nil {
		return err
	}
	var following sync.WaitGroup
	defer following.Wait()
	if follower != nil {
		if err := s.Scan(ctx, follower.Add); err != nil {
			return err
		}
		following.Go(func() { handOver(nodes, follower) })
	} else {
		clear(nodes)
	}
	if err := l.Flush(ctx); err != nil {
		return err
	}
	if err := l.Finish(ctx, head); err != nil {
		return err
	}
	// The connections and bookmarks of the former database are of no more use, and are the ones closed.
	s.driver, l.store.driver, s.bookmarks = l.store.driver, s.driver, l.store.bookmarks
	if following.Wait(); follower != nil {
		head, err = s.ReadHead(ctx)
		follower.Reach(head)
	}
	return err
}

// Follower is given what a scan of the new database would find, while the importer works.
type Follower interface {
	Add(kg.Batch)
	// Reach comes last, with the head that the nodes go with.
	Reach(Head)
}

// handOver keeps the terms together, which come first.
func handOver(nodes []kg.Node, follower Follower) {
	size := slices.IndexFunc(nodes, func(node kg.Node) bool { return !kg.SchemaOf(node).IsTerm() })
	for ; len(nodes) > 0; size = scanBatch {
		batch := nodes[:min(max(size, 1), len(nodes))]
		follower.Add(kg.Batch{Nodes: batch})
		clear(batch)
		nodes = nodes[len(batch):]
	}
}

// load hands nodes to a Restorer as a dump would have them.
type load struct {
	*Restorer
	refs map[kg.ID]int64
	// lastRef counts down, since those that Neo4j gave count up.
	lastRef int64
}

// addAll adds the nodes of the graph and the new ones, and then their edges.
func (l *load) addAll(ctx context.Context, graph Reader, nodes []kg.Node) error {
	var edges []RawEdge
	err := graph.readRaw(ctx, matchWholeGraph, nil, func(node RawNode, own []RawEdge) error {
		l.refs[kg.ID(as[string](node.Properties["id"]))], edges = node.Ref, append(edges, own...)
		return l.AddNodes(ctx, []RawNode{node})
	})
	for i := 0; i < len(nodes) && err == nil; i++ {
		l.refs[nodes[i].NodeID()], err = l.addNode(ctx, kg.SchemaOf(nodes[i]).Kind, propertiesIn(nodes[i]))
	}
	for i := 0; i < len(nodes) && err == nil; i++ {
		err = l.connect(ctx, nodes[i])
	}
	return cmp.Or(err, l.addEdges(ctx, edges))
}

func propertiesIn(node kg.Node) Params {
	s := shapes[kg.SchemaOf(node).Kind]
	properties := make(Params, len(s.properties))
	properties["id"] = string(node.NodeID())
	for _, p := range s.properties {
		if value := p.Value(node); value != nil {
			properties[p.Name] = toNeo4j(value)
		}
	}
	return properties
}

func (l *load) addNode(ctx context.Context, kind kg.Kind, properties Params) (ref int64, _ error) {
	l.lastRef--
	return l.lastRef, l.AddNodes(ctx, []RawNode{{Ref: l.lastRef, Labels: []string{string(kind)}, Properties: properties}})
}

// connect adds a node's edges, and a review's predictions.
func (l *load) connect(ctx context.Context, node kg.Node) error {
	var (
		edges []RawEdge
		own   = l.refs[node.NodeID()]
	)
	refOf := func(id kg.ID) int64 {
		if ref, exists := l.refs[id]; exists {
			return ref
		}
		return math.MinInt64
	}
	for _, e := range shapes[kg.SchemaOf(node).Kind].edges {
		for _, target := range e.Targets(node) {
			edge := RawEdge{From: own, Type: e.Edge, To: refOf(target)}
			if e.Incoming {
				edge.From, edge.To = edge.To, edge.From
			}
			edges = append(edges, edge)
		}
	}
	if review, isReview := node.(*kg.Review); isReview {
		for _, p := range review.StoredPredictions {
			ref, err := l.addNode(ctx, kg.KindPrediction, propertiesOfPrediction(p))
			if err != nil {
				return err
			}
			edges = append(edges, RawEdge{From: ref, Type: "ABOUT", To: own}, RawEdge{From: ref, Type: "BY_MODEL", To: refOf(p.ModelID)})
		}
	}
	if err := l.addEdges(ctx, edges); err != nil {
		return fmt.Errorf("link %s: %w", node.NodeID(), err)
	}
	return nil
}

func (l *load) addEdges(ctx context.Context, edges []RawEdge) error {
	added, err := l.AddEdges(ctx, edges)
	if err == nil && added < len(edges) {
		return errors.New("an edge leads to a node that the graph lacks")
	}
	return err
}
