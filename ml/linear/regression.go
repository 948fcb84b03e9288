package linear

import (
	"context"
	"slices"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml"
	"github.com/winegraph/winegraph/ml/aging"
	"github.com/winegraph/winegraph/ml/calibrate"
	"github.com/winegraph/winegraph/ml/metrics"
	"github.com/winegraph/winegraph/ml/sparse"
)

// regression estimates a quantity, and from it the chance of reaching each threshold.
type regression struct {
	Fits ml.CrossFit[sparse.Weights]
	// Estimates stay within the range that training saw.
	Least, Most float64
	Interval    calibrate.Interval
	// Chances has one curve for each of the head's tasks; that of a numeric task is unused.
	Chances []calibrate.Platt
}

func fitRegression(ctx context.Context, solver sparse.Solver, rows []sparse.Vector, examples ml.Examples, tasks []kg.Task) (*regression, error) {
	values := make([]float64, len(rows))
	for i, answer := range examples.Answers {
		values[i] = answer.Value
	}
	fits, err := ml.FitFolds(ctx, func(ctx context.Context, without int) (sparse.Weights, error) {
		keptRows, _ := metrics.Split(rows, examples.Folds, without)
		keptValues, _ := metrics.Split(values, examples.Folds, without)
		return solver.Ridge(ctx, keptRows, keptValues)
	})
	if err != nil {
		return nil, err
	}

	r := &regression{Fits: fits, Least: slices.Min(values), Most: slices.Max(values)}
	heldOut := make([]float64, len(rows))
	for i, row := range rows {
		heldOut[i] = r.value(row, examples.Folds[i])
	}
	r.Interval = calibrate.FitInterval(heldOut, values)
	r.Chances = make([]calibrate.Platt, len(tasks))
	for i, task := range tasks {
		if ml.KindOf(task) == ml.YesNo {
			r.Chances[i] = chanceOfReaching(thresholdOf(task), heldOut, values)
		}
	}
	return r, nil
}

func thresholdOf(task kg.Task) float64 {
	if points, ok := ml.Threshold(task); ok {
		return float64(points)
	}
	return aging.HoldThreshold
}

func chanceOfReaching(threshold float64, estimated, actual []float64) calibrate.Platt {
	reached := make([]bool, len(actual))
	for i, value := range actual {
		reached[i] = value >= threshold
	}
	if counts := metrics.Counts(reached); min(counts[true], counts[false]) >= 2*ml.MinPerClass {
		return calibrate.FitPlatt(estimated, reached)
	}
	// With nearly every example on one side, only the size of the errors says how far off the other is.
	const normalToLogistic, rounding = 1.7, 0.5
	slope := normalToLogistic / max(metrics.RMSE(actual, estimated), rounding)
	return calibrate.Platt{Slope: slope, Intercept: -slope * (threshold - rounding)}
}

func (r *regression) value(row sparse.Vector, without int) float64 {
	return min(max(r.Fits[without].Score(row), r.Least), r.Most)
}

func (r *regression) appendEstimates(estimates []kg.Estimate, tasks []kg.Task, row sparse.Vector, without int) []kg.Estimate {
	value := r.value(row, without)
	estimates = slices.Grow(estimates, len(tasks))
	for i, task := range tasks {
		if ml.KindOf(task) == ml.YesNo {
			estimates = append(estimates, kg.Estimate{Task: task, Probability: new(r.Chances[i].Chance(value))})
			continue
		}
		low, high := r.Interval.Around(value)
		figures := [...]float64{value, max(low, r.Least), min(high, r.Most)}
		estimates = append(estimates, kg.Estimate{Task: task, Value: &figures[0], Low: &figures[1], High: &figures[2]})
	}
	return estimates
}
