// Package papers repeats the experiments of the wineinformatics papers, and sets the results beside
// the published results.
package papers

import (
	"cmp"
	"context"
	"math"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml"
	"github.com/winegraph/winegraph/ml/eval"
	"github.com/winegraph/winegraph/ml/eval/table"
	"github.com/winegraph/winegraph/ml/nlp/senses"
	"github.com/winegraph/winegraph/ml/nlp/wheel"
)

// Lab is what an experiment runs on.
type Lab struct {
	// Catalog holds the families, whose attributes come from Wheel.
	Catalog ml.Catalog
	Wheel   *wheel.Wheel
	// CatalogOf gives the families for another wheel.
	CatalogOf func(*wheel.Wheel) ml.Catalog
	Corpus    eval.Corpus
	// Sentences are labelled with their senses or polarity, and may be empty.
	Sentences []senses.Sentence
	Seed      uint64
}

func (l Lab) crossValidate(ctx context.Context, corpus eval.Corpus, folds int, specs ...ml.Spec) (eval.Results, error) {
	return eval.Run(ctx, l.Catalog, corpus, eval.Plan{Specs: specs, Folds: folds, Seed: l.Seed})
}

// asPublished decides by the classifier's own score, as the papers do, with no calibration and no offsets.
func asPublished(family string, task kg.Task, options map[string]string) ml.Spec {
	options["calibrate"], options[ml.OffsetsOption] = "false", "false"
	return ml.Spec{Family: family, Tasks: []kg.Task{task}, Options: options}
}

// noteAlone is a model that is told nothing of who wrote a note.
func noteAlone(family string, task kg.Task) ml.Spec {
	return ml.Spec{Family: family, Tasks: []kg.Task{task}, Options: map[string]string{ml.OffsetsOption: "false"}}
}

// published shows a paper's percentage. Zero stands for one that it does not give.
func published(percent float64) table.Number {
	return table.Fixed(cmp.Or(percent, math.NaN()), 2)
}

// beside gives our result and then the published one, for each metric.
func beside(result eval.Result, metrics []string, percents []float64) []any {
	var cells []any
	for i, metric := range metrics {
		cells = append(cells, table.Percent(result.Metric(metric)), published(percents[i]))
	}
	return cells
}
