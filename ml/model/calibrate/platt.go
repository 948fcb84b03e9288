// Package calibrate turns the scores of a model into probabilities and intervals. Each calibration is
// fitted on scores of examples that the model did not train on.
package calibrate

import "math"

// Sigmoid is the logistic function.
func Sigmoid(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

// Platt is a logistic curve from score to probability.
type Platt struct{ Slope, Intercept float64 }

// Probability is the probability of yes at a score.
func (p Platt) Probability(score float64) float64 { return Sigmoid(p.Slope*score + p.Intercept) }

// FitPlatt fits the curve by Newton's method. As Platt (1999) proposes, it aims a little short of 0
// and 1, so the curve stays finite when the scores part the classes.
func FitPlatt(scores []float64, yes []bool) Platt {
	var positives, center float64
	for i, score := range scores {
		center += score / float64(len(scores))
		if yes[i] {
			positives++
		}
	}
	negatives := float64(len(scores)) - positives
	// measure gives the loss at a curve over centred scores, and Newton's step from it.
	measure := func(p Platt) (loss float64, step Platt) {
		var g0, g1, h01 float64
		h00, h11 := 1e-9, 1e-9
		for i, score := range scores {
			x, target := score-center, 1/(negatives+2)
			if yes[i] {
				target = (positives + 1) / (positives + 2)
			}
			z := p.Slope*x + p.Intercept
			probability := Sigmoid(z)
			loss += max(z, 0) - target*z - math.Log(max(probability, 1-probability))
			miss, bend := target-probability, probability*(1-probability)
			g0, g1 = g0+miss*x, g1+miss
			h00, h01, h11 = h00+bend*x*x, h01+bend*x, h11+bend
		}
		determinant := h00*h11 - h01*h01
		return loss, Platt{(h11*g0 - h01*g1) / determinant, (h00*g1 - h01*g0) / determinant}
	}

	flat := Platt{Intercept: math.Log((positives + 1) / (negatives + 1))}
	best := flat
	bestLoss, step := measure(best)
	for range 60 {
		next := Platt{best.Slope + step.Slope, best.Intercept + step.Intercept}
		loss, nextStep := measure(next)
		if math.Abs(loss-bestLoss) <= 1e-8*bestLoss {
			break
		}
		if loss < bestLoss {
			best, bestLoss, step = next, loss, nextStep
		} else {
			step = Platt{step.Slope / 2, step.Intercept / 2}
		}
	}
	// Cross-validation makes the scores of pure noise run backwards, which is nothing to learn from.
	if best.Slope < 0 {
		return flat
	}
	return Platt{best.Slope, best.Intercept - best.Slope*center}
}
