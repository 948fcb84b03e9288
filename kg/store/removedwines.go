package store

import (
	"context"

	"github.com/winegraph/winegraph/kg"
)

// Interactions do not hold a wine in the graph, and are not lost with it. They wait on a RemovedWine
// until a wine has that ID again, as it has when its file is imported once more.
const kindRemovedWine kg.Kind = "RemovedWine"

// setInteractionsAside goes before the deletion of a wine n, and binds aside to the IDs that it changed.
var setInteractionsAside = `CALL (n) {
	MATCH (n)<-[e:INTERACTED]-(c)
	MERGE (stub:RemovedWine {id: '` + kindRemovedWine.IDPrefix() + `' + n.id, wineId: n.id})
	CREATE (c)-[moved:INTERACTED]->(stub) SET moved = properties(e)
	RETURN collect(DISTINCT c.id) + collect(DISTINCT stub.id) AS aside
}`

// returnInteractions gives new wines the interactions that waited for them.
func (tx *Tx) returnInteractions(ctx context.Context, wines []*kg.Wine) error {
	if len(wines) == 0 {
		return nil
	}
	// Most graphs have none, and the count is free where thousands of seeks are not.
	if count, err := tx.Count(ctx, kindRemovedWine); err != nil || count == 0 {
		return err
	}
	return tx.run(ctx, `UNWIND $ids AS id `+seek(kindRemovedWine, "id", "$prefix + id")+` WITH id, n AS stub `+seek(kg.KindWine, "id", "id")+`
		CALL (stub, n) {
			MATCH (stub)<-[e:INTERACTED]-(c) CREATE (c)-[moved:INTERACTED]->(n) SET moved = properties(e)
			RETURN collect(DISTINCT c.id) AS customers
		}
		DETACH DELETE stub RETURN $prefix + id, customers`,
		Params{"ids": plain(kg.IDsOf(wines)), "prefix": kindRemovedWine.IDPrefix()}, func(row []any) error {
			tx.Removed(firstID(row))
			tx.Updated(texts[kg.ID](row[1])...)
			return nil
		})
}

func (tx *Tx) pruneRemovedWines(ctx context.Context) error {
	ids, err := collect(ctx, tx.Reader, `MATCH (n:RemovedWine) WHERE NOT (n)--() WITH n, n.id AS id DELETE n RETURN id`, nil, firstID)
	tx.Removed(ids...)
	return err
}
