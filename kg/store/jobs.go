package store

import (
	"context"
	"time"

	"github.com/winegraph/winegraph/kg"
)

// OpenJobs reads the jobs that are queued or running, oldest first.
func (r Reader) OpenJobs(ctx context.Context) ([]*kg.Job, error) {
	return documents[kg.Job](ctx, r, `MATCH (n:Job) WHERE n.state IN $states WITH n ORDER BY n.createdAt, n.id`,
		Params{"states": plain([]kg.JobState{kg.Queued, kg.Running})})
}

// ExpiredJobs lists the jobs that ended before a time, except the newest few of each type and state.
func (r Reader) ExpiredJobs(ctx context.Context, before time.Time, few int) ([]kg.ID, error) {
	return collect(ctx, r, `
		MATCH (n:Job) WHERE n.finishedAt IS NOT NULL
		WITH n ORDER BY n.createdAt DESC
		WITH n.type AS type, n.state AS state, collect(n) AS ended
		UNWIND ended[$few..] AS n
		WITH n WHERE n.finishedAt < $before RETURN n.id`, Params{"before": before.UTC(), "few": few}, firstID)
}

// DeleteJobs deletes those of the jobs that exist.
func (tx *Tx) DeleteJobs(ctx context.Context, ids []kg.ID) error {
	deleted, err := collect(ctx, tx.Reader, matchIDs(kg.KindJob)+` WITH n, n.id AS deleted DETACH DELETE n RETURN deleted`,
		Params{"ids": plain(ids)}, firstID)
	tx.Removed(deleted...)
	return err
}
