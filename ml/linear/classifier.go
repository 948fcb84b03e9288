package linear

import (
	"context"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml"
	"github.com/winegraph/winegraph/ml/calibrate"
	"github.com/winegraph/winegraph/ml/metrics"
	"github.com/winegraph/winegraph/ml/sparse"
)

// classifier picks one of several labels.
type classifier struct {
	Labels  []string
	Fits    ml.CrossFit[sparse.Classes]
	Softmax calibrate.Softmax
}

func fitClassifier(ctx context.Context, solver sparse.Solver, rows []sparse.Vector, examples ml.Examples) (*classifier, error) {
	labels, classes, err := examples.Classes()
	if err != nil {
		return nil, err
	}
	c := &classifier{Labels: labels}
	c.Fits, err = ml.FitFolds(ctx, func(ctx context.Context, without int) (sparse.Classes, error) {
		keptRows, _ := metrics.Split(rows, examples.Folds, without)
		keptClasses, _ := metrics.Split(classes, examples.Folds, without)
		return fitBayesSVM(ctx, solver, keptRows, keptClasses, len(labels))
	})
	if err != nil {
		return nil, err
	}
	heldOut := make([][]float64, len(rows))
	for i, row := range rows {
		heldOut[i] = c.Fits[examples.Folds[i]].Scores(row)
	}
	c.Softmax = calibrate.FitSoftmax(heldOut, classes)
	return c, nil
}

func (c *classifier) estimate(task kg.Task, row sparse.Vector, without int) kg.Estimate {
	class, chance := c.Softmax.Best(c.Fits[without].Scores(row))
	return kg.Estimate{Task: task, Label: c.Labels[class], Probability: &chance}
}

// weightsBehind gives the weights of the label that the row gets.
func (c *classifier) weightsBehind(row sparse.Vector, without int) func(column uint32) float64 {
	class, _ := c.Softmax.Best(c.Fits[without].Scores(row))
	return func(column uint32) float64 { return c.Fits[without].Of(column, class) }
}
