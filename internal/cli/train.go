package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"

	"github.com/spf13/cobra"

	"github.com/winegraph/winegraph/internal/app"
	"github.com/winegraph/winegraph/internal/registry"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml"
	"github.com/winegraph/winegraph/ml/eval/papers"
)

type trainFlags struct {
	corpusFlags
	registry.Placement
	model, out string
	tasks      []string
	options    map[string]string
	seed       uint64
}

func (p *program) trainCommand() *cobra.Command {
	var f trainFlags
	cmd := &cobra.Command{
		Use:   "train --model NAME [FILE...]",
		Short: "Train a model, keep it, and predict for the graph",
		Long: "Trains on the graph's reviews, or on those of the files. `winegraph models families` lists the names.\n" +
			"The model is promoted for those of its tasks that have no model yet.",
		Example: `  winegraph train --model blend --promote
  winegraph train --model svm:features=CSN --task AT_LEAST_95 --critic "Wine Spectator"
  winegraph train --model linear --out linear.model reviews.csv`,
		RunE: func(cmd *cobra.Command, args []string) error { return p.train(cmd.Context(), args, &f) },
	}
	flags := cmd.Flags()
	flags.StringVar(&f.model, "model", registry.DefaultName, "the family's `name`, and options after a colon")
	flags.StringSliceVar(&f.tasks, "task", nil, "the `tasks` to learn (default by the family)")
	flags.StringToStringVar(&f.options, "option", nil, "an option of the family, as `NAME=VALUE`")
	flags.Uint64Var(&f.seed, "seed", 0, "`seed` of the random choices")
	flags.BoolVar(&f.Promote, "promote", false, "make it the model of all its tasks")
	flags.BoolVar(&f.Store, "store", true, "store its predictions for the graph's reviews, also where it is not promoted")
	flags.StringVar(&f.out, "out", "", "write the model to this `file`, and leave the graph as it is")
	f.add(flags)
	cmd.MarkFlagsMutuallyExclusive("out", "promote")
	return cmd
}

func (p *program) train(ctx context.Context, files []string, f *trainFlags) error {
	spec, err := ml.ParseSpec(f.model)
	if err != nil {
		return err
	}
	maps.Copy(spec.Options, f.options)
	spec.Seed = f.seed
	if spec.Tasks, err = ml.ParseTasks(f.tasks); err != nil {
		return err
	}
	if err := f.settle(files); err != nil {
		return err
	}
	training := registry.Training{Spec: spec, Choice: f.choice, Placement: f.Placement}
	if f.out != "" {
		if err := checkModelPath(f.out); err != nil {
			return err
		}
		check := func(catalog ml.Catalog) error { return catalog.Check(spec) }
		return p.withLab(ctx, files, &f.corpusFlags, check, func(lab papers.Lab) error { return p.trainToFile(ctx, training, lab, f.out) })
	}

	if err := app.WithLab(p.config, p.log, func(lab papers.Lab) error { return training.Check(lab.Catalog) }); err != nil {
		return err
	}
	if len(files) == 0 {
		return p.withModelJob(ctx, func(a *app.App) (*kg.Job, error) { return a.Jobs.Submit(ctx, registry.TrainJob, training) })
	}
	corpus, err := p.readCorpus(ctx, files, f.reader)
	if err == nil {
		corpus, err = f.choice.Among(corpus)
	}
	if err != nil {
		return err
	}
	return p.withModelJob(ctx, func(a *app.App) (*kg.Job, error) {
		catalog, err := a.Registry.Catalog(ctx)
		if err != nil {
			return nil, err
		}
		trained, err := p.fit(ctx, training, catalog, corpus.Records)
		if err != nil {
			return nil, err
		}
		return a.Registry.Add(ctx, trained, f.Placement)
	})
}

func (p *program) fit(ctx context.Context, training registry.Training, catalog ml.Catalog, records []kg.Record) (*ml.Trained, error) {
	shown := p.newProgress()
	defer shown.end()
	return training.Fit(ctx, catalog, records, shown.show)
}

// checkModelPath refuses, before a training that may take long, a place that cannot take the model
// or that holds something else, as when --out is followed by the reviews.
func checkModelPath(path string) error {
	_, absent := os.Lstat(path)
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return kg.Errorf(kg.Invalid, "--out: %v", err)
	}
	defer file.Close()
	if absent != nil {
		return os.Remove(path)
	}
	if info, err := file.Stat(); err == nil && info.Size() > 0 && !ml.IsModelFile(file) {
		return kg.Errorf(kg.Invalid, "--out names %s, which is no model file and would be lost; choose another name", path)
	}
	return nil
}

func (p *program) trainToFile(ctx context.Context, training registry.Training, lab papers.Lab, path string) error {
	trained, err := p.fit(ctx, training, lab.Catalog, lab.Corpus.Records)
	if err != nil {
		return err
	}
	var file bytes.Buffer
	if err := errors.Join(trained.Save(&file), trained.Close()); err != nil {
		return fmt.Errorf("encode the model for %s: %w", path, err)
	}
	if err := os.WriteFile(path, file.Bytes(), 0o666); err != nil {
		return err
	}
	if p.json {
		return p.printJSON(trained.Card)
	}
	return p.printTables(cardTable(path, trained.Card))
}
