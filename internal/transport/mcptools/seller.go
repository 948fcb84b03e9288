package mcptools

import (
	"context"
	"net/http"
	"net/url"

	"github.com/winegraph/winegraph/internal/mirror"
	"github.com/winegraph/winegraph/internal/search"
	"github.com/winegraph/winegraph/kg"
)

type stockKey struct{}

// HoldTo keeps the tools that are called with the context to what a seller has in stock.
func (t *Tools) HoldTo(ctx context.Context, seller string) (context.Context, error) {
	stock, err := search.StockOf(t.Mirror.View(), seller)
	return context.WithValue(ctx, stockKey{}, stock), err
}

// stockOf is nil unless the tools are held to a seller.
func stockOf(ctx context.Context) *kg.WineFilter {
	stock, _ := ctx.Value(stockKey{}).(*kg.WineFilter)
	return stock
}

// holdByURL refuses a seller that it cannot read, since the client would otherwise get the whole graph.
func (t *Tools) holdByURL(r *http.Request) (context.Context, error) {
	query, err := url.ParseQuery(r.URL.RawQuery)
	switch sellers := query["seller"]; {
	case err != nil:
		return nil, kg.Errorf(kg.Invalid, "the URL's query is not percent-encoded: %.200v", err)
	case len(sellers) > 1:
		return nil, kg.InvalidField("seller", "name one seller")
	case len(sellers) == 1:
		return t.HoldTo(r.Context(), sellers[0])
	}
	return r.Context(), nil
}

type offer struct {
	Seller      string   `json:"seller"`
	SKU         string   `json:"sku,omitempty"`
	Price       *float64 `json:"price,omitempty" jsonschema:"as on the shelf, for pack bottles of bottleMl"`
	Currency    string   `json:"currency,omitempty"`
	BottleML    *int     `json:"bottleMl,omitempty"`
	Pack        *int     `json:"pack,omitempty"`
	InStock     bool     `json:"inStock"`
	URL         string   `json:"url,omitempty"`
	Description string   `json:"description,omitempty" jsonschema:"the seller's own words, and no review"`
}

func offerOf(o *kg.Offer, find kg.TermLookup) offer {
	return offer{
		Seller: find.Name(o.SellerID), SKU: o.SKU, Price: o.Price, Currency: o.Currency,
		BottleML: o.BottleML, Pack: o.Pack, InStock: o.InStock, URL: o.URL,
	}
}

// cheapestOffers loads those of a wine's offers that the tools may show.
func cheapestOffers(ctx context.Context, view *mirror.View, wine kg.ID, limit int) ([]*kg.Offer, error) {
	var shown *kg.OfferFilter
	if stock := stockOf(ctx); stock != nil {
		shown = stock.Offer
	}
	offers, err := view.Linked(wine, kg.KindOffer).FilterOffers(shown)
	if err != nil {
		return nil, err
	}
	page, err := offers.Page(nil, kg.Window{First: &limit})
	if err != nil {
		return nil, err
	}
	return view.Loaders.Offers.LoadAll(ctx, page.IDs)
}

// stocked is the seller's cheapest offer of a wine. It is nil if there is none, or the tools are not held.
func stocked(ctx context.Context, view *mirror.View, wine kg.ID) (*kg.Offer, error) {
	if stockOf(ctx) == nil {
		return nil, nil
	}
	offers, err := cheapestOffers(ctx, view, wine, 1)
	if len(offers) == 0 {
		return nil, err
	}
	return offers[0], err
}
