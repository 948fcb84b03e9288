package store

import (
	"context"

	"github.com/winegraph/winegraph/kg"
)

var wineShape = newShape(kg.KindWine,
	[]property[kg.Wine]{
		textProperty("id", func(w *kg.Wine) *kg.ID { return &w.ID }),
		textProperty("key", func(w *kg.Wine) *string { return &w.Key }),
		textProperty("title", func(w *kg.Wine) *string { return &w.Title }),
		textProperty("designation", func(w *kg.Wine) *string { return &w.Designation }),
		intProperty("vintage", func(w *kg.Wine) **int { return &w.Vintage }),
		flagProperty("nonVintage", func(w *kg.Wine) *bool { return &w.NonVintage }),
		textProperty("style", func(w *kg.Wine) *kg.Style { return &w.Style }),
		flagProperty("styleInferred", func(w *kg.Wine) *bool { return &w.StyleInferred }),
		floatProperty("alcohol", func(w *kg.Wine) **float64 { return &w.Alcohol }),
		textsProperty("skus", func(w *kg.Wine) *[]string { return &w.SKUs }),
		floatProperty("points", func(w *kg.Wine) **float64 { return &w.Points }),
		floatProperty("price", func(w *kg.Wine) **float64 { return &w.Price }),
	},
	toOne("MADE_BY", kg.KindWinery, func(w *kg.Wine) *kg.ID { return &w.WineryID }),
	toOne("FROM_REGION", kg.KindRegion, func(w *kg.Wine) *kg.ID { return &w.RegionID }),
	toMany("OF_VARIETY", kg.KindVariety, func(w *kg.Wine) *[]kg.ID { return &w.VarietyIDs }),
)

// Wines reads those of the wines that exist, in any order.
func (r Reader) Wines(ctx context.Context, ids []kg.ID) ([]*kg.Wine, error) {
	return r.wines(ctx, matchIDs(kg.KindWine), "ids", plain(ids))
}

// WinesByKey reads the wines that have one of the keys.
func (r Reader) WinesByKey(ctx context.Context, keys []string) ([]*kg.Wine, error) {
	return r.wines(ctx, "UNWIND $keys AS key "+seek(kg.KindWine, "key", "key"), "keys", keys)
}

func (r Reader) wines(ctx context.Context, match, param string, values []string) ([]*kg.Wine, error) {
	if len(values) == 0 {
		return nil, nil
	}
	return collect(ctx, r, match+" RETURN "+wineShape.projection, Params{param: values}, wineShape.decode)
}

// createWines writes wines that are known to be new.
func (tx *Tx) createWines(ctx context.Context, wines []*kg.Wine) error {
	tx.Added(kg.IDsOf(wines)...)
	tx.created.Wines = append(tx.created.Wines, wines...)
	return wineShape.write(ctx, tx, wineShape.create, wines)
}

// updateWines rewrites our properties and edges of wines, and leaves anybody else's.
func (tx *Tx) updateWines(ctx context.Context, wines []*kg.Wine) error {
	tx.Updated(kg.IDsOf(wines)...)
	return wineShape.write(ctx, tx, wineShape.update, wines)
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
