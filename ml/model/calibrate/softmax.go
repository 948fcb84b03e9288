package calibrate

import (
	"math"
	"slices"
)

// Softmax turns one score for each class into probabilities, after multiplying them by its Sharpness.
type Softmax struct{ Sharpness float64 }

// Best is the class with the highest score, and its probability.
func (s Softmax) Best(scores []float64) (class int, probability float64) {
	top, sum := slices.Max(scores), 0.0
	for _, score := range scores {
		sum += math.Exp(s.Sharpness * (score - top))
	}
	return slices.Index(scores, top), 1 / sum
}

// FitSoftmax finds the sharpness at which the best class is, on average, as likely as it is right.
// An actual class may be one that has no score.
func FitSoftmax(scores [][]float64, actual []int) Softmax {
	low, high := math.Log(1e-3), math.Log(1e3)
	for range 16 {
		middle := (low + high) / 2
		// Starting at 1 keeps a flawless record from claiming certainty.
		overconfidence := 1.0
		for i := range scores {
			class, probability := Softmax{math.Exp(middle)}.Best(scores[i])
			overconfidence += probability
			if class == actual[i] {
				overconfidence--
			}
		}
		if overconfidence > 0 {
			high = middle
		} else {
			low = middle
		}
	}
	return Softmax{math.Exp(low)}
}
