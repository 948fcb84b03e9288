package resolvers

import (
	"context"
	"encoding/json"
	"time"

	"github.com/winegraph/winegraph/graph"
	"github.com/winegraph/winegraph/graph/model"
	"github.com/winegraph/winegraph/kg"
)

type jobResolver struct{ *Resolver }

func (r *Resolver) Job() graph.JobResolver { return jobResolver{r} }

func (r queryResolver) Jobs(
	ctx context.Context, state *kg.JobState, jobType *string, first *int, after *string, last *int, before *string,
) (*model.JobConnection, error) {
	where := map[string]any{}
	if state != nil {
		where["state"] = *state
	}
	if jobType != nil {
		where["type"] = *jobType
	}
	return listDocuments[*kg.Job](ctx, r.services.Catalog, kg.KindJob, where, window(first, after, last, before))
}

func (r mutationResolver) CancelJob(ctx context.Context, id kg.ID) (*kg.Job, error) {
	return r.services.Jobs.CancelForCaller(ctx, id)
}

// State holds the news of a success back until the index has the job's writes, which it follows a moment behind.
func (r jobResolver) State(ctx context.Context, job *kg.Job) (_ kg.JobState, err error) {
	if job.State == kg.Succeeded && time.Since(*job.FinishedAt) < time.Minute {
		_, err = r.services.Mirror.Latest(ctx)
	}
	return job.State, err
}

func (jobResolver) Result(_ context.Context, job *kg.Job) (any, error) {
	if job.Result == "" {
		return nil, nil
	}
	return json.RawMessage(job.Result), nil
}
