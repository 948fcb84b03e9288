package study

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mathext"

	"github.com/winegraph/winegraph/ml/eval/metrics"
)

// correlate gives Pearson's r and its two-sided p-value. With xs of 0 and 1, r is point-biserial.
// Both are NaN for fewer than three pairs, or if either side never varies.
func correlate(xs, ys []float64) (r, p float64) {
	if len(xs) < 3 || slices.Min(xs) == slices.Max(xs) || slices.Min(ys) == slices.Max(ys) {
		return math.NaN(), math.NaN()
	}
	r = max(-1, min(1, metrics.Pearson(xs, ys)))
	return r, mathext.RegIncBeta(float64(len(xs)-2)/2, 0.5, 1-r*r)
}

// outcomes counts the participants of one group, by whether the outcome held.
type outcomes struct{ yes, no float64 }

// contrast is a coefficient of a logistic regression on two yes-or-no predictors and their
// product. That model has a parameter for each of its four groups, so the maximum-likelihood
// estimate is exactly a sum of the groups' log odds, and needs no iteration. If a group lacks
// either outcome, no finite estimate exists, and all is NaN.
func contrast(plus, minus []outcomes) (coefficient, standardError, p float64) {
	variance := 0.0
	for i, group := range slices.Concat(plus, minus) {
		if group.yes == 0 || group.no == 0 {
			return math.NaN(), math.NaN(), math.NaN()
		}
		if i < len(plus) {
			coefficient += math.Log(group.yes / group.no)
		} else {
			coefficient -= math.Log(group.yes / group.no)
		}
		variance += 1/group.yes + 1/group.no
	}
	standardError = math.Sqrt(variance)
	return coefficient, standardError, math.Erfc(math.Abs(coefficient) / standardError / math.Sqrt2)
}

func indicator(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}
