package store

import (
	"context"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/prices"
)

// Quoted is a review's price, with the verdict that the graph holds on it. A review that has lost
// its price since has one of 0.
type Quoted struct {
	ReviewID kg.ID
	prices.Quote
	kg.PriceVerdict
}

// quoteProjection reads the reviews of the wines w, which have been given their cuvee and winery.
const quoteProjection = `
	MATCH (w)<-[:REVIEWS]-(r) WHERE r.price IS NOT NULL OR r.priceSuspect OR r.priceWinery IS NOT NULL
	RETURN r.id, w.id, cuvee, winery, toFloatOrNull(r.price), toIntegerOrNull(r.points), toIntegerOrNull(w.vintage),
		r.priceSuspect, r.peerPrice, r.priceWinery`

const (
	cuveeOfWine  = `[(w)-[:VINTAGE_OF]->(t) | t.id][0] AS cuvee`
	wineryOfWine = `[(w)-[:MADE_BY]->(t) | t.id][0] AS winery`
)

// quotedWines goes from a node n of each kind to its wines. A wine that has a cuvée is read with that.
var quotedWines = []struct {
	kind  kg.Kind
	match string
}{
	{kg.KindCuvee, ` MATCH (n)<-[:VINTAGE_OF]-(w) WITH w, id AS cuvee, ` + wineryOfWine},
	{kg.KindWine, ` WHERE NOT EXISTS { (n)-[:VINTAGE_OF]->() } WITH n AS w WITH w, null AS cuvee, ` + wineryOfWine},
	{kg.KindWinery, ` MATCH (n)<-[:MADE_BY]-(w) WITH w, id AS winery, ` + cuveeOfWine},
}

// Quotes reads all the prices of cuvées, of wineries, and of wines that have no cuvée.
func (r Reader) Quotes(ctx context.Context, ids []kg.ID) (all []Quoted, err error) {
	for _, from := range quotedWines {
		ofKind := kg.OfKind(distinct(ids), from.kind)
		if len(ofKind) == 0 {
			continue
		}
		quotes, err := collect(ctx, r, matchIDs(from.kind)+from.match+quoteProjection, Params{"ids": plain(ofKind)}, decodeQuoted)
		if err != nil {
			return nil, err
		}
		all = append(all, quotes...)
	}
	return all, nil
}

func decodeQuoted(row []any) Quoted {
	id := func(value any) kg.ID { return kg.ID(as[string](value)) }
	return Quoted{
		ReviewID:     firstID(row),
		Quote:        prices.Quote{Wine: id(row[1]), Cuvee: id(row[2]), Winery: id(row[3]), Price: as[float64](row[4]), Points: integer(row[5]), Vintage: integer(row[6])},
		PriceVerdict: kg.PriceVerdict{PriceSuspect: as[bool](row[7]), PeerPrice: number(row[8]), PriceWinery: as[string](row[9])},
	}
}

// PricedAgainst lists the cuvées, or the wines that have none, with a price whose verdict rests on one of the wineries.
func (r Reader) PricedAgainst(ctx context.Context, wineries []kg.ID) ([]kg.ID, error) {
	if len(wineries) == 0 {
		return nil, nil
	}
	return collect(ctx, r, `UNWIND $ids AS id `+seek(kg.KindReview, "priceWinery", "id")+`
		MATCH (n)-[:REVIEWS]->(w) WITH w, `+cuveeOfWine+` RETURN DISTINCT coalesce(cuvee, w.id)`, Params{"ids": plain(distinct(wineries))}, firstID)
}

// SuspectReviews lists those of an import's reviews whose price is suspect.
func (r Reader) SuspectReviews(ctx context.Context, importID kg.ID) ([]kg.ID, error) {
	return collect(ctx, r, `MATCH (n:Review) USING INDEX n:Review(peerPrice) WHERE n.peerPrice > 0 AND $import IN n.imports RETURN n.id`,
		Params{"import": string(importID)}, firstID)
}
