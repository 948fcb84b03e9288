package registry

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/winegraph/winegraph/internal/jobs"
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

// claim is what a new model's job is to store.
func (p Placement) claim(model *kg.Model, registry []*kg.Model) kg.Claim {
	wanted := kg.Claim{Tasks: vacant(model, registry), New: true, Store: p.Store}
	if p.Promote || p.Store {
		wanted.Tasks = model.Tasks
	}
	if p.Promote {
		wanted.Promote = model.Tasks
	}
	return wanted
}

// arrival is how a trained model enters the registry.
type arrival struct {
	Placement
	automatic bool
	// corpus is how many reviews it was trained among.
	corpus int
}

// Add takes over a trained model, and registers it as the next version of its name. The job that it
// returns stores the predictions, and then promotes it.
func (s *Service) Add(ctx context.Context, trained *ml.Trained, placement Placement) (job *kg.Job, err error) {
	_, err = s.register(ctx, trained, arrival{Placement: placement, corpus: trained.Card.Examples}, func(tx *store.Tx, model kg.ID) (_ kg.ID, err error) {
		if job, err = s.parts.Jobs.SubmitIn(ctx, tx, StoreJob, jobModel{model}); err != nil {
			return "", err
		}
		return job.ID, nil
	})
	return job, err
}

// Register takes over a default model that was trained among so many reviews, before they are imported.
func (s *Service) Register(ctx context.Context, trained *ml.Trained, corpus int) (*kg.Model, error) {
	return s.register(ctx, trained, arrival{automatic: true, corpus: corpus}, func(*store.Tx, kg.ID) (kg.ID, error) { return "", nil })
}

// register commits the model together with whatever storer writes, which names the job that is to
// store its predictions. With no job the model takes its place at once.
func (s *Service) register(
	ctx context.Context, trained *ml.Trained, how arrival, storer func(tx *store.Tx, model kg.ID) (job kg.ID, err error),
) (*kg.Model, error) {
	saved, err := s.save(ctx, trained)
	if err != nil {
		return nil, errors.Join(err, trained.Close())
	}
	var model kg.Model
	_, err = s.parts.Store.Write(ctx, func(tx *store.Tx) error {
		registry, err := tx.Models(ctx)
		if err != nil {
			return err
		}
		model = *saved
		model.Automatic, model.Provisional, model.Corpus = how.automatic, true, how.corpus
		model.Version, model.CreatedAt = nextVersion(registry, model.Name), time.Now().UTC()
		model.ID = kg.MintID(kg.KindModel, model.Name, strconv.Itoa(model.Version), trained.Card.Digest)
		wanted := how.claim(&model, registry)
		if wanted.Job, err = storer(tx, model.ID); err != nil {
			return err
		}
		if wanted.Job == "" {
			err = fulfil(ctx, tx, registry, &model, wanted)
		} else {
			err = claim(ctx, tx, &model, wanted)
		}
		if err != nil {
			return err
		}
		return tx.Create(ctx, &model)
	})
	if err != nil {
		return nil, errors.Join(err, trained.Close())
	}
	return &model, s.loaded.adopt(&model, trained)
}

func nextVersion(registry []*kg.Model, name string) int {
	version := 1
	for _, other := range registry {
		if other.Name == name {
			version = max(version, other.Version+1)
		}
	}
	return version
}

func (s *Service) save(ctx context.Context, trained *ml.Trained) (*kg.Model, error) {
	for _, task := range trained.Card.Tasks {
		if err := checkStorable(task); err != nil {
			return nil, err
		}
	}
	var weights bytes.Buffer
	if err := trained.Save(&weights); err != nil {
		return nil, fmt.Errorf("encode the %s model: %w", trained.Card.Spec.Family, err)
	}
	hash, err := s.parts.Blobs.Put(ctx, &weights)
	if err != nil {
		return nil, fmt.Errorf("store the file of the %s model: %w", trained.Card.Spec.Family, err)
	}
	card, err := json.Marshal(trained.Card)
	return &kg.Model{
		Name: trained.Card.Spec.Family, Tasks: trained.Card.Tasks, Examples: trained.Card.Examples, Blob: hash, Card: string(card),
		PromotedFor: []kg.Task{}, StoredFor: []kg.Task{},
	}, err
}

func checkStorable(task kg.Task) error {
	if slices.Contains(kg.Tasks(), task) {
		return nil
	}
	return kg.InvalidField("tasks", "the graph keeps the thresholds 90 and 95; for %s, use `winegraph evaluate`, or `train --out`", task)
}

// Promote returns a job that stores a model's predictions for some of its tasks, by default all,
// and then makes it the one that answers them.
func (s *Service) Promote(ctx context.Context, name string, tasks []kg.Task) (*kg.Job, error) {
	return s.change(ctx, name, StoreJob, func(tx *store.Tx, model *kg.Model, job kg.ID) error {
		if foreign := without(tasks, model.Tasks); len(foreign) > 0 {
			return kg.InvalidField("tasks", "%s was not trained for %s", model.Label(), foreign[0])
		}
		wanted := model.Tasks
		if len(tasks) > 0 {
			wanted = common(model.Tasks, tasks)
		}
		return claim(ctx, tx, model, kg.Claim{Job: job, Tasks: wanted, Promote: wanted})
	})
}

// StorePredictions returns a job that gives every review the predictions of a model.
func (s *Service) StorePredictions(ctx context.Context, name string) (*kg.Job, error) {
	return s.change(ctx, name, StoreJob, func(tx *store.Tx, model *kg.Model, job kg.ID) error {
		return claim(ctx, tx, model, kg.Claim{Job: job, Tasks: model.Tasks, Store: true})
	})
}

// change queues a job for the newest model of a name, and edits the model in the same transaction.
func (s *Service) change(
	ctx context.Context, name, jobType string, edit func(tx *store.Tx, model *kg.Model, job kg.ID) error,
) (job *kg.Job, err error) {
	_, err = s.parts.Store.Write(ctx, func(tx *store.Tx) error {
		registry, err := tx.Models(ctx)
		if err != nil {
			return err
		}
		assignments, err := Named(registry, name)
		if err != nil {
			return err
		}
		model := assignments[0].Model
		if job, err = s.parts.Jobs.SubmitIn(ctx, tx, jobType, jobs.About{Subject: model.Label(), Input: jobModel{model.ID}}); err != nil {
			return err
		}
		if err := edit(tx, model, job.ID); err != nil {
			return err
		}
		return tx.Update(ctx, model)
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
		return nil, fmt.Errorf("read the result of job %s: %w", job.ID, err)
	}
	return store.Get[kg.Model](ctx, s.parts.Store.Reader, kg.KindModel, result.Model)
}

// CardOf reads a model's card.
func CardOf(model *kg.Model) (card ml.Card, err error) {
	err = json.Unmarshal([]byte(model.Card), &card)
	return card, err
}
