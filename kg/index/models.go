package index

import (
	"slices"

	"github.com/winegraph/winegraph/kg"
)

// Models lists the registry, oldest first.
func (s *Snapshot) Models() []*kg.Model { return s.models }

// Model finds a model by ID, or the newest of a name. It returns nil if there is none.
func (s *Snapshot) Model(nameOrID string) *kg.Model {
	for _, model := range slices.Backward(s.models) {
		if string(model.ID) == nameOrID || model.Name == nameOrID {
			return model
		}
	}
	return nil
}

// Promoted is the model whose predictions for a task every review has, or nil.
func (s *Snapshot) Promoted(task kg.Task) *kg.Model {
	for _, model := range s.models {
		if slices.Contains(model.PromotedFor, task) {
			return model
		}
	}
	return nil
}

// ModelFor is the newest model for a task that has the name, or else the promoted one, if there is one.
func (s *Snapshot) ModelFor(task kg.Task, nameOrID *string) (*kg.Model, error) {
	if nameOrID == nil {
		return s.Promoted(task), nil
	}
	for _, model := range slices.Backward(s.models) {
		if model.AnswersTo(*nameOrID) && slices.Contains(model.Tasks, task) {
			return model, nil
		}
	}
	return nil, kg.Errorf(kg.NotFound, "there is no trained model %.80q for %s", *nameOrID, task)
}

// PromotedAmong picks one of a review's predictions for each task that has a promoted model:
// that model's or, while it is still storing them, the newest other.
func (s *Snapshot) PromotedAmong(stored []kg.Prediction) []kg.Prediction {
	rank := func(p kg.Prediction) int {
		if p.ModelID == s.Promoted(p.Task).ID {
			return len(s.models)
		}
		return slices.IndexFunc(s.models, func(m *kg.Model) bool { return m.ID == p.ModelID })
	}
	var picked []kg.Prediction
	for _, p := range stored {
		switch last := len(picked) - 1; {
		case s.Promoted(p.Task) == nil:
		case last < 0 || picked[last].Task != p.Task:
			picked = append(picked, p)
		case rank(p) > rank(picked[last]):
			picked[last] = p
		}
	}
	return picked
}

// predictionsBy has only nulls if the model stored nothing for the task.
func (s *Snapshot) predictionsBy(model *kg.Model, task kg.Task) *predictionColumns {
	for i := range s.reviews.predictions {
		if columns := &s.reviews.predictions[i]; model != nil && columns.model == model.ID && columns.task == task {
			return columns
		}
	}
	return &predictionColumns{}
}

func (s *Snapshot) promotedPredictions(task *kg.Task) (*predictionColumns, error) {
	if task == nil {
		return nil, kg.InvalidField("task", "PREDICTION needs a task")
	}
	return s.predictionsBy(s.Promoted(*task), *task), nil
}
