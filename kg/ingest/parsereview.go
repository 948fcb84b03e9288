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

// parseReview returns the text that is a shop's own, and so no part of a review.
func (p *rowParser) parseReview(r *kg.Record) (description string) {
	r.Text, r.Taster = cell.NoteAndTaster(p.text(fieldText), strings.TrimLeft(p.text(fieldTaster), "—– "))
	if critic := p.parseRatings(r); p.layout.isFeed {
		if description = p.takeDescription(r, critic); !r.IsReview() {
			return description
		}
	}
	if window, ok := parseCell(p, fieldWindow, cell.ParseWindow); ok {
		r.SourceDrinkFrom, r.SourceDrinkUntil = window.From, window.Until
	}
	// Pages write the Unix epoch where they have no date.
	if date, ok := parseCell(p, fieldDate, p.parseDate); ok && time.Time(date).Unix() != 0 {
		r.Date = &date
	}
	r.Descriptors = strings.FieldsFunc(cell.Unbracket(p.text(fieldDescriptors)), isListMark)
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
	return description
}

func (p *rowParser) parseDate(text string) (kg.Date, error) { return cell.ParseDate(text, p.dateOrder) }

// setScore is given the scale that the file states, if any.
func (p *rowParser) setScore(r *kg.Record, score cell.Score, scale float64) {
	scale = cmp.Or(score.Scale, scale)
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

// parsePrice keeps the price of one bottle.
func (p *rowParser) parsePrice(r *kg.Record, inTitle cell.Format) {
	price := p.price(fieldPrice)
	format := cell.Format{BottleML: price.BottleML}.Or(p.format()).Or(inTitle)
	if format.BottleML != 0 {
		r.BottleML = &format.BottleML
	}
	if format.Pack > 1 {
		price.Amount = math.Round(price.Amount/float64(format.Pack)*100) / 100
	}
	if price.Amount != 0 {
		r.ListPrice, r.Currency = &price.Amount, cmp.Or(price.Currency, usd)
	}
}

func (p *rowParser) format() cell.Format {
	size, _ := parseCell(p, fieldBottleSize, cell.ParseFormat)
	pack, _ := parseCell(p, fieldPack, cell.ParsePack)
	return pack.Or(size)
}

// price has the currency that the cell, the row, the column's name or the options state, or none.
func (p *rowParser) price(f field) cell.Price {
	price, _ := parseCell(p, f, func(text string) (cell.Price, error) { return cell.ParsePrice(text, p.decimalMark) })
	if price.Amount == 0 {
		return price
	}
	currency, stated := parseCell(p, fieldCurrency, func(sign string) (string, error) {
		if code, known := cell.Currency(sign); known {
			return code, nil
		}
		return "", errors.New("is not a currency code such as EUR, so the price is left out")
	})
	if !stated && p.cell(fieldCurrency) != "" {
		price.Amount = 0
	}
	if codes := []string{price.Currency, currency, p.layout.currency, p.layout.usualCurrency}; cmp.Or(codes...) != "" {
		price.Currency = settleCurrency(codes...)
	}
	return price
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
