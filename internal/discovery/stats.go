package discovery

import (
	"cmp"
	"math"
	"slices"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/index"
)

// Stats describes some reviews. Each figure is worked out when it is asked for, and is nil if
// none of the reviews has a value for it.
type Stats struct {
	// Value is what the reviews have in common, if they are a group.
	index.Value
	Reviews *index.Selection
}

// Count is the number of reviews.
func (s *Stats) Count() int { return s.Reviews.Count() }

// MeanPoints is the mean of the points.
func (s *Stats) MeanPoints() *float64 { return s.Reviews.Mean(kg.ByPoints) }

// MedianPoints is the median of the points.
func (s *Stats) MedianPoints() *float64 { return s.PointsAt(0.5) }

// PointsAt is a quantile of the points.
func (s *Stats) PointsAt(quantile float64) *float64 { return s.quantile(kg.ByPoints, quantile) }

// PointsDeviation is the sample standard deviation of the points.
func (s *Stats) PointsDeviation() *float64 { return s.Reviews.Figures(kg.ByPoints).Deviation() }

// MeanPrice is the mean of the prices.
func (s *Stats) MeanPrice() *float64 { return s.Reviews.Mean(kg.ByPrice) }

// MedianPrice is the median of the prices.
func (s *Stats) MedianPrice() *float64 { return s.PriceAt(0.5) }

// PriceAt is a quantile of the prices.
func (s *Stats) PriceAt(quantile float64) *float64 { return s.quantile(kg.ByPrice, quantile) }

// MeanSentiment is the mean of the notes' sentiment.
func (s *Stats) MeanSentiment() *float64 { return s.Reviews.Mean(kg.BySentiment) }

func (s *Stats) quantile(field kg.OrderField, quantile float64) *float64 {
	if !(quantile >= 0 && quantile <= 1) {
		return nil
	}
	return s.Reviews.Quantile(field, quantile)
}

// StatsOrder sorts groups. Groups without the figure come last.
type StatsOrder struct {
	Field     StatsField
	Direction kg.Direction
}

// StatsField is what groups are sorted by.
type StatsField string

// figure is nil for the name, and for a group that has no such figure.
func (f StatsField) figure(s *Stats) *float64 {
	switch f {
	case "COUNT":
		return new(float64(s.Count()))
	case "MEAN_POINTS":
		return s.MeanPoints()
	case "MEDIAN_POINTS":
		return s.MedianPoints()
	case "MEAN_PRICE":
		return s.MeanPrice()
	case "MEDIAN_PRICE":
		return s.MedianPrice()
	}
	return nil
}

// GroupStats splits reviews into groups of at least minCount, and returns the first size of
// them in an order, which is largest first if nil.
func GroupStats(reviews *index.Selection, by kg.Grouping, order *StatsOrder, size, minCount int) ([]*Stats, error) {
	if err := kg.CheckPageSize("first", size); err != nil {
		return nil, err
	}
	wanted := math.MaxInt
	if order == nil || *order == (StatsOrder{"COUNT", kg.Descending}) {
		order, wanted = nil, size
	}
	groups, err := reviews.Groups(by, wanted, minCount)
	if err != nil {
		return nil, err
	}
	stats := make([]*Stats, len(groups))
	for i, group := range groups {
		stats[i] = &Stats{group.Value, group.Selection}
	}
	if order != nil {
		order.sort(stats)
	}
	return stats[:min(size, len(stats))], nil
}

func (o StatsOrder) sort(stats []*Stats) {
	sign := 1
	if o.Direction == kg.Descending {
		sign = -1
	}
	if o.Field == "NAME" {
		slices.SortStableFunc(stats, func(a, b *Stats) int { return sign * cmp.Or(a.Rank-b.Rank, cmp.Compare(a.Name, b.Name)) })
		return
	}
	figures := make(map[*Stats]float64, len(stats))
	for _, group := range stats {
		figures[group] = math.Inf(1)
		if figure := o.Field.figure(group); figure != nil {
			figures[group] = float64(sign) * *figure
		}
	}
	slices.SortStableFunc(stats, func(a, b *Stats) int { return cmp.Compare(figures[a], figures[b]) })
}
