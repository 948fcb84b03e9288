// Package jobs runs slow work durably: a Job node with a lease, progress and cancellation, which
// one process works on at a time.
package jobs

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"log/slog"
	"time"

	"github.com/winegraph/winegraph/internal/access"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/store"
)

// Handler does one type of job, and returns a result that encodes as JSON. After a crash it is
// run again, so it must either be safe to repeat or keep a checkpoint. Its context ends on
// cancellation, on shutdown, and if the lease is lost.
type Handler func(ctx context.Context, run *Run) (result any, err error)

// Undoer is called in the transaction that ends a job as failed or cancelled, also if no handler ran.
type Undoer func(ctx context.Context, tx *store.Tx, job *kg.Job) error

// MaxOpen is how many jobs may be queued or running.
const MaxOpen = 1000

// Runner submits jobs, and works on those that it has a handler for.
type Runner struct {
	store     *store.Store
	log       *slog.Logger
	handlers  map[string]Handler
	undoers   map[string]Undoer
	scopes    map[string]access.Scope
	submitted chan struct{}
}

// New makes a runner with no handlers.
func New(graph *store.Store, log *slog.Logger) *Runner {
	return &Runner{
		store: graph, log: log, submitted: make(chan struct{}, 1),
		handlers: map[string]Handler{}, undoers: map[string]Undoer{}, scopes: map[string]access.Scope{},
	}
}

// Handle is called while wiring, before any job runs.
func (r *Runner) Handle(jobType string, handler Handler) { r.handlers[jobType] = handler }

// UndoWith is called while wiring, like Handle.
func (r *Runner) UndoWith(jobType string, undo Undoer) { r.undoers[jobType] = undo }

// AllowCancel lets callers with the scope cancel jobs of these types. It is called while wiring.
func (r *Runner) AllowCancel(scope access.Scope, jobTypes ...string) {
	for _, jobType := range jobTypes {
		r.scopes[jobType] = scope
	}
}

// About stands for a job's input, and names its subject too.
type About struct {
	Subject string
	Input   any
}

// Submit queues a job.
func (r *Runner) Submit(ctx context.Context, jobType string, input any) (job *kg.Job, err error) {
	_, err = r.store.Write(ctx, func(tx *store.Tx) error {
		job, err = r.SubmitIn(ctx, tx, jobType, input)
		return err
	})
	return job, err
}

// SubmitIn queues a job as part of a transaction.
func (r *Runner) SubmitIn(ctx context.Context, tx *store.Tx, jobType string, input any) (*kg.Job, error) {
	about, hasSubject := input.(About)
	if hasSubject {
		input = about.Input
	}
	encoded, err := json.Marshal(input)
	if err != nil {
		return nil, fmt.Errorf("encode the input of a %s job: %w", jobType, err)
	}
	open, err := tx.OpenJobs(ctx)
	if err != nil {
		return nil, err
	}
	if len(open) >= MaxOpen {
		return nil, kg.Errorf(kg.LimitExceeded, "%d jobs are waiting already; let some end, or cancel them", MaxOpen)
	}
	job := &kg.Job{Type: jobType, Subject: about.Subject, State: kg.Queued, Input: string(encoded), CreatedAt: time.Now().UTC()}
	job.ID = kg.MintID(kg.KindJob, rand.Text())
	// A claim waits for this transaction's lock, so it is not too early to ask for one.
	defer r.wake()
	return job, tx.Create(ctx, job)
}

// SubmitOnce queues a job unless one of its type is open, and returns whichever is.
func (r *Runner) SubmitOnce(ctx context.Context, jobType string, input any) (job *kg.Job, err error) {
	_, err = r.store.Write(ctx, func(tx *store.Tx) error {
		open, err := tx.OpenJobs(ctx)
		if err != nil {
			return err
		}
		for _, job = range open {
			if job.Type == jobType {
				return nil
			}
		}
		job, err = r.SubmitIn(ctx, tx, jobType, input)
		return err
	})
	return job, err
}

func (r *Runner) wake() {
	select {
	case r.submitted <- struct{}{}:
	default:
	}
}

// Get reads a job. It returns a kg.NotFound error if there is none.
func (r *Runner) Get(ctx context.Context, id kg.ID) (*kg.Job, error) {
	return store.Get[kg.Job](ctx, r.store.Reader, kg.KindJob, id)
}

// Cancel ends a queued job at once, and asks a running one to stop. An ended job stays as it is.
// One that has taken effect is refused, with a kg.Conflict error.
func (r *Runner) Cancel(ctx context.Context, id kg.ID) (*kg.Job, error) {
	job, err := r.change(ctx, id, func(job *kg.Job) bool {
		if job.Ended() || job.Committed {
			return false
		}
		job.CancelRequested = true
		if job.State == kg.Queued {
			end(job, kg.Cancelled)
		}
		return true
	})
	if err == nil && job.Committed && !job.Ended() {
		return nil, kg.Errorf(kg.Conflict, "it is too late to cancel this job: it has taken effect, and is only cleaning up")
	}
	return job, err
}

// CancelForCaller is Cancel for a client, who needs the scope given to AllowCancel, or else the admin scope.
func (r *Runner) CancelForCaller(ctx context.Context, id kg.ID) (*kg.Job, error) {
	job, err := r.Get(ctx, id)
	if err != nil {
		return nil, err
	}
	if err := access.Require(ctx, cmp.Or(r.scopes[job.Type], access.Admin)); err != nil {
		return nil, err
	}
	return r.Cancel(ctx, id)
}

// change rewrites a job under the write lock, if edit reports that it changed it.
func (r *Runner) change(ctx context.Context, id kg.ID, edit func(*kg.Job) bool) (job *kg.Job, err error) {
	_, err = r.store.Write(ctx, func(tx *store.Tx) error {
		if job, err = store.Get[kg.Job](ctx, tx.Reader, kg.KindJob, id); err != nil || !edit(job) {
			return err
		}
		if err := tx.Update(ctx, job); err != nil {
			return err
		}
		if undo := r.undoers[job.Type]; undo != nil && job.Ended() && job.State != kg.Succeeded {
			return undo(ctx, tx, job)
		}
		return nil
	})
	return job, err
}

func end(job *kg.Job, state kg.JobState) {
	job.State, job.FinishedAt, job.Lease, job.LeaseEnds = state, new(time.Now().UTC()), "", nil
}
