package store

import (
	"context"
	"fmt"
	"slices"

	"github.com/winegraph/winegraph/kg"
)

// DeleteRows deletes reviews with their predictions, or else offers or listings. The caller then tidies up their wines and terms.
func (tx *Tx) DeleteRows(ctx context.Context, ids []kg.ID) error {
	if len(ids) == 0 {
		return nil
	}
	tx.Removed(ids...)
	return tx.exec(ctx, matchIDs(ids[0].Kind())+`
		FOREACH (p IN [(n)<-[:ABOUT]-(p:Prediction) | p] | DETACH DELETE p) DETACH DELETE n`, Params{"ids": plain(ids)})
}

// Prune deletes those of the wines and terms that have no edges but their own links, and then
// tries what they linked to. A node with anybody else's edge or property stays.
func (tx *Tx) Prune(ctx context.Context, ids []kg.ID) error {
	for len(ids) > 0 {
		candidates := distinct(ids)
		ids = nil
		for _, schema := range slices.Backward(kg.Schemas(kg.Indexed)) {
			released, err := shapes[schema.Kind].prune(ctx, tx, candidates)
			if err != nil {
				return err
			}
			ids = append(ids, released...)
		}
	}
	return nil
}

func (s *shape) prune(ctx context.Context, tx *Tx, candidates []kg.ID) (released []kg.ID, err error) {
	ids := kg.OfKind(candidates, s.Kind)
	if len(ids) == 0 {
		return nil, nil
	}
	ownEdges, twins := "0", "[]"
	for _, e := range s.edges {
		ownEdges += fmt.Sprintf(" + COUNT { (n)%s() }", pattern(e))
		if e.Mutual {
			ownEdges += fmt.Sprintf(" + COUNT { (n)<-[:%s]-() }", e.Edge)
			twins += fmt.Sprintf(" + [(n)<-[:%s]-(t) | t.id]", e.Edge)
		}
	}
	before := ""
	if s.Kind == kg.KindWine {
		ownEdges, before, twins = ownEdges+" + COUNT { (n)<-[:INTERACTED]-() }", setInteractionsAside, twins+" + aside"
	}
	err = tx.run(ctx, matchIDs(s.Kind)+`
		WHERE COUNT { (n)--() } = `+ownEdges+` AND all(name IN keys(n) WHERE name IN $own) `+before+`
		WITH n, id, [(n)-->(t) | t.id] AS released, `+twins+` AS twins DETACH DELETE n RETURN id, released, twins`,
		Params{"ids": plain(ids), "own": propertiesOf(s.Schema), "heirs": tx.heirs},
		func(row []any) error {
			tx.Removed(firstID(row))
			tx.Updated(texts[kg.ID](row[2])...)
			released = append(released, texts[kg.ID](row[1])...)
			return nil
		})
	return released, err
}

// distinct leaves the caller's list as it is.
func distinct(ids []kg.ID) []kg.ID { return kg.Distinct(slices.Clone(ids)) }
