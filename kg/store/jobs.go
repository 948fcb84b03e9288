package store

import (
	"context"

	"github.com/winegraph/winegraph/kg"
)

// OpenJobs reads the jobs that are queued or running, oldest first.
func (r Reader) OpenJobs(ctx context.Context) ([]*kg.Job, error) {
	return documents[kg.Job](ctx, r, `MATCH (n:Job) WHERE n.state IN $states WITH n ORDER BY n.createdAt, n.id`,
		Params{"states": plain([]kg.JobState{kg.Queued, kg.Running})})
}
