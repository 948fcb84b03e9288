package store

import (
	"context"

	"github.com/winegraph/winegraph/kg"
)

var offerProperties = newShape(kg.OfferSchema, shapes[kg.KindOffer].properties)

// OffersWithoutEdges reads those of the offers that exist, much more quickly than Nodes does.
func (r Reader) OffersWithoutEdges(ctx context.Context, ids []kg.ID) ([]*kg.Offer, error) {
	return read[*kg.Offer](ctx, r, offerProperties, matchIDs(kg.KindOffer), Params{"ids": plain(ids)})
}

// ListedOffers lists those of a seller's offers that are not withdrawn.
func (r Reader) ListedOffers(ctx context.Context, seller kg.ID) ([]kg.ID, error) {
	return collect(ctx, r, seek(kg.KindSeller, "id", "$seller")+` MATCH (n)-[:SELLS]->(o:Offer) WHERE NOT o.withdrawn RETURN o.id`,
		Params{"seller": string(seller)}, firstID)
}

// ReplacedOffers lists the offers whose place some new ones take: those with no SKU, of the same seller, wine and size.
func (r Reader) ReplacedOffers(ctx context.Context, added []kg.ID) ([]kg.ID, error) {
	if len(added) == 0 {
		return nil, nil
	}
	return collect(ctx, r, matchIDs(kg.KindOffer)+` MATCH (n)-[:OFFERS]->()<-[:OFFERS]-(o)
		WHERE o.sku IS NULL AND NOT o.withdrawn AND (n.importId IS NULL OR coalesce(o.importId, '') <> n.importId)
			AND [coalesce(o.bottleMl, $standard), coalesce(o.pack, 1)] = [coalesce(n.bottleMl, $standard), coalesce(n.pack, 1)]
			AND [(o)<-[:SELLS]-(s) | s] = [(n)<-[:SELLS]-(s) | s]
		WITH DISTINCT o WHERE NOT o.id IN $ids RETURN o.id`, Params{"ids": plain(added), "standard": kg.StandardML}, firstID)
}

// LatestFeed is the newest import of a seller's, or nil.
func (r Reader) LatestFeed(ctx context.Context, seller kg.ID) (*kg.Import, error) {
	feeds, err := documents[kg.Import](ctx, r, `MATCH (n:Import {sellerId: $seller}) WITH n ORDER BY n.createdAt DESC LIMIT 1`, Params{"seller": string(seller)})
	if len(feeds) == 0 {
		return nil, err
	}
	return feeds[0], err
}
