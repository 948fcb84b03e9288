package registry

import (
	"context"
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml"
)

// Panel is models that answer together, each its own tasks.
type Panel []Seat

// Seat is one model of a Panel.
type Seat struct {
	Model *kg.Model
	Tasks []kg.Task
}

// Promoted is the promoted models of a registry.
func Promoted(registry []*kg.Model) (panel Panel) {
	for _, model := range registry {
		if len(model.PromotedFor) > 0 {
			panel = append(panel, Seat{model, model.PromotedFor})
		}
	}
	return panel
}

// incoming is the models whose predictions are being stored, each for the tasks that it is not promoted for yet.
func incoming(registry []*kg.Model) (panel Panel) {
	for _, model := range registry {
		if tasks := without(claimed(model), model.PromotedFor); len(tasks) > 0 {
			panel = append(panel, Seat{model, tasks})
		}
	}
	return panel
}

// Named is what an ID, a name or a name with a version ("svm@2") stands for, newest first. A bare
// name stands for the newest version that has each task. No match is a kg.NotFound error.
func Named(registry []*kg.Model, name string) (panel Panel, err error) {
	var answered []kg.Task
	for _, model := range slices.Backward(registry) {
		if !model.AnswersTo(name) {
			continue
		}
		if tasks := without(model.Tasks, answered); len(tasks) > 0 {
			panel, answered = append(panel, Seat{model, tasks}), append(answered, tasks...)
		}
	}
	if len(panel) > 0 {
		return panel, nil
	}
	var names []string
	for _, model := range registry {
		if model.Provisional {
			names = append(names, model.Label())
		} else {
			names = append(names, model.Name)
		}
	}
	if slices.Sort(names); len(names) == 0 {
		names = []string{"none"}
	}
	return nil, kg.Errorf(kg.NotFound, "there is no trained model %.80q; `winegraph train` makes one, and the graph has %s",
		name, strings.Join(slices.Compact(names), ", "))
}

// Among picks the panel's predictions out of stored ones, and reports whether all are there.
func (p Panel) Among(stored []kg.Prediction) (found []kg.Prediction, complete bool) {
	wanted := 0
	for _, seat := range p {
		wanted += len(seat.Tasks)
		for _, prediction := range stored {
			if prediction.ModelID == seat.Model.ID && slices.Contains(seat.Tasks, prediction.Task) {
				found = append(found, prediction)
			}
		}
	}
	kg.SortPredictions(found)
	return found, len(found) == wanted
}

func without(tasks, others []kg.Task) []kg.Task {
	return slices.DeleteFunc(append([]kg.Task{}, tasks...), func(task kg.Task) bool { return slices.Contains(others, task) })
}

func common(tasks, others []kg.Task) []kg.Task { return without(tasks, without(tasks, others)) }

func union(tasks, others []kg.Task) []kg.Task { return append(without(tasks, others), others...) }

// Predictor has a panel answer as one model.
func (s *Service) Predictor(panel Panel) ml.Predictor { return panelPredictor{s, panel} }

type panelPredictor struct {
	service *Service
	panel   Panel
}

func (p panelPredictor) Predict(ctx context.Context, records []kg.Record) ([][]kg.Estimate, error) {
	predictions, err := p.service.Ask(ctx, p.panel, records)
	estimates := make([][]kg.Estimate, len(predictions))
	for i := range predictions {
		for _, prediction := range predictions[i] {
			estimates[i] = append(estimates[i], prediction.Estimate)
		}
	}
	return estimates, err
}

func (p panelPredictor) Explain(ctx context.Context, record kg.Record, task kg.Task) ([]kg.Driver, error) {
	for _, seat := range p.panel {
		if slices.Contains(seat.Tasks, task) {
			return p.service.Explain(ctx, seat.Model, task, record, kg.MaxPageSize)
		}
	}
	return nil, kg.InvalidField("task", "none of these models answers %s", task)
}
