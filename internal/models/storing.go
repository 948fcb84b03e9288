package models

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"time"

	"github.com/winegraph/winegraph/internal/jobs"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/store"
)

const pageSize = 5000

var errSuperseded = errors.New("the model no longer stores predictions")

func (s *Service) runStoring(ctx context.Context, run *jobs.Run) (any, error) {
	var input jobModel
	if err := run.Input(&input); err != nil {
		return nil, err
	}
	return input, s.storePredictions(ctx, input.Model, run, 0)
}

// storePredictions gives every review the predictions that a model is to store, and takes away those
// for the same tasks that no model stores any more. It writes only what is missing, so a second
// attempt catches up quickly. Its progress runs from start to 1.
func (s *Service) storePredictions(ctx context.Context, id kg.ID, run *jobs.Run, start float64) error {
	graph := s.parts.Store
	total, err := graph.Count(ctx, kg.KindReview)
	if err != nil {
		return err
	}
	model, err := store.Get[kg.Model](ctx, graph.Reader, kg.KindModel, id)
	if err != nil || len(model.StoredFor) == 0 {
		return err
	}
	// Steps grow while they are quick, so a slow model still shows its progress and loses little to a restart.
	done, step := 0, pageSize/16
	err = graph.EachReviewPage(ctx, pageSize, func(ids []kg.ID) error {
		for len(ids) > 0 {
			run.Report(start+(1-start)*min(float64(done)/float64(max(total, 1)), 1), "Storing predictions")
			size, began := min(step, len(ids)), time.Now()
			if err := s.storePage(ctx, model, ids[:size]); err != nil {
				return err
			}
			if done, ids = done+size, ids[size:]; time.Since(began) < time.Second {
				step = min(2*step, pageSize)
			}
		}
		return nil
	})
	if err != nil && !errors.Is(err, errSuperseded) {
		return err
	}
	_, err = graph.Write(ctx, func(tx *store.Tx) error {
		current, err := store.GetAll[kg.Model](ctx, tx.Reader, kg.KindModel, []kg.ID{id})
		if err != nil || len(current) == 0 || !current[0].Storing || len(without(current[0].StoredFor, model.StoredFor)) > 0 {
			return err
		}
		current[0].Storing = false
		return tx.Update(ctx, current[0])
	})
	return err
}

// storePage predicts outside the write lock, which a slow model must not hold.
func (s *Service) storePage(ctx context.Context, model *kg.Model, ids []kg.ID) error {
	graph := s.parts.Store
	head, err := graph.ReadHead(ctx)
	if err != nil {
		return err
	}
	reviews, records, err := graph.Records(ctx, ids)
	if err != nil {
		return err
	}
	predictions, err := s.fillIn(ctx, Seat{model, model.StoredFor}, reviews, records)
	if err != nil {
		return err
	}
	_, err = graph.Write(ctx, func(tx *store.Tx) error {
		registry, err := tx.Models(ctx)
		if err != nil {
			return err
		}
		tasks, replaced := replacedBy(model, registry)
		if len(tasks) == 0 {
			return errSuperseded
		}
		edited, err := editedSince(ctx, tx, head.Version, reviews, records)
		if err != nil {
			return err
		}
		byReview := map[kg.ID][]kg.Prediction{}
		for i, review := range reviews {
			old := slices.DeleteFunc(slices.Clone(review.StoredPredictions), func(p kg.Prediction) bool { return !slices.Contains(replaced[p.ModelID], p.Task) })
			wanted, _ := Panel{{model, tasks}}.Among(predictions[i])
			if !edited[review.ID] && !reflect.DeepEqual(old, wanted) && len(old)+len(wanted) > 0 {
				byReview[review.ID] = wanted
			}
		}
		return tx.ReplacePredictions(ctx, replaced, byReview)
	})
	return err
}

// fillIn gives each review's predictions by a seat, and asks the model only for those that are not stored.
func (s *Service) fillIn(ctx context.Context, seat Seat, reviews []*kg.Review, records []kg.Record) ([][]kg.Prediction, error) {
	predictions := make([][]kg.Prediction, len(reviews))
	var lacking []int
	var asked []kg.Record
	for i, review := range reviews {
		var complete bool
		if predictions[i], complete = (Panel{seat}).Among(review.StoredPredictions); !complete {
			lacking, asked = append(lacking, i), append(asked, records[i])
		}
	}
	answers, err := s.Ask(ctx, Panel{seat}, asked)
	for n, answer := range answers {
		predictions[lacking[n]] = answer
	}
	return predictions, err
}

// replacedBy lists those of a model's tasks that it still stores, and for each model the tasks whose
// predictions give way to them.
func replacedBy(model *kg.Model, registry []*kg.Model) (tasks []kg.Task, replaced map[kg.ID][]kg.Task) {
	if i := slices.IndexFunc(registry, func(m *kg.Model) bool { return m.ID == model.ID }); i >= 0 {
		tasks = without(model.StoredFor, without(model.StoredFor, registry[i].StoredFor))
	}
	replaced = map[kg.ID][]kg.Task{}
	for _, other := range registry {
		replaced[other.ID] = without(tasks, other.StoredFor)
	}
	replaced[model.ID] = tasks
	return tasks, replaced
}

// editedSince finds the reviews that no longer stand for the records read at a version. An edit
// predicts by itself, and must not get the prediction of the old text.
func editedSince(ctx context.Context, tx *store.Tx, version int64, reviews []*kg.Review, records []kg.Record) (map[kg.ID]bool, error) {
	changes, err := tx.Changes(ctx, version, store.ChangesKept)
	if err != nil {
		return nil, err
	}
	positions := make(map[kg.ID]int, len(reviews))
	for i, review := range reviews {
		positions[review.ID] = i
	}
	var suspects []kg.ID
	for _, change := range changes {
		for _, id := range change.Updated {
			if _, onPage := positions[id]; onPage {
				suspects = append(suspects, id)
			}
		}
	}
	now, recordsNow, err := tx.Records(ctx, suspects)
	edited := map[kg.ID]bool{}
	for i, review := range now {
		edited[review.ID] = !reflect.DeepEqual(recordsNow[i], records[positions[review.ID]])
	}
	return edited, err
}
