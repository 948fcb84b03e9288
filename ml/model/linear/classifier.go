package linear

import (
	"context"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml"
	"github.com/winegraph/winegraph/ml/eval/metrics"
	"github.com/winegraph/winegraph/ml/model/calibrate"
	"github.com/winegraph/winegraph/ml/model/sparse"
)

// classifier picks one of several labels.
type classifier struct {
	Labels  []string
	Fits    ml.CrossFit[sparse.Classes]
	Softmax calibrate.Softmax
}

func fitClassifier(ctx context.Context, solver sparse.Solver, rows []sparse.Vector, folds []int, labels []string, classes []int) (c *classifier, err error) {
	c = &classifier{Labels: labels}
	c.Fits, err = ml.FitFolds(ctx, func(ctx context.Context, without int) (sparse.Classes, error) {
		keptRows, _ := metrics.Split(rows, folds, without)
		keptClasses, _ := metrics.Split(classes, folds, without)
		return fitBayesSVM(ctx, solver, keptRows, keptClasses, len(labels))
	})
	if err != nil {
		return nil, err
	}
	// The examples are in random order, and so many settle one parameter.
	heldOut := make([][]float64, min(len(rows), 5000))
	for i, row := range rows[:len(heldOut)] {
		heldOut[i] = c.Fits[folds[i]].Scores(row)
	}
	c.Softmax = calibrate.FitSoftmax(heldOut, classes)
	return c, nil
}

func (c *classifier) estimate(task kg.Task, row sparse.Vector, without int) kg.Estimate {
	class, probability := c.Softmax.Best(c.Fits[without].Scores(row))
	return kg.Estimate{Task: task, Label: c.Labels[class], Probability: &probability}
}

// weightsBehind gives the weights of the label that the row gets.
func (c *classifier) weightsBehind(row sparse.Vector, without int) func(column uint32) float64 {
	class, _ := c.Softmax.Best(c.Fits[without].Scores(row))
	return func(column uint32) float64 { return c.Fits[without].Of(column, class) }
}
