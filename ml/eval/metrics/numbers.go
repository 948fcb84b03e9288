package metrics

import (
	"cmp"
	"math"
	"slices"
)

// Mean is the arithmetic mean.
func Mean(values []float64) float64 {
	sum := 0.0
	for _, value := range values {
		sum += value
	}
	return sum / float64(len(values))
}

// Quantile interpolates between the two nearest of the sorted values.
func Quantile(sorted []float64, q float64) float64 {
	if len(sorted) == 0 {
		return math.NaN()
	}
	position := q * float64(len(sorted)-1)
	below := int(position)
	above := min(below+1, len(sorted)-1)
	return sorted[below] + (position-float64(below))*(sorted[above]-sorted[below])
}

// Sorted is a sorted copy.
func Sorted(values []float64) []float64 { return slices.Sorted(slices.Values(values)) }

// Median is the middle value.
func Median(values []float64) float64 { return Quantile(Sorted(values), 0.5) }

// MAE is the mean absolute error.
func MAE(actual, predicted []float64) float64 {
	sum := 0.0
	for i := range actual {
		sum += math.Abs(actual[i] - predicted[i])
	}
	return sum / float64(len(actual))
}

// RMSE is the root of the mean squared error.
func RMSE(actual, predicted []float64) float64 {
	sum := 0.0
	for i := range actual {
		miss := actual[i] - predicted[i]
		sum += miss * miss
	}
	return math.Sqrt(sum / float64(len(actual)))
}

// Pearson is the linear correlation.
func Pearson(xs, ys []float64) float64 {
	meanX, meanY := Mean(xs), Mean(ys)
	var xy, xx, yy float64
	for i := range xs {
		x, y := xs[i]-meanX, ys[i]-meanY
		xy += x * y
		xx += x * x
		yy += y * y
	}
	return xy / math.Sqrt(xx*yy)
}

// Spearman is the correlation of ranks.
func Spearman(xs, ys []float64) float64 { return Pearson(Ranks(xs), Ranks(ys)) }

// Ranks count from 1. Equal values share their mean rank.
func Ranks(values []float64) []float64 {
	order := make([]int, len(values))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(values[a], values[b]) })
	ranks := make([]float64, len(values))
	for start := 0; start < len(order); {
		end := start + 1
		for end < len(order) && values[order[end]] == values[order[start]] {
			end++
		}
		for _, i := range order[start:end] {
			ranks[i] = float64(start+end+1) / 2
		}
		start = end
	}
	return ranks
}

// Round keeps four decimals of a probability or a score. Further ones say nothing, and differ between processors.
func Round(value float64) float64 { return math.Round(value*1e4) / 1e4 }
