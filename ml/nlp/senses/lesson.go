package senses

import (
	"context"
	"iter"
	"math"
	"slices"

	"github.com/winegraph/winegraph/ml/eval/metrics"
	"github.com/winegraph/winegraph/ml/model/calibrate"
	"github.com/winegraph/winegraph/ml/model/sparse"
)

// lesson is the examples of one sense.
type lesson struct {
	rows []sparse.Vector
	yes  []bool
	// keys keep the copies of a sentence in one fold.
	keys []string
}

// learn picks the number of features by the F1 of cross-validation, unless it is given, and
// calibrates on the same held-out scores.
func (l lesson) learn(ctx context.Context, topN int) (machine, error) {
	candidates := []int{topN}
	if topN == 0 {
		candidates = []int{AllFeatures, 1000, 500, 200, 100, 50, 20, 10}
	}
	scores := make([][]float64, len(candidates))
	for i := range scores {
		scores[i] = make([]float64, len(l.rows))
	}
	for training, heldOut := range l.folds() {
		fits, err := training.fit(ctx, candidates...)
		if err != nil {
			return machine{}, err
		}
		for i, weights := range fits {
			for _, row := range heldOut {
				scores[i][row] = weights.Score(l.rows[row])
			}
		}
	}

	best, bestF1 := machine{}, -1.0
	for i, candidate := range candidates {
		curve := calibrate.FitPlatt(scores[i], l.yes)
		var confusion metrics.Confusion
		for row, score := range scores[i] {
			confusion.Add(l.yes[row], curve.Probability(score) >= 0.5)
		}
		if f1 := confusion.F1(); f1 > bestF1 {
			best, bestF1 = machine{Curve: curve, TopN: candidate}, f1
		}
	}
	fits, err := l.fit(ctx, best.TopN)
	if err != nil {
		return machine{}, err
	}
	best.Weights, best.TopN = fits[0], min(best.TopN, len(fits[0].Columns))
	return best, nil
}

// folds yields each fold's training examples, and the indexes of the rest.
func (l lesson) folds() iter.Seq2[lesson, []int] {
	strata, indexes := make([]int, len(l.rows)), make([]int, len(l.rows))
	for i, yes := range l.yes {
		if indexes[i] = i; yes {
			strata[i] = 1
		}
	}
	folds := metrics.StratifiedFolds(l.keys, strata, Folds, 0)
	return func(yield func(lesson, []int) bool) {
		for fold := range Folds {
			var training lesson
			training.rows, _ = metrics.Split(l.rows, folds, fold)
			training.yes, _ = metrics.Split(l.yes, folds, fold)
			training.keys, _ = metrics.Split(l.keys, folds, fold)
			if _, heldOut := metrics.Split(indexes, folds, fold); !yield(training, heldOut) {
				return
			}
		}
	}
}

// fit trains on all features, ranks them by the size of their weights, and trains again on each top N.
func (l lesson) fit(ctx context.Context, topNs ...int) ([]sparse.Weights, error) {
	solver := sparse.Solver{Cost: 1}
	all, err := solver.SVM(ctx, l.rows, l.yes)
	if err != nil {
		return nil, err
	}
	var sizes []float64
	fits := make([]sparse.Weights, len(topNs))
	for i, topN := range topNs {
		if fits[i] = all; topN >= len(all.Columns) {
			continue
		}
		if sizes == nil {
			for _, weight := range all.Columns {
				sizes = append(sizes, math.Abs(float64(weight)))
			}
			slices.Sort(sizes)
		}
		isDropped := func(e sparse.Entry) bool { return math.Abs(all.Of(e.Column)) <= sizes[len(sizes)-1-topN] }
		rows := make([]sparse.Vector, len(l.rows))
		for r, row := range l.rows {
			rows[r] = slices.DeleteFunc(slices.Clone(row), isDropped)
		}
		if fits[i], err = solver.SVM(ctx, rows, l.yes); err != nil {
			return nil, err
		}
	}
	return fits, nil
}
