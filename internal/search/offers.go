package search

import (
	"context"
	"fmt"
	"slices"

	"github.com/winegraph/winegraph/internal/mirror"
	"github.com/winegraph/winegraph/internal/search/prose"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/index"
)

// StockOf selects the wines that a seller has in stock. One that the graph lacks is an error.
func StockOf(view *mirror.View, seller string) (*kg.WineFilter, error) {
	if found := view.Resolve(kg.KindSeller, seller); len(found) == 1 {
		return &kg.WineFilter{Offer: &kg.OfferFilter{Seller: []string{string(found[0].ID)}, InStock: new(true)}}, nil
	}
	return nil, kg.Errorf(kg.NotFound, "there is no seller named %.80q; `winegraph import --seller NAME FILE` adds one", seller)
}

// OffersOf loads, by wine, the offer that gives each its price in a selection. There are none if
// the selection's filter asked for no offer.
func OffersOf(ctx context.Context, view *mirror.View, among *index.Selection, wines []*kg.Wine) (map[kg.ID]*kg.Offer, error) {
	if !among.HasShelfPrices() {
		return nil, nil
	}
	offers, err := view.Loaders.Offers.LoadAll(ctx, slices.DeleteFunc(mapWines(wines, among.OfferOf), func(id kg.ID) bool { return id == "" }))
	byWine := make(map[kg.ID]*kg.Offer, len(offers))
	for _, offer := range offers {
		byWine[offer.WineID] = offer
	}
	return byWine, err
}

// descriptionsOf loads the wines' offers that have a description, as index.Selection.Described lists them.
func descriptionsOf(ctx context.Context, view *mirror.View, among *index.Selection, wines []*kg.Wine) ([]*kg.Offer, error) {
	return view.Loaders.Offers.LoadAll(ctx, slices.Concat(mapWines(wines, func(wine kg.ID) []kg.ID {
		ids := among.Described(wine)
		return ids[:min(len(ids), maxTextsRead)]
	})...))
}

func mapWines[T any](wines []*kg.Wine, of func(kg.ID) T) []T {
	all := make([]T, len(wines))
	for i, wine := range wines {
		all[i] = of(wine.ID)
	}
	return all
}

// ShelfPrice is an offer's price in words, with its size if that is not one usual bottle. It is empty if there is no price.
func ShelfPrice(offer *kg.Offer) string {
	if offer.Price == nil {
		return ""
	}
	price := prose.Money(*offer.Price, offer.Currency)
	switch isPack, ml := offer.Pack != nil && *offer.Pack > 1, offer.BottleML; {
	case isPack && ml != nil:
		return fmt.Sprintf("%s for %d × %d ml", price, *offer.Pack, *ml)
	case isPack:
		return fmt.Sprintf("%s for %d bottles", price, *offer.Pack)
	case ml != nil && *ml != kg.StandardML:
		return fmt.Sprintf("%s for %d ml", price, *ml)
	}
	return price
}
