// Package metrics measures predictions against answers. A metric that the data leave undefined is NaN.
package metrics

import (
	"cmp"
	"maps"
	"math"
	"slices"
)

// Confusion counts yes-or-no predictions by outcome.
type Confusion struct {
	TruePositive, FalsePositive, TrueNegative, FalseNegative int
}

// Add counts one prediction.
func (c *Confusion) Add(actual, predicted bool) {
	switch {
	case actual && predicted:
		c.TruePositive++
	case actual:
		c.FalseNegative++
	case predicted:
		c.FalsePositive++
	default:
		c.TrueNegative++
	}
}

// Total is the number of predictions.
func (c Confusion) Total() int {
	return c.TruePositive + c.FalsePositive + c.TrueNegative + c.FalseNegative
}

// Accuracy is the share of right predictions.
func (c Confusion) Accuracy() float64 { return Share(c.TruePositive+c.TrueNegative, c.Total()) }

// Precision is the share of predicted positives that are positive.
func (c Confusion) Precision() float64 { return Share(c.TruePositive, c.TruePositive+c.FalsePositive) }

// Recall is the share of positives that were found.
func (c Confusion) Recall() float64 { return Share(c.TruePositive, c.TruePositive+c.FalseNegative) }

// Specificity is the share of negatives that were found.
func (c Confusion) Specificity() float64 {
	return Share(c.TrueNegative, c.TrueNegative+c.FalsePositive)
}

// F1 is the harmonic mean of precision and recall.
func (c Confusion) F1() float64 {
	return Share(2*c.TruePositive, 2*c.TruePositive+c.FalsePositive+c.FalseNegative)
}

// Share is part over whole.
func Share(part, whole int) float64 { return float64(part) / float64(whole) }

// Accuracy is the share of predicted labels that equal the actual ones.
func Accuracy[L comparable](actual, predicted []L) float64 {
	right := 0
	for i := range actual {
		if actual[i] == predicted[i] {
			right++
		}
	}
	return Share(right, len(actual))
}

// Counts says how often each label occurs.
func Counts[L comparable](labels []L) map[L]int {
	counts := map[L]int{}
	for _, label := range labels {
		counts[label]++
	}
	return counts
}

// Commonest lists the keys of counts from the commonest down, and equally common ones in order.
func Commonest[L cmp.Ordered](counts map[L]int) []L {
	return slices.SortedFunc(maps.Keys(counts), func(a, b L) int {
		return cmp.Or(cmp.Compare(counts[b], counts[a]), cmp.Compare(a, b))
	})
}

// Majority is the accuracy of always answering with the commonest label.
func Majority[L comparable](actual []L) float64 {
	most := 0
	for _, count := range Counts(actual) {
		most = max(most, count)
	}
	return Share(most, len(actual))
}

// MacroF1 is the mean F1 of the labels that actually occur.
func MacroF1[L cmp.Ordered](actual, predicted []L) float64 {
	right := map[L]int{}
	for i, label := range actual {
		if label == predicted[i] {
			right[label]++
		}
	}
	occurs, given := Counts(actual), Counts(predicted)
	sum := 0.0
	for _, label := range Commonest(occurs) {
		sum += Share(2*right[label], occurs[label]+given[label])
	}
	return sum / float64(len(occurs))
}

// Kappa is Cohen's agreement of two raters beyond chance.
func Kappa[L comparable](first, second []L) float64 {
	seconds, pairs := Counts(second), 0
	for label, count := range Counts(first) {
		pairs += count * seconds[label]
	}
	chance := Share(pairs, len(first)*len(second))
	return (Accuracy(first, second) - chance) / (1 - chance)
}

// McNemar is the exact two-sided p-value for two classifiers being equally good, given how many
// examples each alone got right.
func McNemar(onlyFirst, onlySecond int) float64 {
	n := onlyFirst + onlySecond
	tail := 0.0
	for k := range min(onlyFirst, onlySecond) + 1 {
		tail += math.Exp(logFactorial(n) - logFactorial(k) - logFactorial(n-k) - float64(n)*math.Ln2)
	}
	return min(1, 2*tail)
}

func logFactorial(n int) float64 {
	value, _ := math.Lgamma(float64(n + 1))
	return value
}
