// Package ml holds what all models share: the tasks, the model interface, training and evaluation.
package ml

import (
	"context"
	"io"

	"github.com/winegraph/winegraph/kg"
)

// Model is one way of answering tasks, classical or neural. Once fitted or loaded, it is safe
// for concurrent use. A model that holds a process or a device also implements io.Closer.
type Model interface {
	// Fit learns the tasks of the model's Spec from the records that have an answer to them.
	// Too little data is a kg.Invalid error.
	Fit(ctx context.Context, data Training) error
	// Predict returns, for each record, an estimate for each task that the record allows.
	Predict(ctx context.Context, records []kg.Record) ([][]kg.Estimate, error)
	// Explain lists what moved the record's estimate for a task, strongest first.
	Explain(ctx context.Context, record kg.Record, task kg.Task) ([]kg.Driver, error)
	Save(w io.Writer) error
	Load(r io.Reader) error
}

// Predictor is the part of a Model that answers.
type Predictor interface {
	Predict(ctx context.Context, records []kg.Record) ([][]kg.Estimate, error)
	Explain(ctx context.Context, record kg.Record, task kg.Task) ([]kg.Driver, error)
}

// CrossFitted is a Model that is cheap enough to fit once more for each fold of FoldOf. It
// calibrates on those fits, so it needs no validation data.
type CrossFitted interface {
	Model
	// Without answers with weights that saw no record of the fold.
	Without(fold int) Predictor
}

// Accelerated is a Model that may run elsewhere than on the CPU.
type Accelerated interface {
	Model
	// Device names what the model was fitted on, such as "cuda".
	Device() string
}

// Training is the input to one fit.
type Training struct {
	Records []kg.Record
	// Validation shares no text with Records. It picks epochs and calibrates, and may be empty.
	Validation []kg.Record
	// Report, if set, hears of progress.
	Report func(Progress)
}

// Advance reports a fraction of the fit as done.
func (t Training) Advance(fraction float64) {
	if t.Report != nil {
		t.Report(Progress{Fraction: fraction})
	}
}

// Progress is how far a fit has come.
type Progress struct {
	Fraction float64
	// Epoch is set when a pass over the data has just ended.
	Epoch *Epoch
}

// Epoch is one point of a learning curve.
type Epoch struct {
	Number              int     `json:"number"`
	Loss                float64 `json:"loss"`
	Accuracy            float64 `json:"accuracy"`
	ValidationLoss      float64 `json:"validationLoss"`
	ValidationAccuracy  float64 `json:"validationAccuracy"`
	ValidationPrecision float64 `json:"validationPrecision"`
	ValidationRecall    float64 `json:"validationRecall"`
}

// Family describes one kind of model and makes unfitted ones.
type Family struct {
	Name    string
	Summary string
	// Format numbers, from 1, what its models save and how they read a record. The stored files of
	// mltest.Stored hold each format to its predictions.
	Format byte
	// Tasks are those that it can learn; DefaultTasks are learnt when a Spec names none.
	Tasks        []kg.Task
	DefaultTasks []kg.Task
	// AnyThreshold is set if it also learns AtLeast for any points.
	AnyThreshold bool
	// ReadsFacts, if set, reports whether a model reads facts of the wine beside its note.
	ReadsFacts func(Spec) bool
	// Measured, if set, is the most reviews on which a trained model is measured, for one that is slow to answer.
	Measured int
	// New returns a kg.Invalid error for an option that it does not know.
	New func(Spec) (Model, error)
}
