package registry

import (
	"context"
	"slices"

	"github.com/winegraph/winegraph/internal/jobs"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/store"
)

// A model's predictions are stored before it is promoted. A job first claims the tasks, from when on
// writers predict them for new reviews too, and then stores them for the other reviews. It switches to
// the model in one transaction, and deletes the predictions that have given way. If it ends before the
// switch its claim is released, and another job deletes what it stored.

// claim adds a claim to a model, which the caller then writes.
func claim(ctx context.Context, tx *store.Tx, model *kg.Model, wanted kg.Claim) error {
	if isStranded(model) {
		wanted.Tasks = union(wanted.Tasks, model.StoredFor)
	}
	wanted.Epoch = tx.Head.Epoch
	model.Claims, model.Storing = append(model.Claims, wanted), true
	return tx.NextEpoch(ctx)
}

// claimOf finds a job's claim. The model is nil if the job has none.
func claimOf(registry []*kg.Model, job kg.ID) (*kg.Model, kg.Claim) {
	for _, model := range registry {
		for _, held := range model.Claims {
			if held.Job == job {
				return model, held
			}
		}
	}
	return nil, kg.Claim{}
}

func dropClaim(model *kg.Model, job kg.ID) {
	model.Claims = slices.DeleteFunc(model.Claims, func(held kg.Claim) bool { return held.Job == job })
	model.Storing = len(model.Claims) > 0
}

// claimed lists the tasks whose predictions jobs are storing for a model.
func claimed(model *kg.Model) (tasks []kg.Task) {
	for _, held := range model.Claims {
		tasks = union(tasks, held.Tasks)
	}
	return tasks
}

// vacant lists the tasks that a new model takes unasked: those that have no promoted model, and
// for a default model those of its predecessor.
func vacant(model *kg.Model, registry []*kg.Model) []kg.Task {
	tasks := model.Tasks
	for _, other := range registry {
		if !model.Automatic || !other.Automatic {
			tasks = without(tasks, other.PromotedFor)
		}
	}
	return tasks
}

// switchOver fulfils a job's claim, once every review has the predictions.
func (s *Service) switchOver(ctx context.Context, run *jobs.Run) error {
	_, err := s.parts.Store.Write(ctx, func(tx *store.Tx) error {
		registry, err := tx.Models(ctx)
		model, held := claimOf(registry, run.Job().ID)
		if err != nil || model == nil {
			return err
		}
		if err := run.CommitIn(ctx, tx); err != nil {
			return err
		}
		dropClaim(model, held.Job)
		if err := fulfil(ctx, tx, registry, model, held); err != nil {
			return err
		}
		return tx.Update(ctx, model)
	})
	return err
}

// fulfil promotes a model as a claim asks, and has the others make way. The caller writes the model.
func fulfil(ctx context.Context, tx *store.Tx, registry []*kg.Model, model *kg.Model, held kg.Claim) error {
	promoted := union(model.PromotedFor, held.Promote)
	if held.New {
		promoted = union(promoted, common(held.Tasks, vacant(model, registry)))
	}
	stored := union(model.StoredFor, promoted)
	if held.Store {
		stored = union(stored, held.Tasks)
	}
	model.PromotedFor, model.StoredFor, model.Provisional = common(model.Tasks, promoted), common(model.Tasks, stored), false
	for _, other := range registry {
		if other.ID == model.ID || len(other.StoredFor)+len(other.Claims) == 0 {
			continue
		}
		makeWay(other, model, held)
		if err := tx.Update(ctx, other); err != nil {
			return err
		}
	}
	return tx.NextEpoch(ctx)
}

// makeWay takes from another model the tasks that one is promoted for. It also gives up what nothing
// would show any more: the predictions of a demoted model, or of an older version.
func makeWay(other, model *kg.Model, held kg.Claim) {
	stored := without(other.StoredFor, other.PromotedFor)
	if other.Name == model.Name && other.Version < model.Version {
		stored = without(stored, model.StoredFor)
	}
	other.PromotedFor = without(other.PromotedFor, model.PromotedFor)
	other.StoredFor = union(stored, other.PromotedFor)
	// Of two promotions the one that was asked for last stands, whichever job ends first.
	for i, rival := range other.Claims {
		if rival.Epoch < held.Epoch {
			other.Claims[i].Promote = without(rival.Promote, held.Promote)
		}
	}
}

// release gives up the claim of a job that did not succeed, and queues the deletion of what it left.
// A cancelled training leaves no model. One that failed keeps it, so that it need not be trained again.
func (s *Service) release(ctx context.Context, tx *store.Tx, job *kg.Job) error {
	registry, err := tx.Models(ctx)
	if err != nil {
		return err
	}
	model, _ := claimOf(registry, job.ID)
	if model == nil {
		if job.Committed || job.Type == DeleteJob {
			_, err = s.parts.Jobs.SubmitIn(ctx, tx, SweepJob, nil)
		}
		return err
	}
	dropClaim(model, job.ID)
	next := SweepJob
	if model.Provisional && !model.Storing {
		if model.Provisional = job.State == kg.Cancelled; model.Provisional {
			next = DeleteJob
		}
	}
	if err := tx.Update(ctx, model); err != nil {
		return err
	}
	if _, err := s.parts.Jobs.SubmitIn(ctx, tx, next, jobs.About{Subject: model.Label(), Input: jobModel{model.ID}}); err != nil {
		return err
	}
	return tx.NextEpoch(ctx)
}

// isStranded holds for a model that an earlier release promoted without storing all its predictions.
func isStranded(model *kg.Model) bool { return model.Storing && len(model.Claims) == 0 }

// ResumeStoring queues a job for each model that lacks predictions and has no job to store them.
func (s *Service) ResumeStoring(ctx context.Context) error {
	registry, err := s.parts.Store.Models(ctx)
	if err != nil {
		return err
	}
	for _, model := range registry {
		if !isStranded(model) {
			continue
		}
		_, err := s.change(ctx, string(model.ID), StoreJob, func(tx *store.Tx, current *kg.Model, job kg.ID) error {
			return claim(ctx, tx, current, kg.Claim{Job: job})
		})
		if err != nil {
			return err
		}
	}
	return nil
}
