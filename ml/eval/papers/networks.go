package papers

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml"
	"github.com/winegraph/winegraph/ml/eval"
	"github.com/winegraph/winegraph/ml/eval/table"
)

// textNetwork is a family with what the paper on attention networks prints for it.
type textNetwork struct {
	family string
	// byEpoch is its column of table 6: first, best and final accuracy, then the best and the final
	// precision, recall and F1. tested is its row of table 8.
	byEpoch, tested []float64

	curve  []ml.Epoch
	result eval.Result
}

// Networks repeats the paper on hierarchical attention networks.
// A network whose pretrained weights are out of reach is left out, with a note.
func (l Lab) Networks(ctx context.Context) ([]table.Table, error) {
	training, validation, test := l.Corpus.Where(func(record *kg.Record) bool { return record.Points != nil }).Standard()
	var networks []textNetwork
	var missing []error
	for _, n := range []textNetwork{
		{family: "han", byEpoch: []float64{83.60, 83.98, 82.57, 86.67, 89.33, 87.18, 86.13, 85.10, 85.61}, tested: make([]float64, 4)},
		{family: "spectral-han", byEpoch: []float64{82.65, 83.66, 81.88, 88.40, 92.53, 87.26, 83.92, 86.93, 85.40}, tested: make([]float64, 4)},
		{family: "han-glove", byEpoch: []float64{84.26, 84.71, 83.75, 89.66, 87.95, 87.52, 87.13, 86.05, 86.59}, tested: []float64{84.71, 89.66, 86.97, 88.29}},
		{family: "lstm-glove", byEpoch: []float64{83.64, 84.69, 80.87, 90.73, 91.69, 87.91, 82.38, 87.28, 84.76}, tested: []float64{88.69, 87.59, 87.30, 87.44}},
		{family: "cnn", tested: []float64{88.02, 87.08, 86.26, 86.67}},
		{family: "bert", tested: []float64{89.12, 87.97, 87.79, 87.88}},
	} {
		err := l.fitNetwork(ctx, &n, ml.Training{Records: training, Validation: validation}, test)
		switch {
		case err == nil:
			networks = append(networks, n)
		case kg.CodeOf(err) == kg.Unavailable && len(networks) > 0:
			missing = append(missing, fmt.Errorf("%s is left out: %w", n.family, err))
		default:
			return nil, err
		}
	}
	tested := testedTable(networks)
	tested.Notef("Standard split: %d reviews train, %d validate and %d test. Each network learns the points, and keeps its best validation epoch.",
		len(training), len(validation), len(test))
	for _, err := range missing {
		tested.Notef("%v.", err)
	}
	return slices.Concat([]table.Table{epochTable(networks)}, mcNemarTable(networks), []table.Table{tested}), nil
}

func (l Lab) fitNetwork(ctx context.Context, n *textNetwork, data ml.Training, test []kg.Record) error {
	const task = kg.TaskAtLeast90
	spec := noteAlone(n.family, task)
	spec.Seed = l.Seed
	trained, err := l.Catalog.Fit(ctx, spec, data)
	if err != nil {
		return err
	}
	estimates, err := trained.Predict(ctx, test)
	if err == nil {
		outcomes := ml.Outcomes(task, test, estimates)
		n.curve, n.result = trained.Card.Curve, eval.Result{Model: n.family, Task: task, Outcomes: outcomes, Metrics: ml.Score(task, outcomes)}
	}
	return errors.Join(err, trained.Close())
}

func epochTable(networks []textNetwork) table.Table {
	accuracy := func(e ml.Epoch) float64 { return e.ValidationAccuracy }
	precision := func(e ml.Epoch) float64 { return e.ValidationPrecision }
	recall := func(e ml.Epoch) float64 { return e.ValidationRecall }
	f1 := func(e ml.Epoch) float64 { return 2 * precision(e) * recall(e) / max(precision(e)+recall(e), 1e-9) }
	t := table.New("Table 6. 90+ on the validation reviews, by epoch", "Metric %")
	for _, name := range []string{
		"First accuracy", "Best accuracy", "Final accuracy", "Best precision", "Best recall", "Best F1",
		"Final precision", "Final recall", "Final F1", "Epochs",
	} {
		t.Rows = append(t.Rows, []any{name})
	}
	for _, n := range networks {
		if n.byEpoch == nil {
			continue
		}
		best := func(value func(ml.Epoch) float64) (highest float64) {
			for _, epoch := range n.curve {
				highest = max(highest, value(epoch))
			}
			return highest
		}
		final := n.curve[len(n.curve)-1]
		values := []float64{
			accuracy(n.curve[0]), best(accuracy), accuracy(final), best(precision), best(recall), best(f1),
			precision(final), recall(final), f1(final),
		}
		t.Columns = append(t.Columns, n.family, "Paper")
		for i, value := range values {
			t.Rows[i] = append(t.Rows[i], table.Percent(value), published(n.byEpoch[i]))
		}
		t.Rows[len(values)] = append(t.Rows[len(values)], len(n.curve), 30)
	}
	t.Notef("The paper's 46,576 reviews are not public. Training here stops once the validation loss has stopped falling.")
	return t
}

// mcNemarTable is empty unless there are two networks to compare.
func mcNemarTable(networks []textNetwork) []table.Table {
	var results eval.Results
	for _, n := range networks {
		if n.byEpoch != nil {
			results = append(results, n.result)
		}
	}
	tables := results.Tables()[1:]
	for i := range tables {
		tables[i].Title = "Table 7. McNemar's test on the test reviews"
		tables[i].Notef("The paper finds han-glove best and lstm-glove worst, each with p of 0.002 or less, and no difference between han and spectral-han.")
	}
	return tables
}

func testedTable(networks []textNetwork) table.Table {
	t := table.New("Table 8. 90+ on the test reviews", "Model", "Accuracy %", "Paper", "Precision %", "Paper", "Recall %", "Paper", "F1 %", "Paper")
	for _, n := range networks {
		t.Add(append([]any{n.family}, beside(n.result, []string{"accuracy", "precision", "recall", "f1"}, n.tested)...)...)
	}
	t.Notef("Precision, recall and F1 here are those of the 90+ class; the paper calls its own macro-averaged.")
	t.Notef("It quotes its CNN, BiLSTM and BERT from a study of 140,000 Wine Spectator notes, so those figures are not comparable.")
	return t
}
