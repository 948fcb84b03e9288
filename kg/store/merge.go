package store

import (
	"context"
	"fmt"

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
	for _, m := range merges {
		kind := m.From.Kind()
		err := tx.run(ctx, seek(kind, "id", "$from")+` WITH n AS old `+seek(kind, "id", "$into")+`
			CALL (old, n) {
				MATCH (old)<-[e]-(t WHERE t <> old)
				WHERE NOT type(e) IN $declaredEdges OR t <> n AND NOT EXISTS { (n)<-[same]-(t) WHERE type(same) = type(e) }
				CREATE (n)<-[moved:$(type(e))]-(t) SET moved = properties(e)
				RETURN collect(t.id) AS linked
			}
			CALL (old, n) {
				MATCH (old)-[e]->(t) WHERE NOT type(e) IN $ownEdges
				WITH e, CASE t WHEN old THEN n ELSE t END AS t
				CREATE (n)-[moved:$(type(e))]->(t) SET moved = properties(e)
			}
			FOREACH (name IN [name IN keys(old) WHERE NOT name IN $ownProperties AND n[name] IS NULL] | SET n[name] = old[name])
			SET n:$(labels(old))
			DETACH DELETE old
			RETURN linked`,
			Params{
				"from": string(m.From), "into": string(m.Into), "ownEdges": edgeTypes(shapes[kind]),
				"declaredEdges": declared, "ownProperties": propertiesOf(shapes[kind].Schema),
			},
			func(row []any) error {
				tx.Updated(texts[kg.ID](row[0])...)
				return nil
			})
		if err != nil {
			return fmt.Errorf("merge %s into %s: %w", m.From, m.Into, err)
		}
		tx.Removed(m.From)
	}
	return nil
}

func edgeTypes(s *shape) []string {
	types := []string{}
	for _, e := range s.edges {
		types = append(types, e.Edge)
	}
	return types
}
