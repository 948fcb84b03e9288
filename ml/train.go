package ml

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/fnv"
	"slices"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml/eval/metrics"
)

// Card says what a model was trained on, and how well it does on reviews that it did not see.
type Card struct {
	Spec  Spec      `json:"spec"`
	Tasks []kg.Task `json:"tasks"`
	// Examples counts the records that answer at least one task.
	Examples int `json:"examples"`
	// Digest changes with their texts and answers, but not with their order.
	Digest string `json:"digest"`
	// Critics lists the publications and tasters that wrote at least MinExamples of the records.
	Critics []Critic `json:"critics,omitempty"`
	Device  string   `json:"device"`
	Metrics []Metric `json:"metrics"`
	Curve   []Epoch  `json:"curve,omitempty"`
}

// Critic is a publication or a taster, with the number of its reviews.
type Critic struct {
	Name    string `json:"name"`
	Reviews int    `json:"reviews"`
}

func criticsOf(records []kg.Record) (critics []Critic) {
	counts := map[string]int{}
	for i := range records {
		counts[records[i].Publication]++
		counts[records[i].Taster]++
	}
	for _, name := range metrics.Commonest(counts) {
		if name != "" && counts[name] >= MinExamples {
			critics = append(critics, Critic{name, counts[name]})
		}
	}
	return critics
}

// Train fits a model and measures it. A CrossFitted model learns from all the records. Any other
// keeps a tenth back for validation and another for its metrics. report may be nil.
func (c Catalog) Train(ctx context.Context, spec Spec, records []kg.Record, report func(Progress)) (*Trained, error) {
	trained, err := c.untrained(spec, records)
	if err != nil {
		return nil, err
	}
	data := Training{Records: records, Report: report}
	measured := records
	if _, ok := trained.model.(CrossFitted); !ok {
		data.Records, measured = holdOut(records, testTenth)
	}
	if err = trained.fit(ctx, data, c.measured(spec)); err == nil {
		err = trained.measure(ctx, thin(measured, c.measured(spec)))
	}
	if err != nil {
		return nil, errors.Join(err, trained.Close())
	}
	return trained, nil
}

// Fit is Train for a caller that keeps its own test data. It leaves the card without metrics.
func (c Catalog) Fit(ctx context.Context, spec Spec, data Training) (*Trained, error) {
	trained, err := c.untrained(spec, data.Records)
	if err != nil {
		return nil, err
	}
	if err := trained.fit(ctx, data, c.measured(spec)); err != nil {
		return nil, errors.Join(err, trained.Close())
	}
	return trained, nil
}

// untrained refuses a named task that has too few answers, and leaves out such a default one.
func (c Catalog) untrained(spec Spec, records []kg.Record) (*Trained, error) {
	family, err := c.Family(spec.Family)
	if err != nil {
		return nil, err
	}
	if len(spec.Tasks) == 0 {
		spec.Tasks = slices.DeleteFunc(slices.Clone(family.DefaultTasks), func(task kg.Task) bool {
			return checkAnswers(task, records) != nil
		})
	}
	spec, model, err := c.newModel(spec)
	if err != nil {
		return nil, err
	}
	for _, task := range spec.Tasks {
		if err := checkAnswers(task, records); err != nil {
			return nil, errors.Join(err, closeModel(model))
		}
	}
	return &Trained{Card: Card{Spec: spec, Tasks: spec.Tasks, Device: "cpu"}, format: family.Format, model: model}, nil
}

// checkAnswers reads no further than it must.
func checkAnswers(task kg.Task, records []kg.Record) error {
	count, classes, sizes := 0, 0, map[string]int{}
	for i := range records {
		answer, ok := AnswerOf(task, &records[i])
		if !ok {
			continue
		}
		if sizes[answer.Label]++; sizes[answer.Label] == MinPerClass {
			classes++
		}
		if count++; count >= MinExamples && (classes > 1 || KindOf(task) != Labelled) {
			return nil
		}
	}
	if count < MinExamples {
		return tooFewAnswers(task, count)
	}
	return tooFewLabels(task, classes)
}

const validationTenth, testTenth = 0, 1

func holdOut(records []kg.Record, tenth int) (kept, heldOut []kg.Record) {
	const enoughForOffsets, mostTenths = 150, 5
	sizes := map[string]int{}
	for i := range records {
		sizes[records[i].Publication]++
	}
	tenths := make([]int, len(records))
	for i, key := range TextKeys(records) {
		tenths[i] = int(key / Folds % 10)
		// A small publication teaches more about its own offset, which is learnt in validation, than about words.
		if size := sizes[records[i].Publication]; tenth == validationTenth && 10*size < len(records) && tenths[i] <= min(10*enoughForOffsets/size, mostTenths) {
			tenths[i] = validationTenth
		}
	}
	return metrics.Split(records, tenths, tenth)
}

// fit corrects the model by its errors on at most so many reviews.
func (t *Trained) fit(ctx context.Context, data Training, measured int) error {
	_, isCrossFitted := t.model.(CrossFitted)
	if !isCrossFitted && len(data.Validation) == 0 {
		data.Records, data.Validation = holdOut(data.Records, validationTenth)
	}
	report := data.Report
	data.Report = func(progress Progress) {
		if progress.Epoch != nil {
			t.Card.Curve = append(t.Card.Curve, *progress.Epoch)
		}
		if report != nil {
			report(progress)
		}
	}
	if err := t.model.Fit(ctx, data); err != nil {
		return err
	}
	if accelerated, ok := t.model.(Accelerated); ok {
		t.Card.Device = accelerated.Device()
	}
	t.remember(data.Records)
	t.Card.Critics = criticsOf(data.Records)
	if isCrossFitted {
		return t.fitCorrection(ctx, data.Records, measured)
	}
	return t.fitCorrection(ctx, data.Validation, measured)
}

// remember notes which texts the model has seen, and sums their hashes into the digest.
func (t *Trained) remember(records []kg.Record) {
	var digest uint64
	var example []byte
	for i := range records {
		example = example[:0]
		for _, task := range t.Card.Tasks {
			if answer, ok := AnswerOf(task, &records[i]); ok {
				example = answer.appendTo(append(example, task...))
			}
		}
		if len(example) == 0 {
			continue
		}
		key := TextKey(&records[i])
		hash := fnv.New64a()
		hash.Write(binary.BigEndian.AppendUint64(example, key))
		digest += hash.Sum64()
		t.seen = append(t.seen, key)
	}
	t.Card.Examples, t.Card.Digest = len(t.seen), fmt.Sprintf("%016x", digest)
	t.seen = kg.Distinct(t.seen)
}

func (c Catalog) measured(spec Spec) int {
	// So many reviews settle an accuracy to a third of a point.
	const enough = 10_000
	family, _ := c.Family(spec.Family)
	return cmp.Or(family.Measured, enough)
}

func (t *Trained) measure(ctx context.Context, records []kg.Record) error {
	estimates, err := t.Predict(ctx, records)
	if err != nil {
		return err
	}
	for _, task := range t.Card.Tasks {
		t.Card.Metrics = append(t.Card.Metrics, Score(task, Outcomes(task, records, estimates))...)
	}
	return nil
}
