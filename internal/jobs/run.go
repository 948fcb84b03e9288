package jobs

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/winegraph/winegraph/internal/telemetry"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/store"
)

// Run is one attempt at a job. It is safe for concurrent use.
type Run struct {
	runner *Runner
	watch  func(*kg.Job)

	mu  sync.Mutex
	job kg.Job
	// cleanUp may be nil.
	cleanUp func(context.Context)
}

var (
	errCancelled = errors.New("the job was cancelled")
	errLeaseLost = errors.New("another process has taken the job over")
)

// Job is the job as this attempt knows it.
func (r *Run) Job() kg.Job {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.job
}

// Input decodes what the job was submitted with.
func (r *Run) Input(into any) error { return json.Unmarshal([]byte(r.Job().Input), into) }

// Report notes progress, from 0 to 1. It is cheap: the graph hears of it twice a second.
func (r *Run) Report(progress float64, message string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.job.Progress, r.job.Message = min(max(progress, 0), 1), message
	if r.watch != nil {
		r.watch(&r.job)
	}
}

// Resume decodes the last checkpoint of an earlier attempt, and leaves into as it is if there is none.
func (r *Run) Resume(into any) error {
	if checkpoint := r.Job().Checkpoint; checkpoint != "" {
		return json.Unmarshal([]byte(checkpoint), into)
	}
	return nil
}

// Checkpoint stores state for a later attempt. Once it returns nil the state is committed, and
// this attempt held the lease at that moment.
func (r *Run) Checkpoint(ctx context.Context, state any) error {
	encoded, err := json.Marshal(state)
	if err != nil {
		return fmt.Errorf("encode the job's checkpoint: %w", err)
	}
	_, err = r.save(ctx, func(job *kg.Job) { job.Checkpoint = string(encoded) })
	if err == nil {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.job.Checkpoint = string(encoded)
	}
	return err
}

// CheckpointIn is Checkpoint as part of a transaction, for a write that a later attempt must not repeat.
func (r *Run) CheckpointIn(ctx context.Context, tx *store.Tx, state any) error {
	encoded, err := json.Marshal(state)
	if err != nil {
		return fmt.Errorf("encode the job's checkpoint: %w", err)
	}
	job, err := r.held(ctx, tx)
	if err != nil {
		return err
	}
	job.Checkpoint = string(encoded)
	return tx.Update(ctx, job)
}

// CommitIn marks the transaction in which the job takes effect. It fails if the job has been
// cancelled, and after it the job cannot be.
func (r *Run) CommitIn(ctx context.Context, tx *store.Tx) error {
	job, err := r.held(ctx, tx)
	if err != nil {
		return err
	}
	if job.CancelRequested {
		return errCancelled
	}
	job.Committed = true
	return tx.Update(ctx, job)
}

// held reads the job, provided that this attempt still has its lease.
func (r *Run) held(ctx context.Context, tx *store.Tx) (*kg.Job, error) {
	job, err := store.Get[kg.Job](ctx, tx.Reader, kg.KindJob, r.Job().ID)
	if err == nil && job.Lease != r.Job().Lease {
		return nil, errLeaseLost
	}
	return job, err
}

// Finally has cleanUp called if this attempt ends the job for good, once that is committed. Until
// then another attempt may need whatever the job was given.
func (r *Run) Finally(cleanUp func(context.Context)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.cleanUp = cleanUp
}

// save renews the lease and stores the progress, along with what edit changes.
func (r *Run) save(ctx context.Context, edit func(*kg.Job)) (*kg.Job, error) {
	own, held := r.Job(), false
	job, err := r.runner.change(ctx, own.ID, func(job *kg.Job) bool {
		if held = job.Lease == own.Lease; held {
			// A job that gets further than ever is not what caused the crashes before.
			if own.Progress > job.Progress {
				job.Progress, job.Crashes = own.Progress, 0
			}
			job.Message, job.LeaseEnds = own.Message, leaseEnd()
			edit(job)
		}
		return held
	})
	if err == nil && !held {
		return nil, errLeaseLost
	}
	return job, err
}

func (r *Run) execute(parent context.Context) {
	ctx, stop := context.WithCancelCause(parent)
	var beating sync.WaitGroup
	beating.Go(func() { stop(r.beat(ctx)) })
	result, err := r.handle(ctx)
	cause := context.Cause(ctx)
	stop(nil)
	beating.Wait()

	ctx, cancel := context.WithTimeout(context.WithoutCancel(parent), leaseTime)
	defer cancel()
	job, err := r.save(ctx, func(job *kg.Job) { r.conclude(job, result, err, cause) })
	if err != nil {
		r.runner.log.Warn("could not record how a job ended", "job", r.Job().ID, "error", err)
	} else if job.Ended() && r.cleanUp != nil {
		r.cleanUp(ctx)
	}
}

func (r *Run) handle(ctx context.Context) (encoded []byte, err error) {
	defer func() {
		if failure := recover(); failure != nil {
			err = telemetry.LogPanic(r.runner.log, failure, "job", r.Job().ID, "type", r.Job().Type)
		}
	}()
	result, err := r.runner.handlers[r.Job().Type](ctx, r)
	if err != nil {
		return nil, err
	}
	return json.Marshal(result)
}

func (r *Run) conclude(job *kg.Job, result []byte, err, interruption error) {
	known, explained := errors.AsType[*kg.Error](err)
	switch {
	case err == nil:
		end(job, kg.Succeeded)
		job.Progress, job.Result = 1, string(result)
	case job.CancelRequested:
		end(job, kg.Cancelled)
	case interruption != nil:
		job.State, job.Lease, job.LeaseEnds = kg.Queued, "", nil
	case store.IsAway(err):
		r.runner.log.Warn("a job lost Neo4j, and will be run again", "job", job.ID, "type", job.Type, "error", err)
		job.State, job.Lease, job.LeaseEnds, job.Crashes = kg.Queued, "", nil, job.Crashes+1
	case explained:
		end(job, kg.Failed)
		job.ErrorCode, job.Error = known.Code, known.Message
	default:
		r.runner.log.Error("a job failed", "job", job.ID, "type", job.Type, "error", err)
		end(job, kg.Failed)
		job.ErrorCode, job.Error = kg.Internal, "the job failed; the log of the process that ran it has the cause"
	}
}

// beat keeps the lease and the progress up to date, and returns why the work must stop.
func (r *Run) beat(ctx context.Context) error {
	ticker := time.NewTicker(pollInterval / 2)
	defer ticker.Stop()
	saved := r.Job()
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-ticker.C:
		}
		own := r.Job()
		var (
			stored *kg.Job
			err    error
		)
		if own.Progress > saved.Progress || own.Message != saved.Message || time.Until(*saved.LeaseEnds) < 2*leaseTime/3 {
			stored, err = r.save(ctx, func(*kg.Job) {})
		} else {
			stored, err = r.runner.Get(ctx, own.ID)
		}
		switch {
		case errors.Is(err, errLeaseLost), err == nil && stored.Lease != own.Lease, err != nil && time.Now().After(*saved.LeaseEnds):
			return errLeaseLost
		case err == nil && stored.CancelRequested:
			return errCancelled
		case err == nil:
			saved = *stored
		}
	}
}
