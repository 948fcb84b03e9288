package resolvers

import (
	"cmp"
	"context"

	"github.com/winegraph/winegraph/graph/model"
	"github.com/winegraph/winegraph/internal/registry"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml"
	"github.com/winegraph/winegraph/ml/eval"
)

func (r queryResolver) ModelFamilies(ctx context.Context) ([]*ml.Family, error) {
	families, err := r.services.Registry.Catalog(ctx)
	return pointers(families), err
}

func (r mutationResolver) TrainModel(ctx context.Context, in model.TrainModelInput, key *string) (*kg.Job, error) {
	spec, err := ml.ParseSpec(in.Model)
	if err != nil {
		return nil, err
	}
	spec.Tasks, spec.Seed = in.Tasks, uint64(uint32(in.Seed))
	training := registry.Training{Spec: spec, Choice: choiceOf(in.Reviews), Placement: registry.Placement{Promote: in.Promote, Store: in.Store}}
	once, err := idempotency(ctx, key)
	if err != nil {
		return nil, err
	}
	job, err := r.services.Registry.SubmitTraining(ctx, viewOf(ctx), once, training)
	return job, r.catchUp(ctx, err)
}

func (r mutationResolver) EvaluateModels(ctx context.Context, in model.EvaluateModelsInput, key *string) (*kg.Job, error) {
	tasks, err := ml.ParseTasks(in.Tasks)
	if err != nil {
		return nil, err
	}
	none, zero := new(""), new(0)
	evaluation := registry.Evaluation{
		Models: in.Models, Tasks: tasks, By: in.By, Hide: in.Hide, Calibration: in.Calibration, Seed: uint64(uint32(in.Seed)), Choice: choiceOf(in.Reviews),
		Split: eval.Split(*cmp.Or(in.Split, none)), Mask: eval.Mask(*cmp.Or(in.Mask, none)), Paper: *cmp.Or(in.Paper, none),
		Folds: *cmp.Or(in.Folds, zero), Labels: *cmp.Or(in.Labels, zero),
	}
	once, err := idempotency(ctx, key)
	if err != nil {
		return nil, err
	}
	job, err := r.services.Registry.SubmitEvaluation(ctx, viewOf(ctx), once, evaluation)
	return job, r.catchUp(ctx, err)
}

func (r mutationResolver) PromoteModel(ctx context.Context, name string, tasks []kg.Task) (*kg.Job, error) {
	job, err := r.services.Registry.Promote(ctx, name, tasks)
	return job, r.catchUp(ctx, err)
}

func (r mutationResolver) StorePredictions(ctx context.Context, name string) (*kg.Job, error) {
	job, err := r.services.Registry.StorePredictions(ctx, name)
	return job, r.catchUp(ctx, err)
}

func (r mutationResolver) DeleteModel(ctx context.Context, name string) (*kg.Job, error) {
	job, err := r.services.Registry.Delete(ctx, name)
	return job, r.catchUp(ctx, err)
}

func choiceOf(in *model.ReviewChoice) registry.Choice {
	in = cmp.Or(in, &model.ReviewChoice{})
	return registry.Choice{Filter: in.Filter, Critics: in.Critics, MergeNotes: in.MergeNotes}
}
