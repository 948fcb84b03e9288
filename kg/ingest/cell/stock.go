package cell

import (
	"errors"
	"strings"

	"github.com/winegraph/winegraph/kg"
)

// Stock is whether a product can be had. Count is nil if the cell gives none.
type Stock struct {
	InStock bool
	Count   *int
}

// ParseStock reads 12, "24+", yes, in_stock or https://schema.org/OutOfStock. A shop that has sold more
// than it holds has none.
func ParseStock(text string) (Stock, error) {
	signed := strings.Trim(text, "'+> ")
	number := strings.Trim(signed, "-−()")
	oversold := number != signed
	// No count has decimals, so the mark in 1,200 groups thousands.
	count, err := Number(number, func(number string) (byte, error) {
		if strings.HasSuffix(number, ".000") {
			return '.', nil
		}
		return '.' + ',' - number[len(number)-4], nil
	})
	if err == nil && number != "" && count >= 0 && count <= kg.MaxStock {
		if oversold {
			count = 0
		}
		return Stock{InStock: count >= 1, Count: new(int(count))}, nil
	}
	switch strings.ReplaceAll(kg.Fold(text[strings.LastIndexByte(text, '/')+1:]), " ", "") {
	case "instock", "available", "limitedavailability", "lowstock", "instoreonly", "onlineonly", "true", "yes", "y":
		return Stock{InStock: true}, nil
	case "outofstock", "soldout", "unavailable", "discontinued", "preorder", "presale", "backorder", "onbackorder", "false", "no", "n":
		return Stock{}, nil
	}
	return Stock{}, errors.New("is neither a quantity nor a word such as in_stock")
}
