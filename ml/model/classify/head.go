package classify

import (
	"context"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml"
	"github.com/winegraph/winegraph/ml/eval/metrics"
	"github.com/winegraph/winegraph/ml/model/attributes"
	"github.com/winegraph/winegraph/ml/model/calibrate"
	"github.com/winegraph/winegraph/ml/model/sparse"
)

// head answers one task.
type head struct {
	Task kg.Task
	// Labels is empty for a yes-or-no task, which Platt calibrates in place of Softmax.
	Labels  []string
	Fits    ml.CrossFit[classifier]
	Platt   calibrate.Platt
	Softmax calibrate.Softmax
}

func (m *model) fitHead(ctx context.Context, task kg.Task, records []kg.Record) (*head, error) {
	examples, err := ml.ExamplesOf(task, records, attributes.Readable)
	if err != nil {
		return nil, err
	}
	h := &head{Task: task, Platt: calibrate.Platt{Slope: 1}, Softmax: calibrate.Softmax{Sharpness: 1}}
	var classes []int
	if h.Labels, classes, err = examples.Classes(); err != nil {
		return nil, err
	}
	features := m.features
	if task == kg.TaskPriceBand {
		features.Price = ""
	}

	counts := m.fitted.Reader.ReadAll(task, examples.Records)
	h.Fits, err = ml.FitFolds(ctx, func(ctx context.Context, without int) (classifier, error) {
		keptCounts, _ := metrics.Split(counts, examples.Folds, without)
		keptClasses, _ := metrics.Split(classes, examples.Folds, without)
		return m.fitClassifier(ctx, features, keptCounts, keptClasses, max(len(h.Labels), 1))
	})
	if err != nil {
		return nil, err
	}
	if m.calibrated {
		h.calibrate(counts, classes, examples.Folds)
	}
	return h, ctx.Err()
}

func (h *head) calibrate(counts []attributes.Counts, classes, folds []int) {
	// The examples are in random order, and so many settle a curve's one or two parameters.
	enough := 4000
	if h.Fits[0].Neighbours != nil {
		enough = 1000
	}
	var scorers [ml.Folds]func(sparse.Vector) []float64
	for fold := range scorers {
		scorers[fold] = h.Fits[fold].scorer()
	}
	scores := make([][]float64, min(len(counts), enough))
	firsts, yes := make([]float64, len(scores)), make([]bool, len(scores))
	var row sparse.Vector
	for i := range scores {
		row = h.Fits[folds[i]].features(row[:0], counts[i])
		scores[i] = scorers[folds[i]](row)
		firsts[i], yes[i] = scores[i][0], classes[i] == 0
	}
	if len(h.Labels) == 0 {
		h.Platt = calibrate.FitPlatt(firsts, yes)
	} else {
		h.Softmax = calibrate.FitSoftmax(scores, classes)
	}
}

func (h *head) estimate(scores []float64) kg.Estimate {
	if len(h.Labels) == 0 {
		return kg.Estimate{Task: h.Task, Probability: new(h.Platt.Probability(scores[0]))}
	}
	class, probability := h.Softmax.Best(scores)
	return kg.Estimate{Task: h.Task, Label: h.Labels[class], Probability: &probability}
}
