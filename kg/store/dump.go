package store

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/neo4j/neo4j-go-driver/v5/neo4j"

	"github.com/winegraph/winegraph/kg"
)

// RawNode is any node, ours or an analyst's, with its values as the driver has them.
type RawNode struct {
	// Ref tells the node from the others of one dump.
	Ref        int64          `json:"ref"`
	Labels     []string       `json:"labels"`
	Properties map[string]any `json:"properties,omitempty"`
	// Owner is the ID under which the change log lists a write to the node. An analyst's has none.
	Owner kg.ID `json:"-"`
}

// RawEdge is any relationship between two RawNodes.
type RawEdge struct {
	From       int64          `json:"from"`
	Type       string         `json:"type"`
	To         int64          `json:"to"`
	Properties map[string]any `json:"properties,omitempty"`
}

// DumpSink takes a dump in passes. The first is the whole graph, and each later one replaces a part.
type DumpSink interface {
	// Replace begins a pass. What earlier ones gave for these owners, nodes and edges, no longer counts.
	Replace(owners []kg.ID)
	// Add takes a node, with the edges that are written together with it.
	Add(RawNode, []RawEdge) error
}

// Dumped is the graph at the end of a dump, by Neo4j's own count.
type Dumped struct {
	Head         Head
	Nodes, Edges int
}

// ErrDumpOvertaken means that the change log cannot tell what was written during a dump.
var ErrDumpOvertaken = errors.New("the whole graph changed while it was read")

// lockedOwners is about the most that a dump reads while it holds writers up.
const lockedOwners = 500

// Dump reads the whole graph but for its head and its change log, as it is when Dump returns.
// Neo4j has no snapshots, so it reads while writes go on, and then reads again what the change log
// lists. Only the last, small pass holds the write lock.
func (s *Store) Dump(ctx context.Context, sink DumpSink) (dumped Dumped, err error) {
	// Neo4j gives the internal ID of a deleted node to no other while an older transaction is open.
	session := s.session(ctx, neo4j.AccessModeWrite)
	defer session.Close(ctx)
	older, err := session.BeginTransaction(ctx, neo4j.WithTxTimeout(0))
	if err != nil {
		return dumped, explain(err)
	}
	defer older.Close(ctx)
	if err := newTx(older, Head{}, nil).exec(ctx, `RETURN 1`, nil); err != nil {
		return dumped, explain(err)
	}
	d := &dump{graph: s.Reader, sink: sink}
	if d.head, err = s.ReadHead(ctx); err != nil {
		return dumped, err
	}
	if err := d.graph.readRaw(ctx, matchWholeGraph, nil, sink.Add); err != nil {
		return dumped, err
	}
	for changed := lockedOwners + 1; changed > lockedOwners; {
		if changed, err = d.catchUp(ctx); err != nil {
			return dumped, err
		}
	}
	err = s.Locked(ctx, func(*Tx) error {
		if _, err := d.catchUp(ctx); err != nil {
			return err
		}
		dumped, err = d.count(ctx)
		return err
	})
	return dumped, errors.Join(err, explain(older.Rollback(ctx)))
}

type dump struct {
	graph Reader
	sink  DumpSink
	// head is the last write that the sink is sure to have.
	head Head
}

// isBookkeeping holds for a node n that is our head or an entry of the change log.
const isBookkeeping = `(n:Winegraph OR n:Change AND n.version IS NOT NULL AND n.everything IS NOT NULL)`

const matchWholeGraph = `MATCH (n) WHERE NOT ` + isBookkeeping

// The columns for a node n. A row for each node, not each edge, is several times faster over Bolt.
const (
	nodeColumns = `id(n), labels(n), properties(n), CASE
		WHEN n:Prediction THEN head([(n)-[:ABOUT]->(r:Review) | r.id]) WHEN n:Retired THEN n.review WHEN n:Encoder THEN $encoders END`
	// An edge is written with the node that it leaves, but for a taster's.
	edgeColumns = `[(n)-[e:!WROTE]->(t) | [type(e), id(t), properties(e)]], [(n)<-[e:WROTE]-(t) | [type(e), id(t), properties(e)]]`
	// encoders owns the Encoder nodes, which have no ID.
	encoders kg.ID = "encoders"
)

