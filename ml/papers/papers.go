// Package papers repeats the experiments of the wineinformatics papers, and sets the results beside
// the published figures.
package papers

import (
	"context"
	"math"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml"
	"github.com/winegraph/winegraph/ml/evaluate"
	"github.com/winegraph/winegraph/ml/senses"
	"github.com/winegraph/winegraph/ml/table"
	"github.com/winegraph/winegraph/ml/wheel"
)

// Lab is what an experiment runs on.
type Lab struct {
	// Catalog holds the families, whose attributes come from Wheel.
	Catalog ml.Catalog
	Wheel   *wheel.Wheel
	Corpus  evaluate.Corpus
	// Sentences are labelled with their senses or polarity, and may be empty.
	Sentences []senses.Sentence
	Seed      uint64
}

func (l Lab) crossValidate(ctx context.Context, corpus evaluate.Corpus, folds int, specs ...ml.Spec) (evaluate.Results, error) {
	return evaluate.Run(ctx, l.Catalog, corpus, evaluate.Plan{Specs: specs, Folds: folds, Seed: l.Seed})
}

// asPublished decides by the classifier's own score, as the papers do, not by a calibrated chance.
func asPublished(family string, task kg.Task, options map[string]string) ml.Spec {
	options["calibrate"] = "false"
	return ml.Spec{Family: family, Tasks: []kg.Task{task}, Options: options}
}

// published shows a paper's percentage. Zero stands for one that it does not give.
func published(percent float64) table.Number {
	if percent == 0 {
		percent = math.NaN()
	}
	return table.Fixed(percent, 2)
}

// beside gives our figure and then the published one, for each metric.
func beside(result evaluate.Result, metrics []string, percents []float64) []any {
	var cells []any
	for i, metric := range metrics {
		cells = append(cells, table.Percent(result.Figure(metric)), published(percents[i]))
	}
	return cells
}
