package index

import (
	"math"

	"github.com/winegraph/winegraph/kg"
)

// measure gives a row's number, or NaN for null.
type measure func(row uint32) float64

// pointsPerLogPrice is about what Wine Enthusiast's scores gain for each factor of e in price.
const pointsPerLogPrice = 2.8

func valueForMoney(points, price measure) measure {
	return func(row uint32) float64 { return ValueOf(points(row), price(row)) }
}

// ValueOf is what kg.ByValue sorts by: points, less those that the price usually buys.
func ValueOf(points, price float64) float64 {
	return points - pointsPerLogPrice*math.Log(max(price, 1))
}

// sortColumn is nil for a number that the kind does not store itself.
func (s *Snapshot) sortColumn(of kg.Kind, order kg.OrderField) *numbers {
	for _, f := range kg.Fields() {
		if f.Order == order && f.Owner == of && order != "" {
			return s.column(f)
		}
	}
	return nil
}

// wineMeasure is nil for a number that belongs to reviews.
func (s *Snapshot) wineMeasure(field kg.OrderField) measure {
	if column := s.sortColumn(kg.KindWine, field); column != nil {
		return column.get
	}
	switch field {
	case kg.ByValue:
		return valueForMoney(s.column(winePoints).get, s.column(winePrice).get)
	case kg.ByConsensus:
		return s.consensusPoints
	case kg.ByReviewCount:
		return func(row uint32) float64 { return float64(len(s.list(reviewWine).rows.at(row))) }
	}
	return nil
}

func (s *Snapshot) reviewMeasure(field kg.OrderField, task *kg.Task) (measure, error) {
	if column := s.sortColumn(kg.KindReview, field); column != nil {
		return column.get, nil
	}
	from, until := s.column(reviewDrinkFrom).get, s.column(reviewDrinkUntil).get
	switch field {
	case kg.ByValue:
		return valueForMoney(s.column(reviewPoints).get, s.column(reviewPrice).get), nil
	case kg.ByHoldingYears:
		return yearsBetween(s.vintageOfReview, from), nil
	case kg.ByShelfLife:
		return yearsBetween(s.vintageOfReview, until), nil
	case kg.ByAgingCapacity:
		return yearsBetween(from, until), nil
	case kg.ByPrediction:
		columns, err := s.promotedPredictions(task)
		if err != nil {
			return nil, err
		}
		return columns.number, nil
	}
	if ofWine := s.wineMeasure(field); ofWine != nil {
		return func(row uint32) float64 { return ofWine(s.reviews.wineOf.at(row)) }, nil
	}
	return nil, kg.InvalidField("field", "wines and reviews have no number %s", field)
}

func (s *Snapshot) vintageOfReview(row uint32) float64 {
	return s.column(wineVintage).get(s.reviews.wineOf.at(row))
}

// yearsBetween is null where the end comes before the start.
func yearsBetween(start, end measure) measure {
	return func(row uint32) float64 {
		if years := end(row) - start(row); years >= 0 {
			return years
		}
		return null
	}
}

func (c *predictionColumns) number(row uint32) float64 {
	if value := c.value.get(row); !math.IsNaN(value) {
		return value
	}
	return c.probability.get(row)
}

// measureOf gives a wine the mean of its reviews where the number belongs to them.
func (sel *Selection) measureOf(field kg.OrderField, task *kg.Task) (measure, error) {
	s := sel.snapshot
	// Reviews sort by the prices that they show.
	if onShelf := sel.shelfMeasure(field); onShelf != nil && sel.kind == kg.KindWine {
		return onShelf, nil
	}
	if column := s.sortColumn(sel.kind, field); column != nil {
		return column.get, nil
	}
	if sel.kind != kg.KindWine && sel.kind != kg.KindReview {
		return nil, kg.InvalidField("field", "a %s has no number %s", sel.kind, field)
	}
	if sel.kind == kg.KindWine {
		if own := s.wineMeasure(field); own != nil {
			return own, nil
		}
	}
	ofReview, err := s.reviewMeasure(field, task)
	if err != nil || sel.kind == kg.KindReview {
		return ofReview, err
	}
	return func(row uint32) float64 { return mean(s.list(reviewWine).rows.at(row), ofReview) }, nil
}

func mean(rows []uint32, of measure) float64 {
	var sum, known float64
	for _, row := range rows {
		if value := of(row); !math.IsNaN(value) {
			sum, known = sum+value, known+1
		}
	}
	return sum / known
}
