package search

import (
	"cmp"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/index"
)

// Stats describes some reviews. Each figure is worked out when it is asked for, and is nil if
// none of the reviews has a value for it.
type Stats struct {
	// Value is what the reviews have in common, if they are a group.
	index.Value
	Reviews *index.Selection
	// offered are wines whose shelf prices count in place of the reviews' prices.
	offered *index.Selection
}

// StatsOfWines describes the wines' reviews. If they were selected by offers, each wine's shelf price
// counts once, whether or not it has a review.
func StatsOfWines(wines *index.Selection) *Stats {
	stats := &Stats{Reviews: wines.Reviews()}
	if wines.HasShelfPrices() {
		stats.offered = wines
	}
	return stats
}

func (s *Stats) priced() *index.Selection { return cmp.Or(s.offered, s.Reviews) }

// Count is the number of reviews.
func (s *Stats) Count() int { return s.Reviews.Count() }

// MeanPoints is the mean of the points.
func (s *Stats) MeanPoints() *float64 { return s.Reviews.Mean(kg.ByPoints) }

// MedianPoints is the median of the points.
func (s *Stats) MedianPoints() *float64 { return s.PointsAt(0.5) }

// PointsAt is a quantile of the points.
func (s *Stats) PointsAt(quantile float64) *float64 {
	return quantileOf(s.Reviews, kg.ByPoints, quantile)
}

// PointsDeviation is the sample standard deviation of the points.
func (s *Stats) PointsDeviation() *float64 { return s.Reviews.Deviation(kg.ByPoints) }

// MeanPrice is the mean of the prices.
func (s *Stats) MeanPrice() *float64 { return s.priced().Mean(kg.ByPrice) }

// MedianPrice is the median of the prices.
func (s *Stats) MedianPrice() *float64 { return s.PriceAt(0.5) }

// PriceAt is a quantile of the prices.
func (s *Stats) PriceAt(quantile float64) *float64 {
	return quantileOf(s.priced(), kg.ByPrice, quantile)
}

// MeanSentiment is the mean of the notes' sentiment.
func (s *Stats) MeanSentiment() *float64 { return s.Reviews.Mean(kg.BySentiment) }

func quantileOf(sel *index.Selection, field kg.OrderField, quantile float64) *float64 {
	if !(quantile >= 0 && quantile <= 1) {
		return nil
	}
	return sel.Quantile(field, quantile)
}

// StatsOrder sorts groups. Groups without the figure come last.
type StatsOrder struct {
	Field     StatsField
	Direction kg.Direction
}

// StatsField is what groups are sorted by.
type StatsField string

// inIndex is nil for the largest first, which takes no figure.
func (o *StatsOrder) inIndex() *index.GroupOrder {
	if o == nil || *o == (StatsOrder{"COUNT", kg.Descending}) {
		return nil
	}
	order := &index.GroupOrder{Descending: o.Direction == kg.Descending}
	figure := map[StatsField]func(*Stats) *float64{
		"COUNT":       func(s *Stats) *float64 { return new(float64(s.Count())) },
		"MEAN_POINTS": (*Stats).MeanPoints, "MEDIAN_POINTS": (*Stats).MedianPoints,
		"MEAN_PRICE": (*Stats).MeanPrice, "MEDIAN_PRICE": (*Stats).MedianPrice,
	}[o.Field]
	if group := new(Stats); figure != nil {
		order.Number = func(reviews *index.Selection) *float64 {
			group.Reviews = reviews
			return figure(group)
		}
	}
	return order
}

// GroupStats splits reviews into groups of at least minCount, and returns the first size of
// them in an order, which is largest first if nil.
func GroupStats(reviews *index.Selection, by kg.Grouping, order *StatsOrder, size, minCount int) ([]*Stats, error) {
	if err := kg.CheckPageSize("first", size); err != nil {
		return nil, err
	}
	groups, err := reviews.Groups(by, order.inIndex(), size, minCount)
	stats := make([]*Stats, len(groups))
	for i, group := range groups {
		stats[i] = &Stats{Value: group.Value, Reviews: group.Selection}
	}
	return stats, err
}
