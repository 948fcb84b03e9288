package models

import (
	"bytes"
	"context"
	"encoding/json"
	"slices"
	"strconv"
	"time"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/store"
	"github.com/winegraph/winegraph/ml"
)

// Register stores a model as the next version of its name, promoted for the given tasks. Corpus
// is the number of reviews that it was trained among. Reviews in the graph get its predictions
// from StorePredictions.
func (s *Service) Register(ctx context.Context, trained *ml.Trained, corpus int, promoteFor []kg.Task) (*kg.Model, error) {
	var weights bytes.Buffer
	if err := trained.Save(&weights); err != nil {
		return nil, err
	}
	hash, err := s.blobs.Put(ctx, &weights)
	if err != nil {
		return nil, err
	}
	card, err := json.Marshal(trained.Card)
	if err != nil {
		return nil, err
	}
	model := &kg.Model{
		Name: trained.Card.Spec.Family, Tasks: trained.Card.Tasks, PromotedFor: promoteFor,
		Examples: trained.Card.Examples, Corpus: corpus, CreatedAt: time.Now().UTC(), Blob: hash, Card: string(card),
	}
	_, err = s.store.Write(ctx, func(tx *store.Tx) error {
		registry, err := tx.Models(ctx)
		if err != nil {
			return err
		}
		model.Version = 1
		for _, other := range registry {
			if other.Name == model.Name {
				model.Version = max(model.Version, other.Version+1)
			}
		}
		model.ID = kg.MintID(kg.KindModel, model.Name, strconv.Itoa(model.Version), trained.Card.Digest)
		if err := demote(ctx, tx, registry, promoteFor); err != nil {
			return err
		}
		return tx.Create(ctx, model)
	})
	if err != nil {
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.loaded[model.ID] = trained
	return model, nil
}

func demote(ctx context.Context, tx *store.Tx, registry []*kg.Model, tasks []kg.Task) error {
	for _, model := range registry {
		kept := slices.DeleteFunc(slices.Clone(model.PromotedFor), func(task kg.Task) bool { return slices.Contains(tasks, task) })
		if len(kept) < len(model.PromotedFor) {
			model.PromotedFor = kept
			if err := tx.Update(ctx, model); err != nil {
				return err
			}
		}
	}
	return tx.NextEpoch(ctx)
}

const predictBatch = 5000

// StorePredictions gives every review a model's predictions for the tasks, in place of those by
// the replaced models. Report hears the fraction done.
func (s *Service) StorePredictions(ctx context.Context, model *kg.Model, tasks []kg.Task, replaced []kg.ID, report func(float64)) error {
	total, err := s.store.Count(ctx, kg.KindReview)
	if err != nil {
		return err
	}
	done := 0
	return s.store.EachReviewPage(ctx, predictBatch, func(ids []kg.ID) error {
		// Reading under the lock keeps an edit from getting the prediction of its old text.
		_, err := s.store.Write(ctx, func(tx *store.Tx) error {
			reviews, records, err := tx.Records(ctx, ids)
			if err != nil {
				return err
			}
			predictions, err := s.Predict(ctx, model, tasks, records)
			if err != nil {
				return err
			}
			byReview := make(map[kg.ID][]kg.Prediction, len(reviews))
			for i, review := range reviews {
				byReview[review.ID] = predictions[i]
			}
			return tx.ReplacePredictions(ctx, append(slices.Clone(replaced), model.ID), byReview)
		})
		done += len(ids)
		report(float64(done) / float64(max(total, 1)))
		return err
	})
}
