package classify

import (
	"context"
	"encoding/gob"
	"io"
	"slices"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml"
	"github.com/winegraph/winegraph/ml/model/attributes"
	"github.com/winegraph/winegraph/ml/model/sparse"
	"github.com/winegraph/winegraph/ml/nlp/wheel"
)

type model struct {
	tasks      []kg.Task
	wheel      *wheel.Wheel
	features   attributes.Options
	method     method
	calibrated bool
	fillPrices bool
	fitted     fitted
}

type fitted struct {
	Reader *attributes.Reader
	Heads  []*head
}

func (m *model) Fit(ctx context.Context, data ml.Training) error {
	m.fitted = fitted{Reader: attributes.NewReader(m.wheel, data.Records)}
	for i, task := range m.tasks {
		h, err := m.fitHead(ctx, task, data.Records)
		if err != nil {
			return err
		}
		m.fitted.Heads = append(m.fitted.Heads, h)
		data.Advance(float64(i+1) / float64(len(m.tasks)))
	}
	return nil
}

func (m *model) Predict(ctx context.Context, records []kg.Record) ([][]kg.Estimate, error) {
	return m.Without(ml.AllFolds).Predict(ctx, records)
}

func (m *model) Explain(ctx context.Context, record kg.Record, task kg.Task) ([]kg.Driver, error) {
	return m.Without(ml.AllFolds).Explain(ctx, record, task)
}

func (m *model) Without(fold int) ml.Predictor { return predictor{m.fitted, fold} }

func (m *model) Save(w io.Writer) error { return gob.NewEncoder(w).Encode(m.fitted) }

func (m *model) Load(r io.Reader) error {
	if err := gob.NewDecoder(r).Decode(&m.fitted); err != nil {
		return err
	}
	answers := func(h *head, task kg.Task) bool {
		fit := h.Fits[ml.AllFolds]
		return h.Task == task && fit.Scaling != nil && (fit.Linear != nil || fit.Neighbours != nil)
	}
	if m.fitted.Reader == nil || !slices.EqualFunc(m.fitted.Heads, m.tasks, answers) {
		return ml.ErrIncomplete
	}
	return nil
}

type predictor struct {
	fitted
	without int
}

func (p predictor) Predict(ctx context.Context, records []kg.Record) ([][]kg.Estimate, error) {
	estimates := make([][]kg.Estimate, len(records))
	var row sparse.Vector
	for _, h := range p.Heads {
		fit := h.Fits[p.without]
		score := fit.scorer()
		for i := range records {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			if attributes.Readable(&records[i]) {
				row = fit.features(row[:0], p.Reader.Read(h.Task, &records[i]))
				estimates[i] = append(estimates[i], h.estimate(score(row)))
			}
		}
	}
	return estimates, nil
}

func (p predictor) Explain(_ context.Context, record kg.Record, task kg.Task) ([]kg.Driver, error) {
	for _, h := range p.Heads {
		if h.Task != task {
			continue
		}
		fit := h.Fits[p.without]
		row := fit.features(nil, p.Reader.Read(task, &record))
		class, _ := h.Softmax.Best(fit.scorer()(row))
		drivers := make([]kg.Driver, len(row))
		for i, weight := range fit.contributions(row, class) {
			drivers[i] = kg.Driver{Term: fit.Scaling.Names[row[i].Column], Weight: weight}
		}
		return ml.Strongest(drivers), nil
	}
	return nil, kg.InvalidField("task", "the model was not trained for %s", task)
}
