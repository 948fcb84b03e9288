package store

import (
	"context"

	"github.com/neo4j/neo4j-go-driver/v5/neo4j"
)

// RawNode is any node, ours or an analyst's, with its values as the driver has them.
type RawNode struct {
	// Ref tells the node from the others of one dump.
	Ref        int64          `json:"ref"`
	Labels     []string       `json:"labels"`
	Properties map[string]any `json:"properties,omitempty"`
}

// RawEdge is any relationship between two RawNodes.
type RawEdge struct {
	From       int64          `json:"from"`
	Type       string         `json:"type"`
	To         int64          `json:"to"`
	Properties map[string]any `json:"properties,omitempty"`
}

// Dump reads the whole graph but for its head and its change log.
type Dump struct {
	Head   Head
	reader Reader
}

// Dump holds the write lock while read runs, since Neo4j has no snapshots: readers go on, and
// writers wait. Unlike Write, it never runs read twice.
func (s *Store) Dump(ctx context.Context, read func(*Dump) error) error {
	session := s.session(ctx, neo4j.AccessModeWrite)
	defer session.Close(ctx)
	tx, err := session.BeginTransaction(ctx, neo4j.WithTxTimeout(0))
	if err != nil {
		return explain(err)
	}
	defer tx.Close(ctx)
	dump := &Dump{reader: Reader{run: func(ctx context.Context, cypher string, params Params, each func([]any) error) error {
		result, err := tx.Run(ctx, cypher, params)
		return explain(drain(ctx, result, err, each))
	}}}
	if dump.Head, err = dump.reader.head(ctx, `MATCH (h:Winegraph) SET h.version = h.version`); err != nil {
		return err
	}
	return read(dump)
}

// isBookkeeping holds for a node n that is our head or an entry of the change log.
const isBookkeeping = `(n:Winegraph OR n:Change AND n.version IS NOT NULL AND n.everything IS NOT NULL)`

// Nodes streams the nodes.
func (d *Dump) Nodes(ctx context.Context, each func(RawNode) error) error {
	return d.reader.run(ctx, `MATCH (n) WHERE NOT `+isBookkeeping+` RETURN id(n), labels(n), properties(n)`, nil, func(row []any) error {
		return each(RawNode{as[int64](row[0]), texts[string](row[1]), as[map[string]any](row[2])})
	})
}

// Edges streams all relationships, also any that somebody has tied to a node that Nodes leaves out.
func (d *Dump) Edges(ctx context.Context, each func(RawEdge) error) error {
	// A row for each node, not each relationship, is several times faster over Bolt.
	return d.reader.run(ctx, `MATCH (a) RETURN id(a), [(a)-[r]->(b) | [type(r), id(b), properties(r)]]`, nil, func(row []any) error {
		for _, outgoing := range as[[]any](row[1]) {
			edge := as[[]any](outgoing)
			if err := each(RawEdge{as[int64](row[0]), as[string](edge[0]), as[int64](edge[1]), as[map[string]any](edge[2])}); err != nil {
				return err
			}
		}
		return nil
	})
}

// SchemaRules has the statement that creates each constraint and index, by its name.
func (r Reader) SchemaRules(ctx context.Context) (map[string]string, error) {
	rules := map[string]string{}
	for _, listing := range []string{
		`SHOW CONSTRAINTS YIELD name, createStatement`,
		`SHOW INDEXES YIELD name, createStatement, type, owningConstraint WHERE type <> 'LOOKUP' AND owningConstraint IS NULL
		 RETURN name, createStatement`,
	} {
		err := r.run(ctx, listing, nil, func(row []any) error {
			rules[as[string](row[0])] = as[string](row[1])
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return rules, nil
}
