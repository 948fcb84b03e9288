// Package money converts prices to the graph's currency.
package money

import (
	"cmp"
	"math"

	"github.com/winegraph/winegraph/kg"
)

// USD is the currency of a review's Price, and of a graph that names none.
const USD = "USD"

// Rates are an operator's. The zero value has the US dollar, and converts nothing.
type Rates struct {
	// Code is the ISO 4217 code of the graph's currency.
	Code string `json:"currency,omitempty"`
	// Worth has what one unit of each other currency is worth in it.
	Worth map[string]float64 `json:"worth,omitempty"`
}

// Currency is the graph's.
func (r Rates) Currency() string { return cmp.Or(r.Code, USD) }

// In is the same rates for a graph with another currency. It is empty if that one has no rate.
func (r Rates) In(currency string) Rates {
	if currency == r.Currency() {
		return r
	}
	rebased, unit := Rates{Code: currency, Worth: map[string]float64{}}, r.Worth[currency]
	if unit > 0 {
		for code, worth := range r.Worth {
			rebased.Worth[code] = worth / unit
		}
		rebased.Worth[r.Currency()] = 1 / unit
		delete(rebased.Worth, currency)
	}
	return rebased
}

// Convert gives an amount in the graph's currency, to the cent, or nil if there is no rate.
func (r Rates) Convert(amount *float64, currency string) *float64 {
	if amount == nil || currency == r.Currency() {
		return amount
	}
	if worth := r.Worth[currency]; worth > 0 {
		return new(math.Round(*amount*worth*100) / 100)
	}
	return nil
}

// Conversion gives a review's or a listing's price for 750 ml in the graph's currency, where that is not its own.
func (r Rates) Conversion(f *kg.ReviewFacts) kg.Conversion {
	if f.Price != nil && r.Currency() == USD || f.Price == nil && f.ListPrice == nil {
		return kg.Conversion{}
	}
	price := r.Convert(f.Price, USD)
	if listed := r.Convert(f.ListPrice, f.Currency); listed != nil {
		price = new(kg.PerBottle(*listed, f.BottleML, nil))
	}
	return kg.Conversion{IsConverted: price != nil || f.Price != nil, ConvertedPrice: price}
}
