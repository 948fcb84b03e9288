package resolvers

import (
	"cmp"
	"context"
	"encoding/json"

	"github.com/winegraph/winegraph/graph"
	"github.com/winegraph/winegraph/graph/model"
	"github.com/winegraph/winegraph/internal/access"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/store"
)

type jobResolver struct{ *Resolver }

func (r *Resolver) Job() graph.JobResolver { return jobResolver{r} }

func (r queryResolver) Jobs(
	ctx context.Context, state *kg.JobState, jobType *string, first *int, after *string, last *int, before *string,
) (*model.JobConnection, error) {
	where := store.Params{}
	if state != nil {
		where["state"] = *state
	}
	if jobType != nil {
		where["type"] = *jobType
	}
	return listDocuments[kg.Job](ctx, r.Store, kg.KindJob, where, window(first, after, last, before))
}

func (r mutationResolver) CancelJob(ctx context.Context, id kg.ID) (*kg.Job, error) {
	job, err := r.Runner.Get(ctx, id)
	if err != nil {
		return nil, err
	}
	if err := access.Require(ctx, cmp.Or(r.JobScopes[job.Type], access.Admin)); err != nil {
		return nil, err
	}
	return r.Runner.Cancel(ctx, id)
}

func (jobResolver) Result(_ context.Context, job *kg.Job) (any, error) {
	if job.Result == "" {
		return nil, nil
	}
	return json.RawMessage(job.Result), nil
}
