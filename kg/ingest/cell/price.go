package cell

import (
	"errors"
	"math"
	"regexp"
	"strings"

	"golang.org/x/text/currency"

	"github.com/winegraph/winegraph/kg"
)

// Price is an amount as listed. Currency and BottleML are zero if the cell does not state them.
type Price struct {
	Amount   float64
	Currency string
	BottleML int
}

var (
	pricePattern = regexp.MustCompile(`^([^\d]*?)\s*(` + numeral + `)(?:[.,][-–])?\s*([^\d]*)$`)
	sizeSuffix   = regexp.MustCompile(`(?i)\s*(?:/|\(|\bper\b|\bfor\b)\s*([^/(]+?)\)?$`)

	// A bare dollar sign and "kr" belong to several currencies, and are not here.
	currencySigns = map[string]string{
		"us$": "USD", "$us": "USD", "€": "EUR", "euro": "EUR", "euros": "EUR", "£": "GBP", "¥": "JPY", "₹": "INR", "₪": "ILS",
		"a$": "AUD", "au$": "AUD", "c$": "CAD", "ca$": "CAD", "can$": "CAD", "nz$": "NZD", "hk$": "HKD", "s$": "SGD",
		"r$": "BRL", "r": "ZAR", "fr.": "CHF", "sfr.": "CHF", "zł": "PLN", "kč": "CZK", "₩": "KRW", "₽": "RUB",
	}
)

// Dollars is the Currency of a price with a bare dollar sign, which the caller settles.
const Dollars = "$"

// ParsePrice reads 20, $1,200, 12,50 €, or $50/375ml. The amount is 0 if it is unknown.
func ParsePrice(text string, settle DecimalMark) (Price, error) {
	var price Price
	amount := text
	if !isBare(text) {
		var err error
		if price, amount, err = splitPrice(text); err != nil || amount == "" {
			return price, err
		}
	}
	value, err := Number(amount, settle)
	if err != nil {
		return price, err
	}
	if value > kg.MaxPrice {
		return price, errors.New("is too high for a price")
	}
	price.Amount = value
	return price, nil
}

// isBare reports whether text is an amount and nothing else, such as 15.0 or 1.50E+01.
func isBare(text string) bool {
	return text != "" && text[0] >= '0' && text[0] <= '9' && strings.Trim(text, "0123456789.Ee+") == "" && !strings.ContainsAny(text[len(text)-1:], "Ee+")
}

func splitPrice(text string) (price Price, amount string, err error) {
	if at := sizeSuffix.FindStringSubmatchIndex(text); at != nil {
		unit := strings.ToLower(text[at[2]:at[3]])
		// Without a unit, the 6 of $20/6 counts bottles.
		counts := len(unit) < len("375") && strings.Trim(unit, "0123456789") == ""
		if size, err := ParseSize(unit); err == nil && !counts || unit == "bottle" || unit == "btl" {
			price.BottleML, text = size, text[:at[0]]
		}
	}
	if IsUnknown(strings.TrimSpace(strings.Trim(text, "$€£"))) {
		return price, "", nil
	}
	parts := pricePattern.FindStringSubmatch(text)
	if parts == nil {
		return price, "", errors.New("is not one price")
	}
	for _, sign := range []string{parts[1], parts[3]} {
		code, known := Currency(sign)
		if !known && sign != "" {
			return price, "", errors.New("is not a price in a known currency")
		}
		if price.Currency == "" || price.Currency == Dollars && known {
			price.Currency = code
		}
	}
	return price, parts[2], nil
}

// Currency is the ISO 4217 code of a sign or code, or Dollars.
func Currency(sign string) (string, bool) {
	sign = strings.ToLower(strings.TrimSpace(sign))
	if sign == "$" || sign == "dollars" {
		return Dollars, true
	}
	if code, known := currencySigns[sign]; known {
		return code, true
	}
	unit, err := currency.ParseISO(strings.Trim(sign, "$€£ "))
	if err != nil || unit == currency.XXX {
		return "", false
	}
	return unit.String(), true
}

var (
	sizePattern = regexp.MustCompile(`(?i)^(\d+(?:[.,]\d+)?|[.,]\d+)\s*-?\s*(?:(ml|cl|l|lt|ltr|lit(?:er|re)s?)\.?(?:\s+[\pL -]+)?)?$`)
	sizeInTitle = regexp.MustCompile(`(?i)(?:^|[\s(])(\d+(?:[.,]\d+)?\s*(?:ml|cl|l|lit(?:er|re)s?))(?:$|[\s),])`)
	namedSizes  = map[string]int{"half": 375, "demi": 375, "half bottle": 375, "half-bottle": 375, "standard": 750, "magnum": 1500, "double magnum": 3000}
)

// ParseSize reads 750ML, 75 cl, 1.5 L or Magnum as millilitres.
func ParseSize(text string) (int, error) {
	if size, named := namedSizes[strings.ToLower(text)]; named {
		return size, nil
	}
	parts := sizePattern.FindStringSubmatch(text)
	if parts == nil {
		return 0, errNotFormat
	}
	unit := strings.ToLower(parts[2])
	volume, err := small(parts[1])
	switch {
	case err != nil:
		return 0, errNotFormat
	case unit == "ml" && volume < kg.MinBottleML && len(parts[1]) == len("1,500"):
		volume *= 1000
	case unit == "cl", unit == "" && volume > 18 && volume <= 150:
		volume *= 10
	case strings.HasPrefix(unit, "l"), unit == "" && volume <= 18:
		volume *= 1000
	}
	if volume < kg.MinBottleML || volume > kg.MaxBottleML {
		return 0, errNotFormat
	}
	return int(math.Round(volume)), nil
}

// SizeInTitle is the size that a shop's title states, as in "(1.5 Liter Magnum)", or 0.
func SizeInTitle(title string) int {
	_, size := CutSize(title)
	return size
}

// CutSize is SizeInTitle, and also gives the title without the size. A size in words must come last.
func CutSize(title string) (rest string, size int) {
	if hasUnitAfterDigit(title) {
		if at := sizeInTitle.FindStringSubmatchIndex(title); at != nil {
			if size, err := ParseSize(title[at[2]:at[3]]); err == nil {
				return title[:at[2]] + title[at[3]:], size
			}
		}
	}
	end := len(strings.TrimRight(title, ") "))
	for _, name := range []string{"double magnum", "magnum", "half bottle", "half-bottle"} {
		if start := end - len(name); start > 0 && strings.EqualFold(title[start:end], name) && (title[start-1] == ' ' || title[start-1] == '(') {
			return title[:start] + title[end:], namedSizes[name]
		}
	}
	return title, 0
}

// hasUnitAfterDigit spares nearly every title the regular expression.
func hasUnitAfterDigit(title string) bool {
	for i := range len(title) {
		if title[i] < '0' || title[i] > '9' {
			continue
		}
		var start [3]byte
		copy(start[:], strings.TrimLeft(title[i+1:], " "))
		first, second, third := start[0]|0x20, start[1]|0x20, start[2]|0x20
		if first == 'l' && (second < 'a' || second == 'i' && third == 't') || (first == 'm' || first == 'c') && second == 'l' && third < 'a' {
			return true
		}
	}
	return false
}
