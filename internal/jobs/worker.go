package jobs

import (
	"context"
	"crypto/rand"
	"sync"
	"time"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/store"
)

const (
	pollInterval = time.Second
	// leaseTime is how long the job of a process that died waits for another.
	leaseTime = 15 * time.Second
	// maxCrashes in a row, with no progress between them, stop a job that kills whichever process takes it.
	maxCrashes = 5
)

// Serve works on jobs, one of each type at a time, until ctx ends. Those it was working on then
// go back to the queue. It also prunes old jobs.
func (r *Runner) Serve(ctx context.Context) {
	var (
		working sync.WaitGroup
		busy    sync.Map
	)
	defer working.Wait()
	working.Go(func() { r.keepPruning(ctx) })
	for {
		// The mirror reports when Neo4j is away, and the next round tries again.
		open, _ := r.store.OpenJobs(ctx)
		for _, job := range open {
			if !r.canTake(job) {
				continue
			}
			if _, taken := busy.LoadOrStore(job.Type, true); !taken {
				working.Go(func() {
					worked := r.attempt(ctx, job.ID, nil)
					busy.Delete(job.Type)
					if worked {
						r.wake()
					}
				})
			}
		}
		select {
		case <-ctx.Done():
			return
		case <-r.submitted:
			// Taking the lock waits out the transaction that submitted.
			_, _ = r.store.Settle(ctx)
		case <-time.After(pollInterval):
		}
	}
}

// Finish returns once a job has ended, and works on it unless another process does. Watch, if
// set, hears of its progress. A job that did not succeed is returned with its error.
func (r *Runner) Finish(ctx context.Context, id kg.ID, watch func(*kg.Job)) (*kg.Job, error) {
	for {
		job, err := r.Get(ctx, id)
		if err != nil {
			return nil, err
		}
		if watch != nil {
			watch(job)
		}
		switch {
		case job.State == kg.Succeeded:
			return job, nil
		case job.State == kg.Cancelled:
			return job, kg.Errorf(kg.Conflict, "the job was cancelled")
		case job.State == kg.Failed:
			return job, &kg.Error{Code: job.ErrorCode, Message: job.Error}
		case r.canTake(job) && r.attempt(ctx, id, watch):
			continue
		}
		select {
		case <-ctx.Done():
			return job, ctx.Err()
		case <-time.After(pollInterval / 4):
		}
	}
}

func (r *Runner) canTake(job *kg.Job) bool {
	abandoned := job.State == kg.Running && (job.LeaseEnds == nil || time.Now().After(*job.LeaseEnds))
	return r.handlers[job.Type] != nil && (job.State == kg.Queued || abandoned)
}

// attempt reports whether this process got the job.
func (r *Runner) attempt(ctx context.Context, id kg.ID, watch func(*kg.Job)) bool {
	ctx, lease := store.WithoutQueueLimit(ctx), rand.Text()
	job, err := r.change(ctx, id, func(job *kg.Job) bool {
		if !r.canTake(job) {
			return false
		}
		if job.State == kg.Running {
			job.Crashes++
		}
		switch {
		case job.CancelRequested:
			end(job, kg.Cancelled)
		case job.Crashes > maxCrashes:
			end(job, kg.Failed)
			job.ErrorCode, job.Error = kg.Internal, "the process that ran this job died, or lost Neo4j, too many times"
		default:
			job.State, job.Lease, job.LeaseEnds = kg.Running, lease, leaseEnd()
		}
		return true
	})
	if err != nil || job.Lease != lease {
		return false
	}
	(&Run{runner: r, job: *job, watch: watch}).execute(ctx)
	return true
}

func leaseEnd() *time.Time { return new(time.Now().UTC().Add(leaseTime)) }
