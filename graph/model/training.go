package model

import "github.com/winegraph/winegraph/kg"

// ModelCard is the part of an ml.Card that clients see. It decodes from the card's JSON.
type ModelCard struct {
	Spec struct {
		Options map[string]string
		Seed    int
	}
	Digest, Device string
	Metrics        []Metric
	Curve          []Epoch
}

// Options is never null.
func (c *ModelCard) Options() any {
	if c.Spec.Options == nil {
		return struct{}{}
	}
	return c.Spec.Options
}

// Seed is that of the model's random choices.
func (c *ModelCard) Seed() int { return c.Spec.Seed }

// Metric is one figure of how well a model answers a task.
type Metric struct {
	Task  kg.Task
	Name  string
	Value float64
}

// Epoch is one point of a learning curve.
type Epoch struct {
	Number                                             int
	Loss, Accuracy, ValidationLoss, ValidationAccuracy float64
}

// PredictedWindow is a drinking window that a model gave.
type PredictedWindow struct {
	From, Until         *float64
	FromYear, UntilYear *int
}

// ReviewChoice is the reviews to learn from.
type ReviewChoice struct {
	Filter     *kg.ReviewFilter
	Critics    []string
	MergeNotes bool
}

// TrainModelInput asks for a model.
type TrainModelInput struct {
	Model          string
	Tasks          []kg.Task
	Reviews        *ReviewChoice
	Seed           int
	Promote, Store bool
}

// EvaluateModelsInput asks for an evaluation.
type EvaluateModelsInput struct {
	Models, Tasks, By, Hide []string
	Reviews                 *ReviewChoice
	Split, Mask, Paper      *string
	Folds, Labels           *int
	Calibration             bool
	Seed                    int
}
