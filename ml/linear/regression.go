package linear

import (
	"context"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml"
	"github.com/winegraph/winegraph/ml/metrics"
	"github.com/winegraph/winegraph/ml/sparse"
)

// regression estimates a quantity, and from it the chance of reaching each threshold.
type regression struct {
	Fits     ml.CrossFit[sparse.Weights]
	Quantity ml.Quantity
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

	heldOut := make([]float64, len(rows))
	for i, row := range rows {
		heldOut[i] = fits[examples.Folds[i]].Score(row)
	}
	return &regression{fits, ml.FitQuantity(tasks, values, heldOut, values)}, nil
}
