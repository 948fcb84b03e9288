package kg

import (
	"cmp"
	"math"
)

// StandardML is the size of a bottle, and the amount that a wine's price is for.
const StandardML = 750

// Conversion takes the place of a review's or a listing's Price where that is not in the graph's currency.
type Conversion struct {
	IsConverted bool
	// ConvertedPrice is for 750 ml. It is nil where there is no rate.
	ConvertedPrice *float64
}

// Or is the price in the graph's currency, given the one in US dollars.
func (c Conversion) Or(price *float64) *float64 {
	if c.IsConverted {
		return c.ConvertedPrice
	}
	return price
}

// PerBottle is the price of 750 ml, to the cent.
func PerBottle(price float64, bottleML, pack *int) float64 {
	ml := *cmp.Or(bottleML, new(StandardML)) * *cmp.Or(pack, new(1))
	return min(math.Round(price*StandardML/float64(max(ml, 1))*100)/100, MaxPrice)
}

// LowestInStock is the least that a standard bottle is offered at. Only if there is none do other
// sizes and packs count, by their price for 750 ml.
func LowestInStock(offers ...*Offer) *float64 {
	var standard, other *float64
	for _, o := range offers {
		if !o.InStock || o.Withdrawn || o.ConvertedPrice == nil || *o.ConvertedPrice <= 0 {
			continue
		}
		lowest := &other
		if (o.BottleML == nil || *o.BottleML == StandardML) && (o.Pack == nil || *o.Pack == 1) {
			lowest = &standard
		}
		if price := PerBottle(*o.ConvertedPrice, o.BottleML, o.Pack); *lowest == nil || price < **lowest {
			*lowest = &price
		}
	}
	return cmp.Or(standard, other)
}

// CurrencySign is what is written before an amount in a currency, such as "€" or "CHF ". No code means the US dollar.
func CurrencySign(code string) string {
	switch code {
	case "", "USD", "AUD", "CAD", "NZD":
		return "$"
	case "EUR":
		return "€"
	case "GBP":
		return "£"
	case "JPY":
		return "¥"
	}
	return code + " "
}
