// Package price divides wines into cheap and costly, and relates their price to their grade.
// Prices are in dollars per 750 ml, as kg.Record holds them.
package price

import (
	"slices"

	"github.com/winegraph/winegraph/ml/eval/metrics"
)

// Rule is a way of finding the price that separates cheap wines from costly ones.
type Rule string

// The rules. Those of the boxplot first leave out its outliers.
const (
	Mean          Rule = "mean"
	Median        Rule = "median"
	BoxplotMean   Rule = "boxplot-mean"
	BoxplotMedian Rule = "boxplot-median"
)

// Rules lists every rule.
func Rules() []Rule { return []Rule{Mean, Median, BoxplotMean, BoxplotMedian} }

// Threshold is the lowest price that counts as costly. It is NaN if there are no prices.
func (r Rule) Threshold(prices []float64) float64 {
	sorted := metrics.Sorted(prices)
	if r == BoxplotMean || r == BoxplotMedian {
		box := boxplot(sorted)
		sorted = slices.DeleteFunc(sorted, func(price float64) bool { return price < box[0] || price > box[4] })
	}
	if r == Mean || r == BoxplotMean {
		return metrics.Mean(sorted)
	}
	return metrics.Quantile(sorted, 0.5)
}

// boxplot is the lower fence, the three quartiles and the upper fence.
func boxplot(sorted []float64) [5]float64 {
	lower, upper := metrics.Quantile(sorted, 0.25), metrics.Quantile(sorted, 0.75)
	reach := 1.5 * (upper - lower)
	return [5]float64{lower - reach, lower, metrics.Quantile(sorted, 0.5), upper, upper + reach}
}
