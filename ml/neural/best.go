package neural

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"io"
	"log/slog"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml"
	"github.com/winegraph/winegraph/ml/model/dense"
)

// bestFamily trains several models on the points, and keeps the mix of them that does best on the
// validation reviews.
func bestFamily(catalog ml.Catalog, log *slog.Logger) ml.Family {
	return ml.Family{
		Name:         "best",
		Summary:      "The mix of linear and neural models, on the note and the wine's facts, that validates best",
		Format:       2,
		Tasks:        []kg.Task{kg.TaskPoints, kg.TaskAtLeast90, kg.TaskAtLeast95},
		DefaultTasks: []kg.Task{kg.TaskPoints, kg.TaskAtLeast90},
		AnyThreshold: true,
		ReadsFacts:   func(spec ml.Spec) bool { return ml.ReadOptions(spec).Bool("facts", true) },
		New: func(spec ml.Spec) (ml.Model, error) {
			options := ml.ReadOptions(spec)
			m := &mix{catalog: catalog, log: log, tasks: spec.Tasks}
			withFacts := options.Bool("facts", true)
			names := options.Text("members", defaultMembers, "names of models, joined by +", func(string) bool { return true })
			for name := range strings.SplitSeq(names, "+") {
				for _, candidate := range candidatesOf(strings.ToLower(strings.TrimSpace(name)), withFacts) {
					candidate.Seed, candidate.Tasks = spec.Seed, []kg.Task{kg.TaskPoints}
					if err := catalog.Check(candidate); err != nil {
						return nil, err
					}
					m.candidates = append(m.candidates, candidate)
				}
			}
			if len(m.candidates) > maxCandidates {
				return nil, kg.InvalidField("options", "best mixes at most %d models", maxCandidates)
			}
			return m, options.Err()
		},
	}
}

const defaultMembers = "linear+han+cnn+bert"

// candidatesOf lists the models that a member's name stands for.
func candidatesOf(name string, withFacts bool) []ml.Spec {
	options := map[string]string{ml.OffsetsOption: strconv.FormatBool(withFacts)}
	switch {
	case name == "linear" && withFacts:
		// With both, the mix can take the facts' effect apart from the words'.
		return []ml.Spec{{Family: name}, {Family: "blend"}}
	case slices.Contains(AttentionFamilies(), name):
		options["stopwords"], options["facts"] = "keep", strconv.FormatBool(withFacts)
	case name == "bert":
		options["facts"] = strconv.FormatBool(withFacts)
	}
	return []ml.Spec{{Family: name, Options: options}}
}

// mix is a weighted sum of its members' points.
type mix struct {
	catalog    ml.Catalog
	log        *slog.Logger
	tasks      []kg.Task
	candidates []ml.Spec

	members  []*ml.Trained
	stack    dense.Function
	quantity ml.Quantity
}

func (m *mix) Fit(ctx context.Context, data ml.Training) error {
	readable := notes{}.readable
	data = withValidation(data, kg.TaskPoints, readable)
	for i, candidate := range m.candidates {
		part := data
		part.Report = func(progress ml.Progress) { data.Advance(m.share(i, progress.Fraction)) }
		member, err := m.catalog.Fit(ctx, candidate, part)
		if err != nil {
			return err
		}
		m.members = append(m.members, member)
	}
	points, err := m.memberPoints(ctx, data.Validation)
	if err != nil {
		return err
	}
	var rows [][]float64
	var actual []float64
	for i, row := range points {
		if given := data.Validation[i].Points; row != nil && given != nil {
			rows, actual = append(rows, row), append(actual, float64(*given))
		}
	}
	if len(rows) == 0 {
		return kg.Errorf(kg.Invalid, "best needs validation reviews that all its members can read, and there are none")
	}
	m.stack = fitStack(rows, actual)
	for i, candidate := range m.candidates {
		m.log.Info("best has weighed a candidate", "model", candidate.Family, "weight", math.Round(1000*m.stack.Weights[i])/1000)
	}
	mixed := make([]float64, len(rows))
	for i, row := range rows {
		mixed[i] = m.stack.Apply(row)
	}
	m.quantity = ml.FitQuantity(m.tasks, valuesOf(answering(kg.TaskPoints, data.Records, readable).Answers), mixed, actual)
	return m.dropUnused()
}

