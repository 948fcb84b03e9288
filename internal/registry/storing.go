package registry

import (
	"context"
	"fmt"
	"reflect"
	"time"

	"github.com/winegraph/winegraph/internal/jobs"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/store"
)

const pageSize = 5000

// sweepShare is the part of a job's progress that comes after the switch.
const sweepShare = 0.1

func (s *Service) runStoring(ctx context.Context, run *jobs.Run) (any, error) {
	var input jobModel
	if err := run.Input(&input); err != nil {
		return nil, err
	}
	return input, s.storeAndSwitch(ctx, run, 0)
}

// storeAndSwitch sees a job's claim through. Its progress runs from start to 1.
func (s *Service) storeAndSwitch(ctx context.Context, run *jobs.Run, start float64) error {
	registry, err := s.parts.Store.Models(ctx)
	if err != nil {
		return err
	}
	if model, held := claimOf(registry, run.Job().ID); model != nil && len(held.Tasks) > 0 {
		err := s.storePredictions(ctx, Assignment{model, held.Tasks}, func(fraction float64) {
			run.Report(start+(1-sweepShare-start)*fraction, "Storing predictions")
		})
		if err != nil {
			return fmt.Errorf("store the predictions of %s: %w", model.Label(), err)
		}
	}
	if err := s.switchOver(ctx, run); err != nil {
		return err
	}
	run.Report(1-sweepShare, "Deleting unused predictions")
	return s.sweep(ctx)
}

// storePredictions gives every review an assigned model's predictions. It writes only what is missing, so a
// second attempt catches up quickly.
func (s *Service) storePredictions(ctx context.Context, assigned Assignment, show func(fraction float64)) error {
	total, err := s.parts.Store.Count(ctx, kg.KindReview)
	if err != nil {
		return err
	}
	// Steps grow while they are quick, so a slow model still shows its progress and loses little to a restart.
	done, step := 0, pageSize/16
	return s.parts.Store.EachPage(ctx, kg.KindReview, pageSize, func(ids []kg.ID) (err error) {
		for len(ids) > 0 {
			show(min(float64(done)/float64(max(total, 1)), 1))
			size, began := min(step, len(ids)), time.Now()
			for left := ids[:size]; len(left) > 0; {
				if left, err = s.storePage(ctx, assigned, left); err != nil {
					return err
				}
			}
			done, ids = done+size, ids[size:]
			if time.Since(began) < time.Second {
				step = min(2*step, pageSize)
			}
		}
		return nil
	})
}

// storePage predicts outside the write lock, which a slow model must not hold. It returns the
// reviews that it left out because they changed meanwhile.
func (s *Service) storePage(ctx context.Context, assigned Assignment, ids []kg.ID) (left []kg.ID, err error) {
	graph := s.parts.Store
	head, err := graph.ReadHead(ctx)
	if err != nil {
		return nil, err
	}
	reviews, records, err := graph.Records(ctx, ids)
	if err != nil {
		return nil, fmt.Errorf("read the reviews to predict for: %w", err)
	}
	if reviews, records = lacking(assigned, reviews, records); len(reviews) == 0 {
		return nil, nil
	}
	predictions, err := s.Ask(ctx, Assignments{assigned}, records)
	if err != nil {
		return nil, err
	}
	_, err = graph.Write(ctx, func(tx *store.Tx) error {
		edited, err := editedSince(ctx, tx, head.Version, reviews, records)
		if err != nil {
			return err
		}
		byReview := map[kg.ID][]kg.Prediction{}
		left = nil
		for i, review := range reviews {
			if edited[review.ID] {
				left = append(left, review.ID)
			} else if len(predictions[i]) > 0 {
				byReview[review.ID] = predictions[i]
			}
		}
		return tx.ReplacePredictions(ctx, map[kg.ID][]kg.Task{assigned.Model.ID: assigned.Tasks}, byReview)
	})
	return left, err
}

// lacking picks the reviews that do not have all of an assigned model's predictions, with their records.
func lacking(assigned Assignment, reviews []*kg.Review, records []kg.Record) (picked []*kg.Review, pickedRecords []kg.Record) {
	for i, review := range reviews {
		if _, complete := (Assignments{assigned}).Among(review.StoredPredictions); !complete {
			picked, pickedRecords = append(picked, review), append(pickedRecords, records[i])
		}
	}
	return picked, pickedRecords
}

// editedSince finds the reviews that no longer stand for the records read at a version, and
// so must not get their predictions.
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
