package model

import (
	"github.com/99designs/gqlgen/graphql"

	"github.com/winegraph/winegraph/internal/catalog"
	"github.com/winegraph/winegraph/kg"
)

// OfferInput tells a field that was left out from one that is null.
type OfferInput struct {
	SKU                                           string
	Wine                                          *WineInput
	Price                                         graphql.Omittable[*float64]
	BottleML, Pack, Stock                         graphql.Omittable[*int]
	InStock                                       *bool
	Currency, Barcode, URL, ImageURL, Description graphql.Omittable[*string]
	Tags                                          graphql.Omittable[[]string]
}

// Draft is the change that it asks for.
func (in *OfferInput) Draft() (catalog.OfferDraft, error) {
	patch := kg.OfferPatch{
		OfferFacts: kg.OfferFacts{
			SKU: in.SKU, Price: in.Price.Value(), BottleML: in.BottleML.Value(), Pack: in.Pack.Value(), Stock: in.Stock.Value(),
			Currency: orZero(in.Currency.Value()), Barcode: orZero(in.Barcode.Value()), URL: orZero(in.URL.Value()),
			ImageURL: orZero(in.ImageURL.Value()), Description: orZero(in.Description.Value()), Tags: in.Tags.Value(),
		},
	}
	if patch.InStock = orZero(patch.Stock) > 0; in.InStock != nil {
		patch.InStock = *in.InStock
	}
	for name, isGiven := range map[string]bool{
		"price": in.Price.IsSet(), "bottleMl": in.BottleML.IsSet(), "pack": in.Pack.IsSet(), "stock": in.Stock.IsSet(),
		"currency": patch.Currency != "", "barcode": in.Barcode.IsSet(), "url": in.URL.IsSet(), "imageUrl": in.ImageURL.IsSet(),
		"description": in.Description.IsSet(), "tags": in.Tags.IsSet(), "inStock": in.InStock != nil || patch.Stock != nil, "withdrawn": true,
	} {
		if isGiven {
			patch.Fields = append(patch.Fields, name)
		}
	}
	draft := catalog.OfferDraft{Patch: patch}
	if in.Wine == nil {
		return draft, nil
	}
	wine := ReviewInput{Wine: in.Wine}
	draft.Wine = &catalog.Draft{}
	wine.ApplyTo(draft.Wine)
	return draft, wine.Check()
}

// OffersPayload is the offers as they are now.
type OffersPayload struct{ Offers []*kg.Offer }
