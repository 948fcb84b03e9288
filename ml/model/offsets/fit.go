package offsets

import (
	"maps"
	"math"
	"slices"

	"github.com/winegraph/winegraph/ml/eval/metrics"
	"github.com/winegraph/winegraph/ml/model/calibrate"
)

// Example is a score that a model gave to a review that it had not trained on.
type Example struct {
	Source
	// Actual is the true value or, for log odds, 1 for yes and 0 for no.
	Score, Actual float64
	// Width is how large an error the model expected in a value, in any unit.
	Width float64
}

// FitValues learns the effects on scores that are values.
func FitValues(examples []Example) Model {
	var squares float64
	for _, e := range examples {
		squares += (e.Actual - e.Score) * (e.Actual - e.Score)
	}
	variance := max(squares/float64(len(examples)), 1e-6)
	f := newFitting(examples, math.Sqrt(variance))
	f.descend(func(actual, score float64) (gradient, curvature float64) {
		return (actual - score) / variance, 1 / variance
	})
	f.measureSpreads()
	return f.Model
}

// FitLogOdds learns the effects on scores that are log odds.
func FitLogOdds(examples []Example) Model {
	f := newFitting(examples, LogisticDeviation)
	f.descend(func(actual, score float64) (gradient, curvature float64) {
		p := calibrate.Sigmoid(score)
		return actual - p, p * (1 - p)
	})
	return f.Model
}

// LogisticDeviation is that of the normal distribution which is nearest to the logistic.
const LogisticDeviation = 1.7

type fitting struct {
	Model
	examples  []Example
	deviation float64
	// members lists the examples of each effect.
	members [factors][][]int
	// scores are those of the examples, as adjusted so far.
	scores []float64
}

func newFitting(examples []Example, deviation float64) *fitting {
	f := &fitting{examples: examples, deviation: deviation, scores: make([]float64, len(examples))}
	var years, dated []int
	for i, e := range examples {
		if f.scores[i] = e.Score; e.year != 0 {
			years = append(years, e.year)
		}
		if e.isDated {
			dated = append(dated, e.year)
		}
	}
	if slices.Sort(years); len(years) > 0 {
		f.First, f.Last = years[len(years)/200], years[len(years)-1-len(years)/200]
	}
	if len(dated) > 0 {
		f.First, f.Last = min(f.First, slices.Min(dated)), max(f.Last, slices.Max(dated))
	}
	for factor := range factors {
		byName := map[string][]int{}
		for i := range examples {
			if name := examples[i].names[factor]; name != "" {
				byName[name] = append(byName[name], i)
			}
		}
		for _, name := range slices.Sorted(maps.Keys(byName)) {
			f.Effects[factor] = append(f.Effects[factor], Effect{Name: name, Spread: 1})
			f.members[factor] = append(f.members[factor], byName[name])
		}
	}
	if len(examples) > 0 {
		f.Centre = metrics.Mean(f.scores)
	}
	return f
}

// derivatives gives those of an example's log likelihood by its score, the second without its sign.
type derivatives func(actual, score float64) (gradient, curvature float64)

// descend takes a Newton step for one effect at a time (backfitting).
func (f *fitting) descend(derive derivatives) {
	const passes = 5
	for range passes {
		for factor := range factors {
			for i, members := range f.members[factor] {
				f.step(factor, &f.Effects[factor][i], members, derive)
			}
		}
	}
}

func (f *fitting) step(factor Factor, e *Effect, members []int, derive derivatives) {
	const slopePrior = 0.12
	prior := f.examples[members[0]].prior(factor)
	var g0, g1, h00, h01, h11 float64
	for _, i := range members {
		x := f.examples[i].Score - f.Centre
		gradient, curvature := derive(f.examples[i].Actual, f.scores[i])
		g0, g1 = g0+gradient, g1+gradient*x
		h00, h01, h11 = h00+curvature, h01+curvature*x, h11+curvature*x*x
	}
	// Most sources differ little, so the prior is no wider than this one's evidence asks for (empirical Bayes).
	unshrunk, noise := e.Offset+g0/(h00+1e-9), 1/(h00+1e-9)
	offsetDeviation, slopeDeviation := prior*f.deviation, prior*slopePrior
	widest := offsetDeviation * offsetDeviation
	offsetPrecision, slopePrecision := 1/min(max(unshrunk*unshrunk-2*noise, widest/100), widest), 1/(slopeDeviation*slopeDeviation)
	g0, g1 = g0-e.Offset*offsetPrecision, g1-e.Slope*slopePrecision
	variance := 1 / (h00 + 1/widest)
	h00, h11 = h00+offsetPrecision, h11+slopePrecision
	determinant := h00*h11 - h01*h01
	offset, slope := (h11*g0-h01*g1)/determinant, (h00*g1-h01*g0)/determinant
	// A long step would overshoot where the odds are extreme.
	damping := max(1, math.Abs(offset)/f.deviation)
	offset, slope = offset/damping, slope/damping
	e.Offset, e.Slope, e.Variance = e.Offset+offset, e.Slope+slope, variance/(f.deviation*f.deviation)
	for _, i := range members {
		f.scores[i] += offset + slope*(f.examples[i].Score-f.Centre)
	}
}

// measureSpreads starts each critic as if with some errors of the usual size.
func (f *fitting) measureSpreads() {
	const usualErrors = 20
	misses := make([]float64, len(f.examples))
	for i, e := range f.examples {
		misses[i] = math.Abs(e.Actual-f.scores[i]) / e.Width
	}
	usual := max(metrics.Mean(misses), 1e-9)
	for _, factor := range []Factor{Publication, Taster} {
		for n, members := range f.members[factor] {
			sum := 0.0
			for _, i := range members {
				sum += misses[i] / usual
			}
			spread := (sum + usualErrors) / float64(len(members)+usualErrors)
			f.Effects[factor][n].Spread = spread
			for _, i := range members {
				misses[i] /= spread
			}
		}
	}
}
