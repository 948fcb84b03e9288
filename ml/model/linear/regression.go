package linear

import (
	"context"
	"math"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml"
	"github.com/winegraph/winegraph/ml/model/sparse"
)

// regression estimates a quantity, or the probability that it reaches a threshold.
type regression struct {
	Fits     ml.CrossFit[sparse.Weights]
	Quantity ml.Quantity
}

func fitRegression(ctx context.Context, solver sparse.Solver, rows []sparse.Vector, examples ml.Examples, task kg.Task) (*regression, error) {
	values := make([]float64, len(rows))
	for i, answer := range examples.Answers {
		if values[i] = answer.Value; ml.KindOf(task) == ml.YesNo {
			values[i] = squash(answer.Value, ml.ThresholdOf(task))
		}
	}
	fits, err := solver.Ridge(ctx, rows, values, examples.Folds)
	if err != nil {
		return nil, err
	}

	heldOut := make([]float64, len(rows))
	for i, row := range rows {
		heldOut[i] = fits[examples.Folds[i]].Score(row)
	}
	return &regression{fits, ml.FitQuantity([]kg.Task{task}, values, heldOut, values)}, nil
}

// squash draws far values in towards a threshold and keeps each on its side, so that a fit spends
// itself on the close calls.
func squash(value, threshold float64) float64 {
	const reach, half = 3.0, 0.5
	border := threshold - half
	return border + half*(math.Tanh((value-border)/reach)/math.Tanh(half/reach))
}
