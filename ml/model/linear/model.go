package linear

import (
	"context"
	"encoding/gob"
	"io"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml"
	"github.com/winegraph/winegraph/ml/model/sparse"
)

// More than this costs memory and adds next to no accuracy. A classifier has a weight for each term and label.
const (
	maxExamples = 300_000
	maxTerms    = 400_000
	maxWeights  = 1_200_000
)

type model struct {
	spec  ml.Spec
	facts bool
	// skipsNote makes it a baseline, which reads the facts alone.
	skipsNote bool
	cost      float64
	heads     []*head
}

// head answers the tasks that follow from one quantity or label, with a vocabulary of its own.
// It has either a regression for each task, or a classifier.
type head struct {
	Tasks       []kg.Task
	Vocabulary  *vocabulary
	Regressions []*regression
	Classifier  *classifier
}

func (m *model) Fit(ctx context.Context, data ml.Training) error {
	var heads []*head
	for _, task := range m.spec.Tasks {
		i := slices.IndexFunc(heads, func(h *head) bool { return ml.SourceOf(h.Tasks[0]) == ml.SourceOf(task) })
		if i < 0 {
			i, heads = len(heads), append(heads, &head{})
		}
		heads[i].Tasks = append(heads[i].Tasks, task)
	}
	for i, h := range heads {
		advance := func(fraction float64) { data.Advance((float64(i) + fraction) / float64(len(heads))) }
		if err := m.fitHead(ctx, h, data.Records, advance); err != nil {
			return err
		}
	}
	m.heads = heads
	return nil
}

func (m *model) fitHead(ctx context.Context, h *head, records []kg.Record, advance func(float64)) error {
	source := ml.SourceOf(h.Tasks[0])
	examples, err := ml.ExamplesOf(source, records, hasNote)
	if err != nil {
		return err
	}
	examples = examples.Thin(maxExamples)
	var labels []string
	var classes []int
	if ml.KindOf(source) == ml.Labelled {
		if labels, classes, err = examples.Classes(); err != nil {
			return err
		}
	}
	h.Vocabulary = &vocabulary{Task: source, Facts: m.facts, SkipsNote: m.skipsNote}
	rows, err := h.Vocabulary.fit(ctx, examples.Records, min(maxTerms, maxWeights/max(len(labels), 1)))
	if err != nil {
		return err
	}
	advance(0.5)
	solver := sparse.Solver{Cost: m.cost, Seed: m.spec.Seed, Tolerance: 0.05, Width: len(h.Vocabulary.Terms)}
	if labels != nil {
		h.Classifier, err = fitClassifier(ctx, solver, rows, examples.Folds, labels, classes)
		return err
	}
	h.Regressions = make([]*regression, len(h.Tasks))
	var group errgroup.Group
	for i, task := range h.Tasks {
		group.Go(func() (err error) {
			h.Regressions[i], err = fitRegression(ctx, solver, h.Vocabulary, rows, examples, task)
			return err
		})
	}
	return group.Wait()
}

func (m *model) Predict(ctx context.Context, records []kg.Record) ([][]kg.Estimate, error) {
	return m.Without(ml.AllFolds).Predict(ctx, records)
}

func (m *model) Explain(ctx context.Context, record kg.Record, task kg.Task) ([]kg.Driver, error) {
	return m.Without(ml.AllFolds).Explain(ctx, record, task)
}

func (m *model) Without(fold int) ml.Predictor { return predictor{m.heads, fold} }

func (m *model) Save(w io.Writer) error { return gob.NewEncoder(w).Encode(m.heads) }

func (m *model) Load(r io.Reader) error {
	if err := gob.NewDecoder(r).Decode(&m.heads); err != nil {
		return err
	}
	tasks := 0
	for _, h := range m.heads {
		if !h.isWhole() {
			return ml.ErrIncomplete
		}
		h.Vocabulary.index()
		tasks += len(h.Tasks)
	}
	if tasks != len(m.spec.Tasks) {
		return ml.ErrIncomplete
	}
	return nil
}

func (h *head) isWhole() bool {
	if h.Vocabulary == nil || len(h.Vocabulary.Terms) == 0 || len(h.Vocabulary.Scales) != len(h.Vocabulary.Terms) {
		return false
	}
	if h.Classifier != nil {
		return len(h.Classifier.Fits[ml.AllFolds].Columns) > 0
	}
	return len(h.Regressions) == len(h.Tasks) &&
		!slices.ContainsFunc(h.Regressions, func(r *regression) bool { return len(r.Fits[ml.AllFolds].Columns) == 0 })
}

type predictor struct {
	heads   []*head
	without int
}

func (p predictor) Predict(ctx context.Context, records []kg.Record) ([][]kg.Estimate, error) {
	estimates := make([][]kg.Estimate, len(records))
	for _, h := range p.heads {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		reader := h.Vocabulary.newReader()
		for i := range records {
			row, ok := reader.vector(&records[i])
			switch {
			case !ok:
			case h.Classifier != nil:
				estimates[i] = append(estimates[i], h.Classifier.estimate(h.Tasks[0], row, p.without))
			default:
				estimates[i] = slices.Grow(estimates[i], len(h.Tasks))
				for _, r := range h.Regressions {
					score, spread := r.score(h.Vocabulary, row, p.without)
					estimates[i] = r.Quantity.AppendWidened(estimates[i], score, spread)
				}
			}
		}
	}
	for _, answers := range estimates {
		orderWindow(answers)
	}
	return estimates, nil
}

// orderWindow keeps a predicted window from closing before it opens, as its ends are fitted apart.
func orderWindow(estimates []kg.Estimate) {
	from, hasFrom := ml.Find(estimates, kg.TaskDrinkFrom)
	if until, hasUntil := ml.Find(estimates, kg.TaskDrinkUntil); hasFrom && hasUntil {
		*until.Value, *until.High = max(*until.Value, *from.Value), max(*until.High, *from.Value)
	}
}

func (p predictor) Explain(_ context.Context, record kg.Record, task kg.Task) ([]kg.Driver, error) {
	i := slices.IndexFunc(p.heads, func(h *head) bool { return slices.Contains(h.Tasks, task) })
	if i < 0 {
		return nil, kg.InvalidField("task", "the model was not trained for %s", task)
	}
	h := p.heads[i]
	row, names := h.Vocabulary.newReader().namedVector(&record)
	var weight func(column uint32) float64
	if h.Classifier != nil {
		weight = h.Classifier.weightsBehind(row, p.without)
	} else {
		weight = h.Regressions[slices.Index(h.Tasks, task)].weightsBehind(h.Vocabulary, row, p.without)
	}
	drivers := make([]kg.Driver, len(row))
	for n, entry := range row {
		drivers[n] = kg.Driver{Term: names[n], Weight: weight(entry.Column) * float64(entry.Value)}
	}
	return ml.Strongest(drivers), nil
}
