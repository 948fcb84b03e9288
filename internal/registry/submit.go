package registry

import (
	"cmp"
	"context"
	"strings"

	"github.com/winegraph/winegraph/internal/jobs"
	"github.com/winegraph/winegraph/internal/mirror"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/store"
	"github.com/winegraph/winegraph/ml"
)

// SubmitTraining queues a TrainJob.
func (s *Service) SubmitTraining(ctx context.Context, view *mirror.View, once *store.Idempotency, training Training) (*kg.Job, error) {
	return s.submitChecked(ctx, view, once, TrainJob, training.Spec.Name(), training, training.Filter)
}

// SubmitEvaluation queues an EvaluateJob.
func (s *Service) SubmitEvaluation(ctx context.Context, view *mirror.View, once *store.Idempotency, evaluation Evaluation) (*kg.Job, error) {
	return s.submitChecked(ctx, view, once, EvaluateJob, cmp.Or(evaluation.Paper, strings.Join(evaluation.Models, ", ")), evaluation, evaluation.Filter)
}

// submitChecked refuses at once what the job would fail on whatever the data.
func (s *Service) submitChecked(
	ctx context.Context, view *mirror.View, once *store.Idempotency, jobType, subject string,
	input interface{ Check(ml.Catalog) error }, filter *kg.ReviewFilter,
) (*kg.Job, error) {
	catalog, err := s.Catalog(ctx)
	if err != nil {
		return nil, err
	}
	if err := input.Check(catalog); err != nil {
		return nil, err
	}
	if _, err := view.Reviews(filter); err != nil {
		return nil, err
	}
	job, _, err := store.WriteOnce(ctx, s.parts.Store, once, func(tx *store.Tx) (*kg.Job, error) {
		return s.parts.Jobs.SubmitIn(ctx, tx, jobType, jobs.About{Subject: subject, Input: input})
	})
	if err != nil {
		return nil, err
	}
	return s.parts.Jobs.Get(ctx, job.ID)
}
