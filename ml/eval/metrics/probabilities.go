package metrics

import "math"

// AUC is the probability that a positive scores above a negative, with ties counting half.
func AUC(actual []bool, scores []float64) float64 {
	positives, rankSum := 0.0, 0.0
	for i, rank := range Ranks(scores) {
		if actual[i] {
			positives++
			rankSum += rank
		}
	}
	return (rankSum - positives*(positives+1)/2) / (positives * (float64(len(actual)) - positives))
}

// Brier is the mean squared error of probabilities.
func Brier(actual []bool, probabilities []float64) float64 {
	sum := 0.0
	for i, miss := range probabilities {
		if actual[i] {
			miss = 1 - miss
		}
		sum += miss * miss
	}
	return sum / float64(len(actual))
}

// Bin holds the predictions whose probability lies from From up to To.
type Bin struct {
	From, To float64
	Count    int
	// Predicted is their mean probability, and Observed the share that came true.
	Predicted, Observed float64
}

// Calibration sorts predictions into tenths by chance, and leaves out the empty ones.
func Calibration(actual []bool, probabilities []float64) []Bin {
	const tenths = 10
	var sums [tenths]Bin
	for i, probability := range probabilities {
		sum := &sums[min(int(probability*tenths), tenths-1)]
		sum.Count++
		sum.Predicted += probability
		if actual[i] {
			sum.Observed++
		}
	}
	var bins []Bin
	for i, sum := range sums {
		if n := float64(sum.Count); n > 0 {
			bins = append(bins, Bin{Share(i, tenths), Share(i+1, tenths), sum.Count, sum.Predicted / n, sum.Observed / n})
		}
	}
	return bins
}

// CalibrationError is the mean gap between predicted and observed probability, over the bins of Calibration.
func CalibrationError(actual []bool, probabilities []float64) float64 {
	sum := 0.0
	for _, bin := range Calibration(actual, probabilities) {
		sum += float64(bin.Count) * math.Abs(bin.Predicted-bin.Observed)
	}
	return sum / float64(len(actual))
}
