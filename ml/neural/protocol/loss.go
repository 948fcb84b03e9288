package protocol

import (
	"math"
	"slices"
)

// Loss is the mean squared error for one output a row, and the mean cross-entropy for more. It comes
// with its gradient for each output. The worker trains on it and winegraph validates on it.
func Loss(outputs, targets []float32) (loss float64, gradient []float32) {
	gradient = make([]float32, 0, len(outputs))
	width, share := len(outputs)/len(targets), 1/float64(len(targets))
	for i, target := range targets {
		if width == 1 {
			miss := float64(outputs[i] - target)
			loss += miss * miss * share
			gradient = append(gradient, float32(2*miss*share))
			continue
		}
		for class, probability := range softmax(outputs[i*width:][:width]) {
			if class == int(target) {
				loss -= math.Log(max(probability, math.SmallestNonzeroFloat64)) * share
				probability--
			}
			gradient = append(gradient, float32(probability*share))
		}
	}
	return loss, gradient
}

func softmax(logits []float32) []float64 {
	probabilities := make([]float64, len(logits))
	top, sum := slices.Max(logits), 0.0
	for i, logit := range logits {
		probabilities[i] = math.Exp(float64(logit - top))
		sum += probabilities[i]
	}
	for i := range probabilities {
		probabilities[i] /= sum
	}
	return probabilities
}
