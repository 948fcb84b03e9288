package ml

import (
	"slices"

	"github.com/winegraph/winegraph/ml/eval/metrics"
)

// bounds hold the highest score that is usual for an unfavourable note, and the lowest for a favourable one.
// They keep a model from scoring a long complaint or a short rave by its length, if it knows none of its words.
type bounds struct {
	// The strongest sentiment comes first.
	Ceilings, Floors []bound
}

type bound struct {
	Sentiment float64
	// Median takes the place of Limit for a note that is unlike those of the training.
	Limit, Median float64
}

func fitBounds(sentiments, scores []float64) bounds {
	const fewest, outside, rare = 10, 0.05, 0.01
	fit := func(side float64, edges ...float64) (found []bound) {
		for _, edge := range edges {
			var beyond []float64
			for i, sentiment := range sentiments {
				if side*sentiment >= side*edge {
					beyond = append(beyond, scores[i])
				}
			}
			if slices.Sort(beyond); len(beyond) >= fewest {
				b := bound{edge, metrics.Quantile(beyond, 0.5-side*(0.5-outside)), metrics.Quantile(beyond, 0.5)}
				if float64(len(beyond)) < rare*float64(len(scores)) {
					b.Limit = b.Median
				}
				found = append(found, b)
			}
		}
		return found
	}
	return bounds{fit(-1, -0.85, -0.7, -0.55), fit(1, 0.9, 0.75)}
}

func (b bounds) clamp(c circumstances, score float64) float64 {
	limit := func(b bound) float64 {
		if c.isUnusual {
			return b.Median
		}
		return b.Limit
	}
	if i := slices.IndexFunc(b.Ceilings, func(b bound) bool { return c.sentiment <= b.Sentiment }); i >= 0 {
		return min(score, limit(b.Ceilings[i]))
	}
	if i := slices.IndexFunc(b.Floors, func(b bound) bool { return c.sentiment >= b.Sentiment }); i >= 0 {
		return max(score, limit(b.Floors[i]))
	}
	return score
}
