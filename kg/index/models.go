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

// PromotedAmong picks those of a review's predictions that are by the promoted models.
func (s *Snapshot) PromotedAmong(stored []kg.Prediction) (picked []kg.Prediction) {
	for _, p := range stored {
		if model := s.Promoted(p.Task); model != nil && model.ID == p.ModelID {
			picked = append(picked, p)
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
