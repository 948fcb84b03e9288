package store

import (
	"context"

	"github.com/winegraph/winegraph/kg"
)

// ReviewIDs lists, sorted, the reviews of each wine, taster and publication among some nodes. A wine's
// offers and listings are among them.
func (r Reader) ReviewIDs(ctx context.Context, of []kg.ID) (map[kg.ID][]kg.ID, error) {
	found := map[kg.ID][]kg.ID{}
	for _, name := range []string{"wine", "taster", "publication"} {
		edge := kg.ReviewSchema.Field(name)
		ids := kg.OfKind(of, edge.Target)
		if len(ids) == 0 {
			continue
		}
		link := "(r:Review)" + pattern(edge) + "(n)"
		if edge.Target == kg.KindWine {
			link = "(r)-[" + rowEdges + "]->(n)"
		}
		err := r.run(ctx, matchIDs(edge.Target)+` RETURN id, [`+link+` | r.id]`, Params{"ids": plain(ids)}, func(row []any) error {
			found[firstID(row)] = kg.Distinct(texts[kg.ID](row[1]))
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return found, nil
}

// TitleKeys reads the Key of each of some reviews, offers and listings.
func (r Reader) TitleKeys(ctx context.Context, ids []kg.ID) (map[kg.ID]string, error) {
	keys := map[kg.ID]string{}
	for _, kind := range kg.RowKinds() {
		if err := r.run(ctx, matchIDs(kind)+` RETURN id, n.key`, Params{"ids": plain(kg.OfKind(ids, kind))}, func(row []any) error {
			keys[firstID(row)] = as[string](row[1])
			return nil
		}); err != nil {
			return nil, err
		}
	}
	return keys, nil
}

// WinesOf lists a winery's wines.
func (r Reader) WinesOf(ctx context.Context, winery kg.ID) ([]kg.ID, error) {
	return collect(ctx, r, seek(kg.KindWinery, "id", "$id")+` MATCH (n)<-[:MADE_BY]-(w:Wine) RETURN w.id`, Params{"id": string(winery)}, firstID)
}

// SetDiffersFrom makes a wine or a winery differ from just those of the others that exist, and them from it.
func (tx *Tx) SetDiffersFrom(ctx context.Context, id kg.ID, others []kg.ID) error {
	kind := id.Kind()
	if kind != kg.KindWine && kind != kg.KindWinery {
		return nil
	}
	return tx.run(ctx, `WITH COLLECT { `+matchIDs(kind)+` WHERE id <> $id RETURN n } AS others `+seek(kind, "id", "$id")+`
		WITH n, others, [(n)-[e:DIFFERS_FROM]-(t) WHERE NOT t IN others | e] AS stale, [(n)-[:DIFFERS_FROM]-(t) | t.id] AS before
		FOREACH (e IN stale | DELETE e)
		FOREACH (t IN others | MERGE (n)-[:DIFFERS_FROM]->(t) MERGE (t)-[:DIFFERS_FROM]->(n))
		RETURN [n.id] + before + [t IN others | t.id]`,
		Params{"id": string(id), "ids": plain(others)}, func(row []any) error {
			tx.Updated(texts[kg.ID](row[0])...)
			return nil
		})
}