// readRaw hands over the nodes that a statement binds to n, with the edges that they own.
func (r Reader) readRaw(ctx context.Context, match string, owners []kg.ID, add func(RawNode, []RawEdge) error) error {
	statement := match + ` RETURN ` + nodeColumns + `, ` + edgeColumns
	return r.run(ctx, statement, Params{"ids": plain(owners), "encoders": string(encoders)}, func(row []any) error {
		node := RawNode{as[int64](row[0]), texts[string](row[1]), as[map[string]any](row[2]), kg.ID(as[string](row[3]))}
		if id := kg.ID(as[string](node.Properties["id"])); slices.Contains(node.Labels, string(id.Kind())) {
			node.Owner = id
		}
		edges := rawEdges(node.Ref, row[4])
		for _, edge := range rawEdges(node.Ref, row[5]) {
			edge.From, edge.To = edge.To, edge.From
			edges = append(edges, edge)
		}
		return add(node, edges)
	})
}

func rawEdges(from int64, column any) []RawEdge {
	edges := make([]RawEdge, len(as[[]any](column)))
	for i, listed := range as[[]any](column) {
		parts := as[[]any](listed)
		edges[i] = RawEdge{from, as[string](parts[0]), as[int64](parts[1]), as[map[string]any](parts[2])}
	}
	return edges
}

// catchUp makes a pass over all that was written since the last, and counts its owners.
func (d *dump) catchUp(ctx context.Context) (changed int, err error) {
	head, err := d.graph.ReadHead(ctx)
	if err != nil {
		return 0, err
	}
	owners, err := d.changedUntil(ctx, head)
	if err != nil {
		return 0, err
	}
	d.sink.Replace(append(owners, encoders))
	if err := d.graph.readRaw(ctx, `MATCH (n:Encoder)`, nil, d.sink.Add); err != nil {
		return 0, err
	}
	byKind := map[kg.Kind][]kg.ID{}
	for _, id := range owners {
		byKind[id.Kind()] = append(byKind[id.Kind()], id)
	}
	for kind, ids := range byKind {
		for _, match := range matchOwned(kind) {
			if err := d.graph.readRaw(ctx, match, ids, d.sink.Add); err != nil {
				return 0, err
			}
		}
	}
	d.head = head
	return len(owners), nil
}

// matchOwned lists the ways to the nodes that the IDs of a kind own.
func matchOwned(kind kg.Kind) []string {
	own := fmt.Sprintf(`UNWIND $ids AS id MATCH (n:%s {id: id})`, label(kind))
	if kind != kg.KindReview {
		return []string{own}
	}
	return []string{own, matchIDs(kind) + ` WITH n AS review MATCH (review)<-[:ABOUT]-(n:Prediction)`, `MATCH (n:Retired) WHERE n.review IN $ids`}
}

func (d *dump) changedUntil(ctx context.Context, head Head) ([]kg.ID, error) {
	if head.Graph != d.head.Graph || head.Version < d.head.Version {
		return nil, ErrDumpOvertaken
	}
	behind := int(head.Version - d.head.Version)
	changes, err := d.graph.Changes(ctx, d.head.Version, behind)
	if err != nil {
		return nil, err
	}
	var ids []kg.ID
	for i, change := range changes {
		if change.Everything || change.Version != d.head.Version+int64(i)+1 {
			return nil, ErrDumpOvertaken
		}
		ids = append(ids, slices.Concat(change.Added, change.Updated, change.Removed)...)
	}
	ids = append(ids, EmbeddedReviews(ids)...)
	return slices.DeleteFunc(kg.Distinct(ids), func(id kg.ID) bool { return id.Kind() == "" }), nil
}

// count takes Neo4j's running totals, less our bookkeeping and any edge that somebody has tied to it.
func (d *dump) count(ctx context.Context) (dumped Dumped, err error) {
	err = d.graph.run(ctx, `
		CALL () { MATCH (n) RETURN count(n) AS nodes }
		CALL () { MATCH ()-[e]->() RETURN count(e) AS edges }
		CALL () { MATCH (n:Winegraph|Change) WHERE `+isBookkeeping+` OPTIONAL MATCH (n)-[e]-()
			RETURN count(DISTINCT n) AS ours, count(DISTINCT e) AS tied }
		RETURN nodes - ours, edges - tied`, nil, func(row []any) error {
		dumped = Dumped{d.head, int(as[int64](row[0])), int(as[int64](row[1]))}
		return nil
	})
	return dumped, err
}
