package registry

import (
	"context"
	"slices"

	"github.com/winegraph/winegraph/internal/jobs"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml"
	"github.com/winegraph/winegraph/ml/eval"
	"github.com/winegraph/winegraph/ml/eval/papers"
	"github.com/winegraph/winegraph/ml/eval/table"
	"github.com/winegraph/winegraph/ml/model/linear"
)

// MaxCompared is the most models in one evaluation.
const MaxCompared = 20

// Evaluation asks for models to be compared, or for a paper to be repeated.
type Evaluation struct {
	// Models are written as ml.ParseSpec reads them. By default, the classical ones are compared.
	Models []string   `json:"models,omitempty"`
	Tasks  []kg.Task  `json:"tasks,omitempty"`
	Split  eval.Split `json:"split,omitempty"`
	Folds  int        `json:"folds,omitempty"`
	Labels int        `json:"labels,omitempty"`
	Mask   eval.Mask  `json:"mask,omitempty"`
	Seed   uint64     `json:"seed,omitempty"`
	// By names the groupings in which to show errors.
	By []string `json:"by,omitempty"`
	// Hide names facts to take from the tested reviews.
	Hide        []string `json:"hide,omitempty"`
	Calibration bool     `json:"calibration,omitempty"`
	// Paper, if set, takes the place of all the above but Seed.
	Paper string `json:"paper,omitempty"`
	Choice
}

// Check returns the kg.Invalid error that Run would give whatever the data.
func (e Evaluation) Check(catalog ml.Catalog) error {
	if e.Paper == "" {
		_, _, err := e.plan(catalog)
		return err
	}
	if len(e.Models)+len(e.Tasks)+len(e.By)+len(e.Hide)+e.Folds > 0 || e.Split != "" || e.Calibration {
		return kg.InvalidField("paper", "a paper has its own models, tasks and split; leave those out")
	}
	_, err := PaperNamed(e.Paper)
	return err
}

// KeepsSuspectPrices reports whether it repeats the paper on price, whose figures count them.
func (e Evaluation) KeepsSuspectPrices() bool {
	paper, err := PaperNamed(e.Paper)
	return err == nil && paper.Subject == "price"
}

// Run evaluates on the lab's corpus. test, if set, takes the place of a split. advance may be nil.
func (e Evaluation) Run(ctx context.Context, lab papers.Lab, test []kg.Record, advance func(float64)) ([]table.Table, error) {
	if len(lab.Corpus.Records)+len(lab.Sentences) == 0 {
		return nil, kg.Errorf(kg.Invalid, "there are no reviews to evaluate on")
	}
	if e.Paper != "" {
		paper, err := PaperNamed(e.Paper)
		if err != nil {
			return nil, err
		}
		lab.Seed = e.Seed
		return paper.Repeat(ctx, lab)
	}
	plan, groupings, err := e.plan(lab.Catalog)
	if err != nil {
		return nil, err
	}
	plan.Test, plan.Advance = test, advance
	results, err := eval.Run(ctx, lab.Catalog, lab.Corpus, plan)
	if err != nil {
		return nil, err
	}
	tables := results.Tables()
	if slices.ContainsFunc(results, func(result eval.Result) bool { return result.Task == kg.TaskHold }) {
		tables = append(tables, papers.HoldBalance(lab.Corpus.Records))
	}
	if e.Calibration {
		tables = append(tables, results.Calibration()...)
	}
	for _, grouping := range groupings {
		tables = append(tables, results.By(grouping)...)
	}
	return tables, nil
}

func (e Evaluation) plan(catalog ml.Catalog) (plan eval.Plan, groupings []eval.Grouping, err error) {
	plan = eval.Plan{Split: e.Split, Folds: e.Folds, Labels: e.Labels, Mask: e.Mask, Hide: e.Hide, Seed: e.Seed}
	if plan.Specs, err = e.specs(catalog); err != nil {
		return plan, nil, err
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(e.By))) {
		grouping, err := eval.GroupingNamed(name)
		if err != nil {
			return plan, nil, err
		}
		groupings = append(groupings, grouping)
	}
	return plan, groupings, plan.Check(catalog)
}

// specs gives each model those of the tasks that it can learn. A named model must learn one.
func (e Evaluation) specs(catalog ml.Catalog) (specs []ml.Spec, err error) {
	names := e.Models
	if len(names) == 0 {
		names = []string{"linear", "blend", "bayes", "svm", "knn"}
	}
	if len(names) > MaxCompared {
		return nil, kg.Errorf(kg.LimitExceeded, "at most %d models can be compared at once", MaxCompared)
	}
	for _, name := range names {
		spec, err := ml.ParseSpec(name)
		if err != nil {
			return nil, err
		}
		family, err := catalog.Family(spec.Family)
		if err != nil {
			return nil, err
		}
		spec.Seed, spec.Tasks = e.Seed, slices.DeleteFunc(slices.Clone(e.Tasks), func(task kg.Task) bool { return !family.Learns(task) })
		if len(spec.Tasks) == 0 && len(e.Tasks) > 0 {
			if len(e.Models) == 0 {
				continue
			}
			spec.Tasks = e.Tasks
		}
		specs = append(specs, spec)
	}
	for _, task := range e.Tasks {
		if !slices.ContainsFunc(specs, func(spec ml.Spec) bool { return slices.Contains(spec.Tasks, task) }) {
			return nil, kg.InvalidField("tasks", "none of these models can learn %s", task)
		}
	}
	return withFactsAlone(catalog, specs), nil
}

// withFactsAlone adds the baseline of the models that read facts, which shows what the note is worth to them.
func withFactsAlone(catalog ml.Catalog, specs []ml.Spec) []ml.Spec {
	baseline := linear.FactsAlone()
	for _, spec := range specs {
		if spec.Name() == baseline.Name() {
			return specs
		}
		if family, _ := catalog.Family(spec.Family); family.ReadsFacts != nil && family.ReadsFacts(spec) {
			if baseline.Seed = spec.Seed; len(spec.Tasks) == 0 {
				spec.Tasks = family.DefaultTasks
			}
			baseline.Tasks = append(baseline.Tasks, spec.Tasks...)
		}
	}
	if baseline.Tasks = slices.DeleteFunc(baseline.Tasks, func(task kg.Task) bool { return !linear.Blend().Learns(task) }); len(baseline.Tasks) == 0 {
		return specs
	}
	return append(specs, baseline)
}

// Lab holds the chosen reviews of the graph, with its wheel and families.
func (s *Service) Lab(ctx context.Context, choice Choice) (lab papers.Lab, err error) {
	if lab.Wheel, err = s.parts.Wheel(ctx); err != nil {
		return lab, err
	}
	lab.Catalog, lab.CatalogOf = s.parts.Families(lab.Wheel), s.parts.Families
	lab.Corpus, err = s.Corpus(ctx, choice)
	return lab, err
}

// runEvaluation's result is an object with the tables.
func (s *Service) runEvaluation(ctx context.Context, run *jobs.Run) (any, error) {
	var evaluation Evaluation
	if err := run.Input(&evaluation); err != nil {
		return nil, err
	}
	run.Report(0, "Reading reviews")
	evaluation.KeepSuspectPrices = evaluation.KeepsSuspectPrices()
	lab, err := s.Lab(ctx, evaluation.Choice)
	if err != nil {
		return nil, err
	}
	advance := func(fraction float64) { run.Report(readShare+(1-readShare)*fraction, "Evaluating") }
	advance(0)
	tables, err := evaluation.Run(ctx, lab, nil, advance)
	return map[string]any{"tables": tables}, err
}
