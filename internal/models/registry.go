package models

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"time"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/store"
	"github.com/winegraph/winegraph/ml"
)

// Placement says what becomes of a new model. It is always promoted for its tasks that no model
// is promoted for yet.
type Placement struct {
	// Promote promotes it for all of its tasks.
	Promote bool `json:"promote"`
	// Store keeps its predictions for the reviews that the graph has now, also where it is not promoted.
	Store bool `json:"store"`
}

// placer chooses the tasks for which a new model is promoted and stored.
type placer func(model *kg.Model, registry []*kg.Model)

func (p Placement) place(model *kg.Model, registry []*kg.Model) {
	model.PromotedFor = model.Tasks
	for _, other := range registry {
		if !p.Promote {
			model.PromotedFor = without(model.PromotedFor, other.PromotedFor)
		}
	}
	if p.Store {
		model.StoredFor = model.Tasks
	}
}

// placeDefault takes no task from a user's model.
func placeDefault(model *kg.Model, registry []*kg.Model) {
	model.Automatic, model.PromotedFor = true, model.Tasks
	for _, other := range registry {
		if !other.Automatic {
			model.PromotedFor = without(model.PromotedFor, other.PromotedFor)
		}
	}
}

// Add takes over a trained model, and registers it as the next version of its name. The job that it
// returns stores the predictions.
func (s *Service) Add(ctx context.Context, trained *ml.Trained, placement Placement) (job *kg.Job, err error) {
	_, err = s.register(ctx, trained, trained.Card.Examples, placement.place, func(tx *store.Tx, model kg.ID) (err error) {
		job, err = s.parts.Jobs.SubmitIn(ctx, tx, StoreJob, jobModel{model})
		return err
	})
	return job, err
}

// Register takes over a default model that was trained among so many reviews, before they are imported.
func (s *Service) Register(ctx context.Context, trained *ml.Trained, corpus int) (*kg.Model, error) {
	return s.register(ctx, trained, corpus, placeDefault, func(*store.Tx, kg.ID) error { return nil })
}

// register commits the model together with whatever alongside writes.
func (s *Service) register(
	ctx context.Context, trained *ml.Trained, corpus int, place placer, alongside func(tx *store.Tx, model kg.ID) error,
) (*kg.Model, error) {
	model, err := s.save(ctx, trained)
	if err != nil {
		return nil, errors.Join(err, trained.Close())
	}
	_, err = s.parts.Store.Write(ctx, func(tx *store.Tx) error {
		registry, err := tx.Models(ctx)
		if err != nil {
			return err
		}
		// Write runs this again if a commit went unanswered.
		if slices.ContainsFunc(registry, func(other *kg.Model) bool { return other.ID == model.ID && other.CreatedAt.Equal(model.CreatedAt) }) {
			return nil
		}
		reviews, err := tx.Count(ctx, kg.KindReview)
		if err != nil {
			return err
		}
		model.Corpus, model.Version, model.CreatedAt = corpus, 1, time.Now().UTC()
		for _, other := range registry {
			if other.Name == model.Name {
				model.Version = max(model.Version, other.Version+1)
			}
		}
		model.ID = kg.MintID(kg.KindModel, model.Name, strconv.Itoa(model.Version), trained.Card.Digest)
		place(model, registry)
		model.StoredFor = union(model.StoredFor, model.PromotedFor)
		model.Storing = reviews > 0 && len(model.StoredFor) > 0
		if err := makeWay(ctx, tx, registry, model); err != nil {
			return err
		}
		if err := tx.Create(ctx, model); err != nil {
			return err
		}
		return alongside(tx, model.ID)
	})
	if err != nil {
		return nil, errors.Join(err, trained.Close())
	}
	return model, s.loaded.adopt(model, trained)
}

func (s *Service) save(ctx context.Context, trained *ml.Trained) (*kg.Model, error) {
	for _, task := range trained.Card.Tasks {
		if err := checkStorable(task); err != nil {
			return nil, err
		}
	}
	var weights bytes.Buffer
	if err := trained.Save(&weights); err != nil {
		return nil, err
	}
	hash, err := s.parts.Blobs.Put(ctx, &weights)
	if err != nil {
		return nil, err
	}
	card, err := json.Marshal(trained.Card)
	return &kg.Model{
		Name: trained.Card.Spec.Family, Tasks: trained.Card.Tasks, Examples: trained.Card.Examples, Blob: hash, Card: string(card),
	}, err
}

