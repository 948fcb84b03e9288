package registry

import (
	"context"
	"fmt"

	"github.com/winegraph/winegraph/internal/jobs"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/store"
	"github.com/winegraph/winegraph/ml"
)

// Training is the input of a TrainJob, which trains on the graph, registers the model and stores its predictions.
type Training struct {
	Spec ml.Spec `json:"spec"`
	Choice
	Placement
}

// Check returns the kg.Invalid error that the training would give whatever the data.
func (t Training) Check(catalog ml.Catalog) error {
	if err := catalog.Check(t.Spec); err != nil {
		return err
	}
	for _, task := range t.Spec.Tasks {
		if err := checkStorable(task); err != nil {
			return err
		}
	}
	return nil
}

func (s *Service) runTraining(ctx context.Context, run *jobs.Run) (any, error) {
	var training Training
	if err := run.Input(&training); err != nil {
		return nil, err
	}
	return s.trainAndStore(ctx, run, training, false)
}

// The shares of a training job's progress at which reading and fitting end.
const readShare, fitShare = 0.15, 0.6

func (s *Service) trainAndStore(ctx context.Context, run *jobs.Run, training Training, automatic bool) (made jobModel, err error) {
	if err := run.Resume(&made); err != nil {
		return made, err
	}
	if made.Model == "" {
		trained, corpus, err := s.fit(ctx, run, training)
		if err != nil {
			return made, err
		}
		model, err := s.register(ctx, trained, arrival{training.Placement, automatic, corpus}, func(tx *store.Tx, model kg.ID) (kg.ID, error) {
			return run.Job().ID, run.CheckpointIn(ctx, tx, jobModel{model})
		})
		if err != nil {
			return made, err
		}
		made.Model = model.ID
	}
	return made, s.storeAndSwitch(ctx, run, fitShare)
}

func (s *Service) fit(ctx context.Context, run *jobs.Run, training Training) (trained *ml.Trained, corpus int, err error) {
	run.Report(0, "Reading reviews")
	chosen, err := s.Corpus(ctx, training.Choice)
	if err != nil {
		return nil, 0, err
	}
	catalog, err := s.Catalog(ctx)
	if err != nil {
		return nil, 0, err
	}
	trained, err = training.Fit(ctx, catalog, chosen.Records, func(fraction float64, doing string) {
		run.Report(readShare+(fitShare-readShare)*fraction, doing)
	})
	return trained, len(chosen.Records), err
}

// Fit trains on the given records, and says how it goes.
func (t Training) Fit(ctx context.Context, catalog ml.Catalog, records []kg.Record, show func(fraction float64, doing string)) (*ml.Trained, error) {
	doing := "Training " + t.Spec.Family
	show(0, doing)
	return catalog.Train(ctx, t.Spec, records, func(progress ml.Progress) {
		if epoch := progress.Epoch; epoch != nil {
			doing = fmt.Sprintf("Training %s, after epoch %d: validation loss %.3f", t.Spec.Family, epoch.Number, epoch.ValidationLoss)
		}
		show(progress.Fraction, doing)
	})
}
