package index

import (
	"math"

	"github.com/winegraph/winegraph/kg"
)

// measure gives a row's figure, or NaN for null.
type measure func(row uint32) float64

// pointsPerLogPrice is about what Wine Enthusiast's scores gain for each factor of e in price.
const pointsPerLogPrice = 2.8

func valueForMoney(points, price measure) measure {
	return func(row uint32) float64 {
		return points(row) - pointsPerLogPrice*math.Log(max(price(row), 1))
	}
}

// column is nil for a figure that wines, or reviews, do not store themselves.
func (s *Snapshot) column(of kg.Kind, field kg.OrderField) *numbers {
	w, r := &s.wines, &s.reviews
	switch field {
	case kg.ByPoints:
		return byKind(of, &w.points, &r.points)
	case kg.ByPrice:
		return byKind(of, &w.price, &r.price)
	case kg.ByVintage:
		return byKind(of, &w.vintage, nil)
	case kg.ByAlcohol:
		return byKind(of, &w.alcohol, nil)
	case kg.ByDate:
		return byKind(of, nil, &r.date)
	case kg.ByDrinkFrom:
		return byKind(of, nil, &r.drinkFrom)
	case kg.ByDrinkUntil:
		return byKind(of, nil, &r.drinkUntil)
	case kg.BySentiment:
		return byKind(of, nil, &r.sentiment)
	case kg.ByVision:
		return byKind(of, nil, &r.vision)
	case kg.BySmell:
		return byKind(of, nil, &r.smell)
	case kg.ByTaste:
		return byKind(of, nil, &r.taste)
	case kg.ByTouch:
		return byKind(of, nil, &r.touch)
	}
	return nil
}

func byKind(kind kg.Kind, ofWines, ofReviews *numbers) *numbers {
	if kind == kg.KindWine {
		return ofWines
	}
	return ofReviews
}

// wineMeasure is nil for a figure that belongs to reviews.
func (s *Snapshot) wineMeasure(field kg.OrderField) measure {
	if column := s.column(kg.KindWine, field); column != nil {
		return column.get
	}
	switch field {
	case kg.ByValue:
		return valueForMoney(s.wines.points.get, s.wines.price.get)
	case kg.ByReviewCount:
		return func(row uint32) float64 { return float64(len(s.reviews.wine.rows.at(row))) }
	}
	return nil
}

func (s *Snapshot) reviewMeasure(field kg.OrderField, task *kg.Task) (measure, error) {
	if column := s.column(kg.KindReview, field); column != nil {
		return column.get, nil
	}
	r := &s.reviews
	switch field {
	case kg.ByValue:
		return valueForMoney(r.points.get, r.price.get), nil
	case kg.ByHoldingYears:
		return yearsBetween(s.vintageOfReview, r.drinkFrom.get), nil
	case kg.ByShelfLife:
		return yearsBetween(s.vintageOfReview, r.drinkUntil.get), nil
	case kg.ByAgingCapacity:
		return yearsBetween(r.drinkFrom.get, r.drinkUntil.get), nil
	case kg.ByPrediction:
		columns, err := s.promotedPredictions(task)
		if err != nil {
			return nil, err
		}
		return columns.figure, nil
	}
	if ofWine := s.wineMeasure(field); ofWine != nil {
		return func(row uint32) float64 { return ofWine(r.wineOf.at(row)) }, nil
	}
	return nil, kg.InvalidField("field", "wines and reviews have no figure %s", field)
}

func (s *Snapshot) vintageOfReview(row uint32) float64 {
	return s.wines.vintage.get(s.reviews.wineOf.at(row))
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

func (c *predictionColumns) figure(row uint32) float64 {
	if value := c.value.get(row); !math.IsNaN(value) {
		return value
	}
	return c.probability.get(row)
}

// measureOf gives a wine the mean of its reviews where the figure belongs to them.
func (sel *Selection) measureOf(field kg.OrderField, task *kg.Task) (measure, error) {
	s := sel.snapshot
	if sel.kind == kg.KindWine {
		if own := s.wineMeasure(field); own != nil {
			return own, nil
		}
	}
	ofReview, err := s.reviewMeasure(field, task)
	if err != nil || sel.kind == kg.KindReview {
		return ofReview, err
	}
	return func(row uint32) float64 { return mean(s.reviews.wine.rows.at(row), ofReview) }, nil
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
