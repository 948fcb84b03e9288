package jobs

import (
	"context"
	"slices"
	"time"

	"github.com/winegraph/winegraph/kg/store"
)

const (
	// keptFor is longer than an idempotency key is remembered, so a repeated request finds its job.
	keptFor = 7 * 24 * time.Hour
	// keptOfEach type and state stay at any age, as the history of a quiet graph.
	keptOfEach     = 100
	prunedPerWrite = 1000
	pruneInterval  = time.Hour
)

// Prune deletes the jobs that ended over a week ago, except the newest of each type and state.
func (r *Runner) Prune(ctx context.Context) error {
	expired, err := r.store.ExpiredJobs(ctx, time.Now().Add(-keptFor), keptOfEach)
	if err != nil {
		return err
	}
	for ids := range slices.Chunk(expired, prunedPerWrite) {
		if _, err := r.store.Write(ctx, func(tx *store.Tx) error { return tx.DeleteJobs(ctx, ids) }); err != nil {
			return err
		}
	}
	return nil
}

func (r *Runner) keepPruning(ctx context.Context) {
	for {
		if err := r.Prune(ctx); err != nil && ctx.Err() == nil {
			r.log.Warn("could not delete old jobs", "error", err)
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(pruneInterval):
		}
	}
}
