package ingest

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/ingest/cell"
)

// lowestPoints is where the 100-point scale starts. A lower score is on some other scale.
const lowestPoints = 50

func (p *rowParser) parseReview(r *kg.Record) {
	r.Text, r.Taster = cell.NoteAndTaster(p.text(fieldText), strings.TrimLeft(p.text(fieldTaster), "—– "))
	r.URL, _ = parseCell(p, fieldURL, func(address string) (string, error) { return address, checkURL(address) })
	p.parseScore(r)
	p.parsePrice(r)
	// Pages write the Unix epoch where they have no date.
	if date, ok := parseCell(p, fieldDate, p.parseDate); ok && time.Time(date).Unix() != 0 {
		r.Date = &date
	}
	r.Descriptors = strings.FieldsFunc(cell.Unbracket(p.text(fieldDescriptors)), func(r rune) bool { return r == ';' || r == ',' || r == '|' })
	for _, i := range p.layout.attributes {
		text := cellAt(p.source, i)
		if text == "0" {
			continue
		}
		name := p.source.Header.Names[i]
		if yes, ok := cell.Bool(strings.TrimSpace(text)); yes {
			r.Descriptors = append(r.Descriptors, name)
		} else if !ok && !cell.IsUnknown(text) {
			p.warn(name, text, errors.New("is neither 0 nor 1"))
		}
	}
}

func (p *rowParser) parseDate(text string) (kg.Date, error) { return cell.ParseDate(text, p.dateOrder) }

func (p *rowParser) parseScore(r *kg.Record) {
	score, ok := parseCell(p, fieldPoints, cell.ParseScore)
	if !ok {
		return
	}
	stated, _ := parseCell(p, fieldScale, cell.ParseScore)
	scale := cmp.Or(score.Scale, stated.High, p.opts.Scale, p.layout.scale)
	middle := (score.Low + score.High) / 2
	switch {
	case score.High > cmp.Or(scale, kg.MaxPoints):
		p.warn("points", p.cell(fieldPoints), fmt.Errorf("is above the top score of %v", cmp.Or(scale, kg.MaxPoints)))
	case score.High == 0:
		// Exports write 0 for a wine that was not scored.
	case scale == kg.MaxPoints, scale == 0 && score.Low >= lowestPoints:
		r.Points = new(int(middle))
		if score.Low != score.High {
			r.PointsLow, r.PointsHigh = new(int(score.Low)), new(int(math.Ceil(score.High)))
		} else if middle != math.Floor(middle) {
			r.Score, r.Scale = &middle, new(float64(kg.MaxPoints))
		}
	case scale == 0:
		r.Score = &middle
		p.warn("points", p.cell(fieldPoints), errors.New("is kept as a score, not as points out of 100; --scale states its scale"))
	default:
		r.Score, r.Scale = &middle, &scale
	}
}

func (p *rowParser) parsePrice(r *kg.Record) {
	price, _ := parseCell(p, fieldPrice, func(text string) (cell.Price, error) { return cell.ParsePrice(text, p.decimalMark) })
	size, _ := parseCell(p, fieldBottleSize, cell.ParseSize)
	if size = cmp.Or(price.BottleML, size, cell.SizeInTitle(r.Title)); size != 0 {
		r.BottleML = &size
	}
	currency, stated := parseCell(p, fieldCurrency, func(sign string) (string, error) {
		if code, known := cell.Currency(sign); known {
			return code, nil
		}
		return "", errors.New("is not a currency code such as EUR, so the price is left out")
	})
	if price.Amount == 0 || !stated && p.cell(fieldCurrency) != "" {
		return
	}
	r.Currency = settleCurrency(price.Currency, currency, p.layout.currency, p.layout.usualCurrency)
	r.ListPrice = &price.Amount
}

var dollarCurrencies = []string{usd, "AUD", "CAD", "NZD", "SGD", "HKD", "MXN", "ARS", "CLP", "UYU"}

// settleCurrency is the first of the currencies that is stated. A bare dollar sign yields to a
// later one only if that is written with the sign too.
func settleCurrency(stated ...string) string {
	dollars := false
	for _, code := range stated {
		switch {
		case code == cell.Dollars:
			dollars = true
		case code != "" && (!dollars || slices.Contains(dollarCurrencies, code)):
			return code
		}
	}
	return usd
}
