package store

import (
	"cmp"
	"context"
	"reflect"

	"github.com/winegraph/winegraph/kg"
)

// priceEvidence gives, for the wine n, the list that priceOf reads.
const priceEvidence = `
	CALL (n) {
		MATCH (n)<-[` + rowEdges + `]-(r)
		WITH r, CASE WHEN r.priceSuspect THEN null WHEN r.converted THEN r.convertedPrice ELSE toFloatOrNull(r.price) END AS price
		RETURN [
			round(avg(CASE WHEN r:Review THEN price END), 9), round(avg(CASE WHEN r:Listing THEN price END), 9),
			collect(CASE WHEN r.inStock AND NOT r.withdrawn THEN [r.convertedPrice, r.bottleMl, r.pack] END)
		] AS prices
	}`

// priceOf is a wine's lowest price in stock, or else the mean of its reviews' prices, or else of its listings'.
func priceOf(evidence any) *float64 {
	parts := as[[]any](evidence)
	var offers []*kg.Offer
	for _, item := range as[[]any](parts[2]) {
		values := as[[]any](item)
		offer := &kg.Offer{ConvertedPrice: number(values[0]), OfferFacts: kg.OfferFacts{InStock: true}}
		for i, name := range []string{"bottleMl", "pack"} {
			kg.OfferSchema.Field(name).Set(offer, fromNeo4j(kg.TypeInt, values[1+i]))
		}
		offers = append(offers, offer)
	}
	return cmp.Or(kg.LowestInStock(offers...), number(parts[0]), number(parts[1]))
}

// Reprice brings up to date the prices of the wines of some reviews, listings or offers, all of one kind.
func (tx *Tx) Reprice(ctx context.Context, ids []kg.ID) error {
	if len(ids) == 0 {
		return nil
	}
	var changed []*kg.Wine
	err := tx.run(ctx, matchIDs(ids[0].Kind())+` MATCH (n)-[`+rowEdges+`]->(wine) WITH DISTINCT wine AS n`+priceEvidence+` RETURN n.id, n.price, prices`,
		Params{"ids": plain(ids)}, func(row []any) error {
			if price := priceOf(row[2]); !reflect.DeepEqual(price, number(row[1])) {
				changed = append(changed, &kg.Wine{Identity: kg.Identity{ID: firstID(row)}, Price: price})
			}
			return nil
		})
	if err != nil {
		return err
	}
	return SetFields(ctx, tx, changed, "price")
}
