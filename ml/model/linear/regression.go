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
	// Stacking is set if it reads facts.
	Stacking *stacking
}

func fitRegression(ctx context.Context, solver sparse.Solver, v *vocabulary, rows []sparse.Vector, examples ml.Examples, task kg.Task) (*regression, error) {
	values := make([]float64, len(rows))
	for i, answer := range examples.Answers {
		if values[i] = answer.Value; ml.KindOf(task) == ml.YesNo {
			values[i] = squash(answer.Value, ml.ThresholdOf(task))
		}
	}
	r := &regression{}
	var err error
	if r.Fits, err = solver.Ridge(ctx, rows, values, examples.Folds); err != nil {
		return nil, err
	}
	if v.Facts {
		if err := r.stack(ctx, solver, v, rows, values, examples.Folds); err != nil {
			return nil, err
		}
	}
	heldOut := make([]float64, len(rows))
	for i, row := range rows {
		heldOut[i], _ = r.score(v, row, examples.Folds[i])
	}
	r.Quantity = ml.FitQuantity([]kg.Task{task}, values, heldOut, values)
	return r, nil
}

func (r *regression) stack(ctx context.Context, solver sparse.Solver, v *vocabulary, rows []sparse.Vector, values []float64, folds []int) (err error) {
	notes := make([]sparse.Vector, len(rows))
	for i, row := range rows {
		notes[i] = v.noteIn(row)
	}
	r.Stacking = &stacking{}
	if r.Stacking.Note, err = solver.Ridge(ctx, notes, values, folds); err != nil {
		return err
	}
	examples := make([]scores, len(rows))
	for i, row := range rows {
		examples[i] = r.Stacking.scoresOf(v, &r.Fits[folds[i]], row, folds[i])
		examples[i][parts] = values[i]
	}
	r.Stacking.fitMixes(examples)
	return nil
}

// score also gives how many times the usual size its error is expected to have.
func (r *regression) score(v *vocabulary, row sparse.Vector, without int) (score, spread float64) {
	if r.Stacking == nil {
		return r.Fits[without].Score(row), 1
	}
	each := r.Stacking.scoresOf(v, &r.Fits[without], row, without)
	chosen := &r.Stacking.Mixes[each.facts()]
	return chosen.Apply(each[:]), chosen.Spread
}

// weightsBehind gives the weights that the row's score follows from.
func (r *regression) weightsBehind(v *vocabulary, row sparse.Vector, without int) func(column uint32) float64 {
	joint := &r.Fits[without]
	if r.Stacking == nil {
		return joint.Of
	}
	each := r.Stacking.scoresOf(v, joint, row, without)
	weights := r.Stacking.Mixes[each.facts()].Weights
	return func(column uint32) float64 {
		return weights[v.Parts[column]]*joint.Of(column) + weights[alone]*r.Stacking.Note[without].Of(column)
	}
}

// squash draws far values in towards a threshold and keeps each on its side, so that a fit spends
// itself on the close calls.
func squash(value, threshold float64) float64 {
	const reach, half = 3.0, 0.5
	border := threshold - half
	return border + half*(math.Tanh((value-border)/reach)/math.Tanh(half/reach))
}
