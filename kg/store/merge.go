package store

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/identity"
)

// merge deletes nodes, and gives the ones that are kept all that is not the deleted ones' own to
// lose: the edges that lead to them, and anybody else's edges, properties and labels. Only an
// edge of winegraph's own is dropped for being a repeat or a loop.
func (tx *Tx) merge(ctx context.Context, merges []identity.Merge) error {
	var declared []string
	for _, s := range shapes {
		declared = append(declared, edgeTypes(s)...)
	}
	rows := map[kg.Kind][]any{}
	for _, m := range merges {
		rows[m.From.Kind()] = append(rows[m.From.Kind()], []any{string(m.From), string(m.Into)})
		tx.Removed(m.From)
	}
	for _, kind := range slices.Sorted(maps.Keys(rows)) {
		// The outer CALL lets each merge see what the earlier ones wrote.
		err := tx.run(ctx, `UNWIND $rows AS row CALL (row) {
			`+seek(kind, "id", "row[0]")+` WITH row, n AS old `+seek(kind, "id", "row[1]")+`
			CALL (old, n) {
				MATCH (old)<-[e]-(t WHERE t <> old)
				WHERE NOT type(e) IN $declaredEdges OR t <> n AND NOT EXISTS { (n)<-[same]-(t) WHERE type(same) = type(e) }
				CREATE (n)<-[moved:$(type(e))]-(t) SET moved = properties(e)
				RETURN collect(t.id) AS sources
			}
			CALL (old, n) {
				MATCH (old)-[e]->(t) WHERE NOT type(e) IN $ownEdges
				WITH e, CASE t WHEN old THEN n ELSE t END AS t
				CREATE (n)-[moved:$(type(e))]->(t) SET moved = properties(e)
				RETURN collect(t.id) AS targets
			}
			FOREACH (name IN [name IN keys(old) WHERE NOT name IN $ownProperties AND n[name] IS NULL] | SET n[name] = old[name])
			SET n:$(labels(old))
			DETACH DELETE old
			RETURN sources + targets AS linked
			} RETURN linked`,
			Params{"rows": rows[kind], "ownEdges": edgeTypes(shapes[kind]), "declaredEdges": declared, "ownProperties": propertiesOf(shapes[kind].Schema)},
			func(row []any) error {
				tx.Updated(texts[kg.ID](row[0])...)
				return nil
			})
		if err != nil {
			return fmt.Errorf("merge %s nodes: %w", kind, err)
		}
	}
	return nil
}

// kindsWithFormerIDs are those that are merged or renamed.
var kindsWithFormerIDs = []kg.Kind{kg.KindWine, kg.KindWinery, kg.KindTaster, kg.KindPublication, kg.KindRegion, kg.KindVariety}

// Successors finds, for those of the IDs that are former ones, the nodes that they now lead to.
func (r Reader) Successors(ctx context.Context, ids []kg.ID) (map[kg.ID]kg.ID, error) {
	successors := map[kg.ID]kg.ID{}
	for _, kind := range kindsWithFormerIDs {
		ofKind := kg.OfKind(ids, kind)
		if len(ofKind) == 0 {
			continue
		}
		// The index holds only the few nodes that have any.
		err := r.run(ctx, fmt.Sprintf(`MATCH (n:%s) USING INDEX n:%[1]s(formerIds) WHERE n.formerIds IS NOT NULL
			UNWIND n.formerIds AS id WITH n, id WHERE id IN $ids AND NOT EXISTS { (:%[1]s {id: id}) } RETURN id, n.id`, kind),
			Params{"ids": plain(ofKind)}, func(row []any) error {
				successors[firstID(row)] = kg.ID(as[string](row[1]))
				return nil
			})
		if err != nil {
			return nil, err
		}
	}
	return successors, nil
}

// Current lists the IDs in their order, each former one replaced by that of the node that it leads to.
func (r Reader) Current(ctx context.Context, ids ...kg.ID) ([]kg.ID, error) {
	successors, err := r.Successors(ctx, ids)
	current := make([]kg.ID, len(ids))
	for i, id := range ids {
		current[i] = cmp.Or(successors[id], id)
	}
	return current, err
}

func edgeTypes(s *shape) []string {
	types := []string{}
	for _, e := range s.edges {
		types = append(types, e.Edge)
	}
	return types
}
