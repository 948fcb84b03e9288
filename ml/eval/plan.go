package eval

import (
	"slices"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml"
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
	// Forward tests on the latest years.
	Forward Split = "time"
	// BySource tests each publication or taster on a model that has not seen it.
	BySource Split = "source"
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
	// Hide names facts of Hideable, and tests as if no tested review had them.
	Hide []string
	Seed uint64
	// Advance, if set, hears what fraction is done.
	Advance func(fraction float64)
}

// Check returns the kg.Invalid error that Run would give whatever the data.
func (p Plan) Check(catalog ml.Catalog) error {
	switch {
	case len(p.Specs) == 0:
		return kg.InvalidField("models", "name at least one model")
	case !slices.Contains([]Split{"", CrossValidation, HoldOut, Standard, Forward, BySource}, p.Split):
		return kg.InvalidField("split", "there is no split %q; choose from %s, %s, %s, %s, %s", p.Split, CrossValidation, HoldOut, Standard, Forward, BySource)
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
	return checkHidden(p.Hide)
}
