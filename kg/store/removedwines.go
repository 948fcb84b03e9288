package store

import (
	"context"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/identity"
)

// Interactions do not hold a wine in the graph, and are not lost with it. If its rows moved to another
// wine, as when a shop retitles a product, they follow. Otherwise they wait on a RemovedWine until a wine
// has that ID again, as it has when its file is imported once more.
const kindRemovedWine kg.Kind = "RemovedWine"

// setInteractionsAside goes before the deletion of a wine n, and binds aside to the IDs that it changed.
var setInteractionsAside = `CALL (n) {
	MATCH (n)<-[e:INTERACTED]-(c)
	OPTIONAL MATCH (heir:Wine {id: $heirs[n.id]}) USING INDEX heir:Wine(id) WHERE NOT heir.id IN $ids
	FOREACH (_ IN CASE WHEN heir IS NULL THEN [] ELSE [1] END | CREATE (c)-[moved:INTERACTED]->(heir) SET moved = properties(e))
	WITH e, c, heir, '` + kindRemovedWine.IDPrefix() + `' + n.id AS stubID
	FOREACH (_ IN CASE WHEN heir IS NULL THEN [1] ELSE [] END |
		MERGE (stub:RemovedWine {id: stubID, wineId: n.id}) CREATE (c)-[moved:INTERACTED]->(stub) SET moved = properties(e))
	RETURN collect(DISTINCT c.id) + collect(DISTINCT stubID) AS aside
}`

// noteHeirs comes before a plan's rows are rewritten, and remembers which wines they leave for which.
func (tx *Tx) noteHeirs(ctx context.Context, plan *identity.Plan) error {
	moves := map[kg.Kind][]any{}
	for _, r := range plan.Reviews.Updated {
		moves[kg.KindReview] = append(moves[kg.KindReview], []any{string(r.ID), string(r.WineID)})
	}
	for _, o := range plan.Offers.Updated {
		moves[kg.KindOffer] = append(moves[kg.KindOffer], []any{string(o.ID), string(o.WineID)})
	}
	for _, l := range plan.Listings.Updated {
		moves[kg.KindListing] = append(moves[kg.KindListing], []any{string(l.ID), string(l.WineID)})
	}
	if len(moves) == 0 {
		return nil
	}
	if none, err := tx.isUnused(ctx, kg.KindCustomer); err != nil || none {
		return err
	}
	for kind, rows := range moves {
		err := tx.run(ctx, matchRows(kind)+` MATCH (n)-[`+rowEdges+`]->(w) WHERE w.id <> row[1] RETURN w.id, row[1]`, Params{"rows": rows},
			func(row []any) error {
				tx.heirs[as[string](row[0])] = row[1]
				return nil
			})
		if err != nil {
			return err
		}
	}
	return nil
}

// returnInteractions gives new wines the interactions that waited for them.
func (tx *Tx) returnInteractions(ctx context.Context, wines []*kg.Wine) error {
	if len(wines) == 0 {
		return nil
	}
	if none, err := tx.isUnused(ctx, kindRemovedWine); err != nil || none {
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
