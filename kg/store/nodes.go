package store

import (
	"context"
	"fmt"
	"slices"

	"github.com/winegraph/winegraph/kg"
)

// Nodes reads those of a kind's nodes that exist, in any order. An unknown kind is an error.
func (r Reader) Nodes(ctx context.Context, kind kg.Kind, ids []kg.ID) ([]kg.Node, error) {
	schema, err := kind.Schema()
	switch {
	case err != nil || len(ids) == 0 || schema.Storage == kg.Attached:
		return nil, err
	case schema.Storage == kg.Document:
		return decodeDocuments(ctx, r, matchIDs(kind), Params{"ids": plain(ids)}, schema.New)
	}
	return byID[kg.Node](ctx, r, kind, ids)
}

func byID[N kg.Node](ctx context.Context, r Reader, kind kg.Kind, ids []kg.ID) ([]N, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	return read[N](ctx, r, shapes[kind], matchIDs(kind), Params{"ids": plain(ids)})
}

// Existing lists those of a kind's IDs that are in use.
func (r Reader) Existing(ctx context.Context, kind kg.Kind, ids []kg.ID) ([]kg.ID, error) {
	return collect(ctx, r, matchIDs(kind)+` RETURN id`, Params{"ids": plain(ids)}, firstID)
}

// IDsAfter pages through the IDs of a kind, in their order.
func (r Reader) IDsAfter(ctx context.Context, kind kg.Kind, after kg.ID, limit int) ([]kg.ID, error) {
	return collect(ctx, r, fmt.Sprintf(`MATCH (n:%s) WHERE n.id > $after RETURN n.id ORDER BY n.id LIMIT $limit`, kind),
		Params{"after": string(after), "limit": limit}, firstID)
}

// Count is the number of nodes of a kind.
func (r Reader) Count(ctx context.Context, kind kg.Kind) (count int, err error) {
	err = r.run(ctx, fmt.Sprintf(`MATCH (n:%s) RETURN count(n)`, kind), nil, func(row []any) error {
		count = int(as[int64](row[0]))
		return nil
	})
	return count, err
}

// Save writes indexed nodes that are known to be new, and rewrites others that exist. It leaves
// anybody else's properties and edges, and an existing review's predictions.
func Save[N kg.Node](ctx context.Context, tx *Tx, added, updated []N) error {
	tx.Added(kg.IDsOf(added)...)
	tx.Updated(kg.IDsOf(updated)...)
	tx.created = append(tx.created, kg.NodesAs[kg.Node](added)...)
	creates, updates := byKind(added), byKind(updated)
	for _, schema := range kg.Schemas(kg.Indexed) {
		s := shapes[schema.Kind]
		if err := s.write(ctx, tx, creates[s.Kind], true); err != nil {
			return fmt.Errorf("create %s nodes: %w", s.Kind, err)
		}
		unlinked := slices.DeleteFunc(creates[s.Kind], func(node kg.Node) bool { return !s.linksToOwnKind(node) })
		if err := s.write(ctx, tx, append(updates[s.Kind], unlinked...), false); err != nil {
			return fmt.Errorf("update %s nodes: %w", s.Kind, err)
		}
	}
	return nil
}

// SetFields rewrites only some properties of nodes of one kind, which is much quicker than Save.
func SetFields[N kg.Node](ctx context.Context, tx *Tx, nodes []N, names ...string) error {
	if len(nodes) == 0 {
		return nil
	}
	tx.Updated(kg.IDsOf(nodes)...)
	schema, rows := kg.SchemaOf(nodes[0]), make([]any, len(nodes))
	for i, node := range nodes {
		values := Params{}
		for _, name := range names {
			values[name] = toNeo4j(schema.Field(name).Value(node))
		}
		rows[i] = []any{string(node.NodeID()), values}
	}
	return tx.exec(ctx, matchRows(schema.Kind)+` SET n += row[1]`, Params{"rows": rows})
}

func byKind[N kg.Node](nodes []N) map[kg.Kind][]kg.Node {
	groups := map[kg.Kind][]kg.Node{}
	for _, node := range nodes {
		kind := kg.SchemaOf(node).Kind
		groups[kind] = append(groups[kind], node)
	}
	return groups
}

func firstID(row []any) kg.ID { return kg.ID(as[string](row[0])) }
