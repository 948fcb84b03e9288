package resolvers

import (
	"cmp"
	"context"

	"github.com/winegraph/winegraph/graph/model"
	"github.com/winegraph/winegraph/internal/access"
	"github.com/winegraph/winegraph/internal/registry"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/store"
	"github.com/winegraph/winegraph/ml"
	"github.com/winegraph/winegraph/ml/eval"
)

func (r queryResolver) ModelFamilies(ctx context.Context) ([]*model.ModelFamily, error) {
	catalog, err := r.Registry.Catalog(ctx)
	families := make([]*model.ModelFamily, len(catalog))
	for i, family := range catalog {
		families[i] = &model.ModelFamily{Name: family.Name, Summary: family.Summary, Tasks: family.Tasks, DefaultTasks: family.DefaultTasks}
	}
	return families, err
}

func (r mutationResolver) TrainModel(ctx context.Context, in model.TrainModelInput, key *string) (*kg.Job, error) {
	spec, err := ml.ParseSpec(in.Model)
	if err != nil {
		return nil, err
	}
	spec.Tasks, spec.Seed = in.Tasks, uint64(uint32(in.Seed))
	training := registry.Training{Spec: spec, Choice: choiceOf(in.Reviews), Placement: registry.Placement{Promote: in.Promote, Store: in.Store}}
	return r.submitChecked(ctx, key, registry.TrainJob, training, training.Filter)
}

func (r mutationResolver) EvaluateModels(ctx context.Context, in model.EvaluateModelsInput, key *string) (*kg.Job, error) {
	tasks, err := ml.ParseTasks(in.Tasks)
	if err != nil {
		return nil, err
	}
	none, zero := new(""), new(0)
	evaluation := registry.Evaluation{
		Models: in.Models, Tasks: tasks, By: in.By, Calibration: in.Calibration, Seed: uint64(uint32(in.Seed)), Choice: choiceOf(in.Reviews),
		Split: eval.Split(*cmp.Or(in.Split, none)), Mask: eval.Mask(*cmp.Or(in.Mask, none)), Paper: *cmp.Or(in.Paper, none),
		Folds: *cmp.Or(in.Folds, zero), Labels: *cmp.Or(in.Labels, zero),
	}
	return r.submitChecked(ctx, key, registry.EvaluateJob, evaluation, evaluation.Filter)
}

// submitChecked refuses at once what the job would fail on whatever the data.
func (r *Resolver) submitChecked(
	ctx context.Context, key *string, jobType string, input interface{ Check(ml.Catalog) error }, filter *kg.ReviewFilter,
) (*kg.Job, error) {
	if err := access.Require(ctx, access.Train); err != nil {
		return nil, err
	}
	catalog, err := r.Registry.Catalog(ctx)
	if err != nil {
		return nil, err
	}
	if err := input.Check(catalog); err != nil {
		return nil, err
	}
	if _, err := viewOf(ctx).Reviews(filter); err != nil {
		return nil, err
	}
	job, err := writeOnce(ctx, r, key, func(tx *store.Tx) (*kg.Job, error) { return r.Runner.SubmitIn(ctx, tx, jobType, input) })
	if err != nil {
		return nil, err
	}
	return r.Runner.Get(ctx, job.ID)
}

func (r mutationResolver) PromoteModel(ctx context.Context, name string, tasks []kg.Task) (*kg.Job, error) {
	return r.modelJob(ctx, func() (*kg.Job, error) { return r.Registry.Promote(ctx, name, tasks) })
}

func (r mutationResolver) StorePredictions(ctx context.Context, name string) (*kg.Job, error) {
	return r.modelJob(ctx, func() (*kg.Job, error) { return r.Registry.StorePredictions(ctx, name) })
}

func (r mutationResolver) DeleteModel(ctx context.Context, name string) (*kg.Job, error) {
	return r.modelJob(ctx, func() (*kg.Job, error) { return r.Registry.Delete(ctx, name) })
}

// modelJob has the client read its own change to the registry.
func (r *Resolver) modelJob(ctx context.Context, submit func() (*kg.Job, error)) (*kg.Job, error) {
	if err := access.Require(ctx, access.Train); err != nil {
		return nil, err
	}
	job, err := submit()
	if err != nil {
		return nil, err
	}
	return job, r.catchUp(ctx)
}

func choiceOf(in *model.ReviewChoice) registry.Choice {
	return registry.Choice(*cmp.Or(in, &model.ReviewChoice{}))
}
