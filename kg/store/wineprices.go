package store

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"reflect"

	"github.com/winegraph/winegraph/kg"
)

// priceEvidence is, for the wine n, the list that priceOf reads.
var priceEvidence = fmt.Sprintf(`[
	[(n)<-[:OFFERS]-(r) WHERE r.inStock AND NOT r.withdrawn | [r.convertedPrice, r.bottleMl, r.pack]],
	[(n)<-[:REVIEWS]-(r) WHERE NOT coalesce(r.priceSuspect, false) | %[1]s], [(n)<-[:LISTS]-(r) | %[1]s]]`,
	`CASE WHEN r.converted THEN r.convertedPrice ELSE r.price END`)

// priceOf is a wine's lowest price in stock, or else the mean of its reviews' prices, or else of its listings'.
func priceOf(evidence any) *float64 {
	parts := as[[]any](evidence)
	var offers []*kg.Offer
	for _, item := range as[[]any](parts[0]) {
		values := as[[]any](item)
		offers = append(offers, &kg.Offer{
			ConvertedPrice: number(values[0]), OfferFacts: kg.OfferFacts{InStock: true, BottleML: integer(values[1]), Pack: integer(values[2])},
		})
	}
	return cmp.Or(kg.LowestInStock(offers...), meanOf(parts[1]), meanOf(parts[2]))
}

// meanOf passes over what is no number. It rounds, so that the order of the values does not show.
func meanOf(values any) *float64 {
	var sum, count float64
	for _, value := range as[[]any](values) {
		if known := number(value); known != nil {
			sum, count = sum+*known, count+1
		}
	}
	if count == 0 {
		return nil
	}
	return new(math.Round(sum/count*1e9) / 1e9)
}

// Reprice brings up to date the prices of the wines of some reviews, listings or offers, all of one kind.
func (tx *Tx) Reprice(ctx context.Context, ids []kg.ID) error {
	if len(ids) == 0 {
		return nil
	}
	var changed []*kg.Wine
	err := tx.run(ctx, matchIDs(ids[0].Kind())+` MATCH (n)-[`+rowEdges+`]->(wine) WITH DISTINCT wine AS n RETURN n.id, n.price, `+priceEvidence,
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
