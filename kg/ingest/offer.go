package ingest

import (
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/ingest/cell"
)

// offerFacts are the fields that a patch may name.
var offerFacts = kg.OfferFactNames()

// CleanOffer is the one normalisation that every patch of an offer goes through. It trims, rounds the
// price to cents, spells the currency and tags in one way, and holds each fact to its limits.
// Cleaning twice changes nothing. Its errors blame a field by its name in kg.OfferSchema.
func CleanOffer(patch kg.OfferPatch) (kg.OfferPatch, error) {
	if err := cleanOffer(&patch); err != nil {
		return kg.OfferPatch{}, err
	}
	return patch, nil
}

func cleanOffer(patch *kg.OfferPatch) error {
	for _, name := range patch.Fields {
		if !slices.Contains(offerFacts, name) {
			return kg.InvalidField("fields", "%.40q is not a fact of an offer", name)
		}
	}
	o := &patch.OfferFacts
	for _, name := range offerFacts {
		f := kg.OfferSchema.Field(name)
		err := f.Check(o)
		if text, isText := f.Pointer(o).(*string); isText {
			err = cleanText(name, text, f.Limit)
		}
		if err != nil {
			return err
		}
	}
	if o.Price != nil {
		o.Price = new(math.Round(*o.Price*100) / 100)
	}
	if o.Currency != "" {
		code, known := cell.Currency(o.Currency)
		if !known {
			return kg.InvalidField("currency", "%.20q is not a currency code such as EUR", o.Currency)
		}
		o.Currency = settleCurrency(code)
	}
	for _, link := range [][2]string{{"url", o.URL}, {"imageUrl", o.ImageURL}} {
		if name, address := link[0], link[1]; address != "" {
			if err := checkURL(address); err != nil {
				return kg.InvalidField(name, "%s %v", name, err)
			}
		}
	}
	if err := checkCode(o.Barcode); err != nil {
		return kg.InvalidField("barcode", "barcode %v", err)
	}
	if err := checkCode(o.SKU); err != nil {
		return kg.InvalidField("sku", "sku %q %v", o.SKU, err)
	}
	tags, err := cleanList("tags", o.Tags, kg.MaxTags)
	o.Tags = nil
	for _, tag := range tags {
		if tag = strings.ToLower(tag); !slices.Contains(o.Tags, tag) {
			o.Tags = append(o.Tags, tag)
		}
	}
	return err
}

// checkCode finds a long number that has lost its last digits, such as 8.5E+11.
func checkCode(code string) error {
	if cell.HasExponent(code) {
		return errors.New("was rounded by a spreadsheet; export its column as text")
	}
	return nil
}
