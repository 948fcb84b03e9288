package store

import (
	"context"

	"github.com/winegraph/winegraph/kg"
)

// Wines reads those of the wines that exist, in any order.
func (r Reader) Wines(ctx context.Context, ids []kg.ID) ([]*kg.Wine, error) {
	return byID[*kg.Wine](ctx, r, kg.KindWine, ids)
}

// WinesByKey reads the wines that have one of the keys.
func (r Reader) WinesByKey(ctx context.Context, keys []string) ([]*kg.Wine, error) {
	if len(keys) == 0 {
		return nil, nil
	}
	return read[*kg.Wine](ctx, r, shapes[kg.KindWine], "UNWIND $keys AS key "+seek(kg.KindWine, "key", "key"), Params{"keys": keys})
}

// deriveWines sets the wines' points and price from their reviews. Rounding keeps a mean of
// exactly 90 from coming out a hair below.
func (tx *Tx) deriveWines(ctx context.Context, ids []kg.ID) error {
	if len(ids) == 0 {
		return nil
	}
	tx.Updated(ids...)
	return tx.exec(ctx, matchIDs(kg.KindWine)+`
		CALL (n) {
			MATCH (n)<-[:REVIEWS]-(r)
			WITH toFloatOrNull(r.points) AS points, toFloatOrNull(r.price) AS price
			RETURN avg(points) AS points, avg(price) AS price
		}
		SET n.points = round(points, 9), n.price = round(price, 9)`, Params{"ids": plain(ids)})
}
