package money

import (
	"bytes"
	"encoding/csv"
	"encoding/xml"
	"strconv"
	"strings"

	"golang.org/x/text/currency"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/ingest/cell"
)

// MaxFileBytes is far above the European Central Bank's daily file, and too little for its history.
const MaxFileBytes = 64 << 10

// ReadECB reads the European Central Bank's daily rates, as CSV or XML. They come in euros.
func ReadECB(content []byte) (Rates, error) {
	if len(content) > MaxFileBytes {
		return Rates{}, kg.Errorf(kg.LimitExceeded, "a file of rates may have %d KiB; take the file of one day", MaxFileBytes>>10)
	}
	perEuro, err := quotesIn(bytes.TrimSpace(bytes.TrimPrefix(content, []byte("\ufeff"))))
	if err != nil || len(perEuro) == 0 {
		return Rates{}, kg.Errorf(kg.Invalid, "this is not the European Central Bank's eurofxref.csv or eurofxref-daily.xml; give other rates as --rate CODE=WORTH")
	}
	rates := Rates{Code: "EUR", Worth: map[string]float64{}}
	for name, quote := range perEuro {
		if cell.IsUnknown(strings.TrimSpace(quote)) {
			continue
		}
		code, amount, err := ParseRate(name, quote)
		if err != nil {
			return Rates{}, err
		}
		rates.Worth[code] = 1 / amount
	}
	return rates, nil
}

// quotesIn has the units of each currency that a euro buys, on the newest day.
func quotesIn(content []byte) (map[string]string, error) {
	quotes := map[string]string{}
	if bytes.HasPrefix(content, []byte("<")) {
		var envelope struct {
			Days []struct {
				Quotes []struct {
					Currency string `xml:"currency,attr"`
					Rate     string `xml:"rate,attr"`
				} `xml:"Cube"`
			} `xml:"Cube>Cube"`
		}
		if err := xml.Unmarshal(content, &envelope); err != nil || len(envelope.Days) == 0 {
			return nil, err
		}
		for _, quote := range envelope.Days[0].Quotes {
			quotes[quote.Currency] = quote.Rate
		}
		return quotes, nil
	}
	rows, err := csv.NewReader(bytes.NewReader(content)).ReadAll()
	if err != nil || len(rows) < 2 || !strings.EqualFold(rows[0][0], "date") {
		return nil, err
	}
	for i, name := range rows[0][1:] {
		if name = strings.TrimSpace(name); name != "" {
			quotes[name] = rows[1][i+1]
		}
	}
	return quotes, nil
}

// ParseCode reads an ISO 4217 code, in any letter case.
func ParseCode(text string) (string, error) {
	unit, err := currency.ParseISO(strings.TrimSpace(text))
	if err != nil {
		return "", kg.Errorf(kg.Invalid, "%.20q is not a currency code such as EUR", text)
	}
	return unit.String(), nil
}

// ParseRate reads a currency's code and a number that belongs to it.
func ParseRate(name, number string) (code string, rate float64, err error) {
	const least, most = 1e-9, 1e9
	if code, err = ParseCode(name); err != nil {
		return "", 0, err
	}
	if rate, err = strconv.ParseFloat(strings.TrimSpace(number), 64); err != nil || !(rate >= least && rate <= most) {
		return "", 0, kg.Errorf(kg.Invalid, "the rate of %s must be a number above 0, such as 1.08, not %.20q", code, number)
	}
	return code, rate, nil
}