// share is the fraction of the whole fit that is done at that point of one candidate's.
func (m *mix) share(current int, fraction float64) float64 {
	var done, total float64
	for i, candidate := range m.candidates {
		cost := 1.0
		if candidate.Family == "bert" {
			cost = 20
		}
		if total += cost; i < current {
			done += cost
		} else if i == current {
			done += cost * fraction
		}
	}
	return done / total
}

func (m *mix) dropUnused() (err error) {
	for i := len(m.members) - 1; i >= 0; i-- {
		if m.stack.Weights[i] == 0 {
			err = errors.Join(err, m.members[i].Close())
			m.members, m.stack.Weights = slices.Delete(m.members, i, i+1), slices.Delete(m.stack.Weights, i, i+1)
		}
	}
	return err
}

// memberPoints has each member's points for each record, or nil for a record that one of them cannot read.
func (m *mix) memberPoints(ctx context.Context, records []kg.Record) ([][]float64, error) {
	points := make([][]float64, len(records))
	for _, member := range m.members {
		estimates, err := member.Predict(ctx, records)
		if err != nil {
			return nil, err
		}
		for i := range estimates {
			if estimate, ok := ml.Find(estimates[i], kg.TaskPoints); ok {
				points[i] = append(points[i], *estimate.Value)
			}
		}
	}
	for i := range points {
		if len(points[i]) < len(m.members) {
			points[i] = nil
		}
	}
	return points, nil
}

func (m *mix) Predict(ctx context.Context, records []kg.Record) ([][]kg.Estimate, error) {
	points, err := m.memberPoints(ctx, records)
	estimates := make([][]kg.Estimate, len(points))
	for i, row := range points {
		if row != nil {
			estimates[i] = m.quantity.AppendEstimates(nil, m.stack.Apply(row))
		}
	}
	return estimates, err
}

// Explain adds up the members' drivers, which are all in points.
func (m *mix) Explain(ctx context.Context, record kg.Record, _ kg.Task) ([]kg.Driver, error) {
	var all []kg.Driver
	for i, member := range m.members {
		drivers, err := member.Explain(ctx, record, kg.TaskPoints)
		if err != nil {
			return nil, err
		}
		for _, driver := range drivers {
			all = append(all, kg.Driver{Term: driver.Term, Weight: m.stack.Weights[i] * driver.Weight})
		}
	}
	return ml.Strongest(all), nil
}

func (m *mix) HasAttention() bool { return slices.ContainsFunc(m.members, (*ml.Trained).HasAttention) }

func (m *mix) Attention(ctx context.Context, records []kg.Record) ([][]kg.SentenceAttention, error) {
	return m.members[slices.IndexFunc(m.members, (*ml.Trained).HasAttention)].Attention(ctx, records)
}

func (m *mix) Device() string {
	for _, member := range m.members {
		if member.Card.Device != "cpu" {
			return member.Card.Device
		}
	}
	return "cpu"
}

func (m *mix) Close() (err error) {
	for _, member := range m.members {
		err = errors.Join(err, member.Close())
	}
	return err
}

type savedMix struct {
	Members  [][]byte
	Stack    dense.Function
	Quantity ml.Quantity
}

func (m *mix) Save(w io.Writer) error {
	saved := savedMix{Stack: m.stack, Quantity: m.quantity}
	for _, member := range m.members {
		var file bytes.Buffer
		if err := member.Save(&file); err != nil {
			return err
		}
		saved.Members = append(saved.Members, file.Bytes())
	}
	return gob.NewEncoder(w).Encode(saved)
}

func (m *mix) Load(r io.Reader) error {
	var saved savedMix
	if err := gob.NewDecoder(r).Decode(&saved); err != nil {
		return err
	}
	if len(saved.Members) == 0 || len(saved.Members) != len(saved.Stack.Weights) || !slices.Equal(saved.Quantity.Tasks, m.tasks) {
		return ml.ErrIncomplete
	}
	m.stack, m.quantity = saved.Stack, saved.Quantity
	for _, file := range saved.Members {
		member, err := m.catalog.Load(bytes.NewReader(file))
		if err != nil {
			return err
		}
		m.members = append(m.members, member)
	}
	return nil
}
