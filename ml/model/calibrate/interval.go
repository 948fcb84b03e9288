package calibrate

import (
	"cmp"
	"math"
	"slices"
	"sort"
)

// Coverage is the share of answers that an interval is meant to hold.
const Coverage = 0.9

// Interval bounds a numeric answer by the errors seen at similar predictions (conformal prediction).
type Interval struct {
	// Bands run from low predictions to high ones.
	Bands []Band
}

// Band holds the bounds on the error of predictions up to a value.
type Band struct{ UpTo, Below, Above float64 }

// FitInterval needs at least one example.
func FitInterval(predicted, actual []float64) Interval {
	const maxBands, minBandSize = 8, 500
	type example struct{ predicted, miss float64 }
	examples := make([]example, len(predicted))
	for i := range examples {
		examples[i] = example{predicted[i], actual[i] - predicted[i]}
	}
	slices.SortFunc(examples, func(a, b example) int { return cmp.Compare(a.predicted, b.predicted) })

	bands := make([]Band, min(max(len(examples)/minBandSize, 1), maxBands))
	for b := range bands {
		members := examples[b*len(examples)/len(bands) : (b+1)*len(examples)/len(bands)]
		misses := make([]float64, len(members))
		for i, member := range members {
			misses[i] = member.miss
		}
		slices.Sort(misses)
		outside := max(int(math.Floor(float64(len(misses)+1)*(1-Coverage)/2))-1, 0)
		bands[b] = Band{members[len(members)-1].predicted, min(misses[outside], 0), max(misses[len(misses)-1-outside], 0)}
	}
	return Interval{bands}
}

// Around is the interval of one prediction.
func (i Interval) Around(predicted float64) (low, high float64) {
	band := i.Bands[sort.Search(len(i.Bands)-1, func(b int) bool { return predicted <= i.Bands[b].UpTo })]
	return predicted + band.Below, predicted + band.Above
}
