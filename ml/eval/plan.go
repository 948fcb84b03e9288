package eval

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml"
	"github.com/winegraph/winegraph/ml/eval/metrics"
)

// Split is a way of parting the reviews to train on from those to test on.
type Split string

// The splits. None puts copies of a text on both sides.
const (
	// CrossValidation tests on each of Plan.Folds stratified folds in turn.
	CrossValidation Split = "folds"
	// HoldOut tests on one of those folds.
	HoldOut Split = "holdout"
	// Standard is Corpus.Standard.
	Standard Split = "standard"
)

// The defaults of a Plan, and the limit on its folds.
const (
	DefaultFolds  = 5
	DefaultLabels = 20
	MaxFolds      = 20
)

// Plan says what to evaluate. Only Specs is required.
type Plan struct {
	// A spec that names no tasks gets its family's default ones.
	Specs []ml.Spec
	Split Split
	Folds int
	// Test, if set, takes the place of a split: the models train on the whole corpus.
	Test []kg.Record
	// Labels limits a task such as VARIETY to the reviews with one of its commonest labels.
	Labels int
	Mask   Mask
	// HidePrices tests as if no tested wine had a price.
	HidePrices bool
	Seed       uint64
	// Advance, if set, hears what fraction is done.
	Advance func(fraction float64)
}

// Check returns the kg.Invalid error that Run would give whatever the data.
func (p Plan) Check(catalog ml.Catalog) error {
	switch {
	case len(p.Specs) == 0:
		return kg.InvalidField("models", "name at least one model")
	case !slices.Contains([]Split{"", CrossValidation, HoldOut, Standard}, p.Split):
		return kg.InvalidField("split", "there is no split %q; choose from %s, %s, %s", p.Split, CrossValidation, HoldOut, Standard)
	case !slices.Contains([]Mask{"", MaskAll, MaskLabels, MaskNone}, p.Mask):
		return kg.InvalidField("mask", "there is no mask %q; choose from %s, %s, %s", p.Mask, MaskAll, MaskLabels, MaskNone)
	case p.Folds < 0 || p.Folds == 1 || p.Folds > MaxFolds:
		return kg.InvalidField("folds", "folds must be from 2 to %d", MaxFolds)
	case p.Labels < 0 || p.Labels == 1 || p.Labels > ml.MaxLabels:
		return kg.InvalidField("labels", "labels must be from 2 to %d", ml.MaxLabels)
	}
	for _, spec := range p.Specs {
		if err := catalog.Check(spec); err != nil {
			return err
		}
	}
	return nil
}

// trial is one training and its test.
type trial struct {
	data ml.Training
	test []kg.Record
}

// trials gives the number of trials, a way to make each, and a description of them.
func (p Plan) trials(corpus Corpus, task kg.Task) (count int, nth func(int) trial, description string) {
	switch {
	case p.Test != nil:
		return 1, func(int) trial { return trial{ml.Training{Records: corpus.Records}, p.Test} },
			fmt.Sprintf("Trained on %d reviews and tested on others.", len(corpus.Records))
	case p.Split == Standard:
		training, validation, test := corpus.Standard()
		return 1, func(int) trial { return trial{ml.Training{Records: training, Validation: validation}, test} },
			fmt.Sprintf("Standard split: %d reviews for training, %d for validation, %d for the test.", len(training), len(validation), len(test))
	}

	k := cmp.Or(p.Folds, DefaultFolds)
	strata := make([]string, len(corpus.Records))
	for i := range strata {
		answer, _ := ml.AnswerOf(ml.SourceOf(task), &corpus.Records[i])
		strata[i] = fmt.Sprintf("%s%03.0f", answer.Label, answer.Value)
	}
	folds := metrics.StratifiedFolds(ml.TextKeys(corpus.Records), strata, k, p.Seed)
	nth = func(fold int) trial {
		training, test := metrics.Split(corpus.Records, folds, fold)
		return trial{ml.Training{Records: training}, test}
	}
	if p.Split == HoldOut {
		return 1, nth, fmt.Sprintf("One stratified part in %d of %d reviews was held out.", k, len(folds))
	}
	return k, nth, fmt.Sprintf("Stratified %d-fold cross-validation of %d reviews.", k, len(folds))
}
