package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/winegraph/winegraph/internal/analysis/tagging"
	"github.com/winegraph/winegraph/internal/app"
	"github.com/winegraph/winegraph/internal/registry"
	"github.com/winegraph/winegraph/internal/search/similarity"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml"
	"github.com/winegraph/winegraph/ml/eval"
	"github.com/winegraph/winegraph/ml/eval/papers"
	"github.com/winegraph/winegraph/ml/nlp/senses"
)

type evaluateFlags struct {
	corpusFlags
	registry.Evaluation
	tasks, test []string
	events      interactionFlags
	validation  bool
	similar     bool
}

func (p *program) evaluateCommand() *cobra.Command {
	var f evaluateFlags
	cmd := &cobra.Command{
		Use:   "evaluate [FILE...]",
		Short: "Compare models on reviews that they did not train on, or repeat a paper",
		Long:  "Works on the files, with no database, or else on the graph's reviews. Nothing is stored.",
		Example: `  winegraph evaluate --split standard --model linear,blend --by taster reviews.csv
  winegraph evaluate --model svm:features=CSN,drop=4 --task 95+ --folds 10 reviews.csv
  winegraph evaluate --similar reviews.csv
  winegraph evaluate --paper 004 BordeauxWines.zip
  winegraph evaluate --interactions ratings.csv`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := f.events.check(cmd.Flags()); err != nil {
				return err
			}
			if f.events.isSet {
				return p.evaluateInteractions(cmd.Context(), args, &f)
			}
			return p.evaluate(cmd.Context(), args, &f)
		},
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&f.Models, "model", nil, "`names` of the models, each with options after a colon (default linear,blend,bayes,svm,knn)")
	flags.StringSliceVar(&f.tasks, "task", nil, "the `tasks`; 92+ or AT_LEAST_92 is any threshold (default by the model)")
	flags.StringVar((*string)(&f.Split), "split", "", "`how` to hold reviews out: folds (the default), holdout, standard, time or source")
	flags.StringSliceVar(&f.Hide, "hide", nil, "test as if the reviews lacked these `facts`: "+eval.Hideable())
	flags.IntVar(&f.Folds, "folds", 0, "the `number` of stratified folds; holdout tests on one of them (default 5)")
	flags.StringArrayVar(&f.test, "test", nil, "train on all the reviews, and test on those of this `file`")
	flags.IntVar(&f.Labels, "labels", 0, "test a tag on the reviews with one of this `number` of commonest labels (default 20)")
	flags.StringVar((*string)(&f.Mask), "mask", "", "`which` grape names to hide when testing a tag: all (the default), labels or none")
	flags.StringSliceVar(&f.By, "by", nil, "also show errors by these `groups`: country, province, style, variety, taster, publication, price")
	flags.BoolVar(&f.Calibration, "calibration", false, "also compare predicted probabilities with observed frequencies")
	flags.Uint64Var(&f.Seed, "seed", 0, "`seed` of the folds and the models")
	flags.StringVar(&f.Paper, "paper", "", "repeat a `paper`: "+registry.PaperChoices())
	flags.BoolVar(&f.similar, "similar", false, "measure how often similar wines include a cuvée's other vintage, in place of the models")
	f.add(flags)
	f.events.add(flags, "score recommendations against popularity, on each customer's last wine")
	flags.BoolVar(&f.validation, "validation", false, "with --interactions, hold out the second-last wine instead")
	for _, other := range []string{"model", "task", "split", "folds", "labels", "mask", "hide", "by", "calibration", "seed", "paper", "interactions"} {
		cmd.MarkFlagsMutuallyExclusive("similar", other)
	}
	cmd.MarkFlagsMutuallyExclusive("test", "split")
	cmd.MarkFlagsMutuallyExclusive("test", "paper")
	return cmd
}

func (p *program) evaluate(ctx context.Context, files []string, f *evaluateFlags) (err error) {
	f.Models = splitModels(f.Models)
	if f.Tasks, err = ml.ParseTasks(f.tasks); err != nil {
		return err
	}
	var test eval.Corpus
	if len(f.test) > 0 {
		if test, err = p.readCorpus(ctx, f.test, f.reader); err != nil {
			return err
		}
		if len(test.Records) == 0 {
			return kg.Errorf(kg.Invalid, "--test names no reviews")
		}
	}
	if f.similar {
		return p.withLab(ctx, files, &f.corpusFlags, func(ml.Catalog) error { return nil }, func(lab papers.Lab) error {
			tagger := tagging.NewTagger(lab.Wheel, tagging.NewAnalysers(senses.Default()))
			tables, err := similarity.Evaluate(ctx, tagger, lab.Corpus.Records, test.Records)
			if err != nil {
				return err
			}
			return p.printTables(tables...)
		})
	}
	var sentences []senses.Sentence
	run := func(lab papers.Lab) error {
		shown := p.newProgress()
		lab.Sentences = sentences
		tables, err := f.Run(ctx, lab, test.Records, func(fraction float64) { shown.show(fraction, "Evaluating") })
		shown.end()
		if err != nil {
			return err
		}
		return p.printTables(tables...)
	}
	if paper, err := registry.PaperNamed(f.Paper); err == nil && paper.ReadsSentences && len(files) > 0 {
		if sentences, files, err = papers.LabelledAmong(ctx, files, f.reader.Encoding); err != nil {
			return err
		}
		if len(files) == 0 {
			return app.WithLab(p.config, p.log, func(lab papers.Lab) error {
				if err := f.Check(lab.Catalog); err != nil {
					return err
				}
				return run(lab)
			})
		}
	}
	f.choice.KeepSuspectPrices = f.KeepsSuspectPrices()
	return p.withLab(ctx, files, &f.corpusFlags, f.Check, run)
}

// splitModels parts "linear,svm:features=C,drop=4" at the commas that start a model.
func splitModels(lists []string) (specs []string) {
	for _, part := range strings.FieldsFunc(strings.Join(lists, ","), func(r rune) bool { return r == ',' }) {
		if isOption := strings.Contains(part, "=") && !strings.Contains(part, ":"); isOption && len(specs) > 0 {
			specs[len(specs)-1] += "," + part
		} else {
			specs = append(specs, part)
		}
	}
	return specs
}