func checkStorable(task kg.Task) error {
	if slices.Contains(kg.Tasks(), task) {
		return nil
	}
	return kg.InvalidField("tasks", "the graph keeps the thresholds 90 and 95; for %s, use `winegraph evaluate`, or `train --out`", task)
}

// makeWay takes from the other models the tasks that one is promoted for. It also ends the storing
// of what nothing would show any more: the predictions of a demoted model, or of an older version.
func makeWay(ctx context.Context, tx *store.Tx, registry []*kg.Model, model *kg.Model) error {
	for _, other := range registry {
		if other.ID == model.ID {
			continue
		}
		promoted := without(other.PromotedFor, model.PromotedFor)
		stored := without(other.StoredFor, other.PromotedFor)
		if other.Name == model.Name && other.Version < model.Version {
			stored = without(stored, model.StoredFor)
		}
		if stored = union(stored, promoted); len(stored) != len(other.StoredFor) || len(promoted) != len(other.PromotedFor) {
			other.PromotedFor, other.StoredFor, other.Storing = promoted, stored, other.Storing && len(stored) > 0
			if err := tx.Update(ctx, other); err != nil {
				return err
			}
		}
	}
	return tx.NextEpoch(ctx)
}

// Promote makes a model the one that answers some of its tasks, by default all. The job that it
// returns stores the predictions.
func (s *Service) Promote(ctx context.Context, name string, tasks []kg.Task) (*kg.Job, error) {
	return s.change(ctx, name, StoreJob, func(model *kg.Model) error {
		if foreign := without(tasks, model.Tasks); len(foreign) > 0 {
			return kg.InvalidField("tasks", "%s was not trained for %s", model.Label(), foreign[0])
		}
		left := without(without(model.Tasks, tasks), model.PromotedFor)
		if len(tasks) == 0 {
			left = nil
		}
		model.PromotedFor = without(model.Tasks, left)
		model.StoredFor, model.Storing = union(model.StoredFor, model.PromotedFor), true
		return nil
	})
}

// StorePredictions returns a job that gives every review the predictions of a model.
func (s *Service) StorePredictions(ctx context.Context, name string) (*kg.Job, error) {
	return s.change(ctx, name, StoreJob, func(model *kg.Model) error {
		model.StoredFor, model.Storing = model.Tasks, true
		return nil
	})
}

// change edits the newest model of a name, and queues a job for it in the same transaction.
func (s *Service) change(ctx context.Context, name, jobType string, edit func(*kg.Model) error) (job *kg.Job, err error) {
	_, err = s.parts.Store.Write(ctx, func(tx *store.Tx) error {
		registry, err := tx.Models(ctx)
		if err != nil {
			return err
		}
		panel, err := Named(registry, name)
		if err != nil {
			return err
		}
		model := panel[0].Model
		if err := edit(model); err != nil {
			return err
		}
		if err := makeWay(ctx, tx, registry, model); err != nil {
			return err
		}
		if err := tx.Update(ctx, model); err != nil {
			return err
		}
		job, err = s.parts.Jobs.SubmitIn(ctx, tx, jobType, jobModel{model.ID})
		return err
	})
	return job, err
}

// jobModel is the input, checkpoint or result of a job that concerns one model.
type jobModel struct {
	Model kg.ID `json:"model"`
}

// ModelOf is the model that a job has trained or stored.
func (s *Service) ModelOf(ctx context.Context, job *kg.Job) (*kg.Model, error) {
	var result jobModel
	if err := json.Unmarshal([]byte(job.Result), &result); err != nil {
		return nil, err
	}
	return store.Get[kg.Model](ctx, s.parts.Store.Reader, kg.KindModel, result.Model)
}

// CardOf reads a model's card.
func CardOf(model *kg.Model) (card ml.Card, err error) {
	err = json.Unmarshal([]byte(model.Card), &card)
	return card, err
}
