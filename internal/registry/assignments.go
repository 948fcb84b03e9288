package registry

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml"
)

// Assignments are models that predict together, each for its own tasks.
type Assignments []Assignment

// Assignment is a model with the tasks that it is to answer.
type Assignment struct {
	Model *kg.Model
	Tasks []kg.Task
}

// Promoted is the promoted models of a registry.
func Promoted(registry []*kg.Model) (assignments Assignments) {
	for _, model := range registry {
		if len(model.PromotedFor) > 0 {
			assignments = append(assignments, Assignment{model, model.PromotedFor})
		}
	}
	return assignments
}

// incoming is the models whose predictions are being stored, each for the tasks that it is not promoted for yet.
func incoming(registry []*kg.Model) (assignments Assignments) {
	for _, model := range registry {
		if tasks := without(claimed(model), model.PromotedFor); len(tasks) > 0 {
			assignments = append(assignments, Assignment{model, tasks})
		}
	}
	return assignments
}

// Named is what an ID, a name or a name with a version ("svm@2") stands for, newest first. A bare
// name stands for the newest version that has each task. No match is a kg.NotFound error.
func Named(registry []*kg.Model, name string) (assignments Assignments, err error) {
	var answered []kg.Task
	for _, model := range slices.Backward(registry) {
		if !model.AnswersTo(name) {
			continue
		}
		if tasks := without(model.Tasks, answered); len(tasks) > 0 {
			assignments, answered = append(assignments, Assignment{model, tasks}), append(answered, tasks...)
		}
	}
	if len(assignments) > 0 {
		return assignments, nil
	}
	var names []string
	for _, model := range registry {
		if model.Provisional {
			names = append(names, model.Label())
		} else {
			names = append(names, model.Name)
		}
	}
	return nil, kg.Errorf(kg.NotFound, "there is no trained model %.80q; `winegraph train` makes one, and the graph has %s",
		name, cmp.Or(strings.Join(kg.Distinct(names), ", "), "none"))
}

// Among picks these models' predictions out of stored ones, and reports whether all are there.
func (a Assignments) Among(stored []kg.Prediction) (found []kg.Prediction, complete bool) {
	wanted := 0
	for _, assigned := range a {
		wanted += len(assigned.Tasks)
		for _, prediction := range stored {
			if prediction.ModelID == assigned.Model.ID && slices.Contains(assigned.Tasks, prediction.Task) {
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

// Predictor combines several models into one.
func (s *Service) Predictor(assignments Assignments) ml.Predictor { return combined{s, assignments} }

type combined struct {
	service     *Service
	assignments Assignments
}

func (c combined) Predict(ctx context.Context, records []kg.Record) ([][]kg.Estimate, error) {
	predictions, err := c.service.Ask(ctx, c.assignments, records)
	estimates := make([][]kg.Estimate, len(predictions))
	for i := range predictions {
		for _, prediction := range predictions[i] {
			estimates[i] = append(estimates[i], prediction.Estimate)
		}
	}
	return estimates, err
}

func (c combined) Explain(ctx context.Context, record kg.Record, task kg.Task) ([]kg.Driver, error) {
	for _, assigned := range c.assignments {
		if slices.Contains(assigned.Tasks, task) {
			return c.service.Explain(ctx, assigned.Model, task, record, kg.MaxPageSize)
		}
	}
	return nil, kg.InvalidField("task", "none of these models answers %s", task)
}
