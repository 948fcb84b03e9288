package eval

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml"
)

// Result is how one model did at one task, over all trials.
type Result struct {
	Model    string
	Task     kg.Task
	Outcomes []ml.Outcome
	Metrics  []ml.Metric
	// Training is the mean time of one fit.
	Training time.Duration
	// Method says how the reviews were chosen and split.
	Method string
}

// Metric is the named metric, or NaN.
func (r Result) Metric(name string) float64 { return ml.MetricValue(r.Metrics, r.Task, name) }

// Results are in the order of the plan's tasks, then of its specs.
type Results []Result

// Run trains and tests each model of the plan. Models that share a task meet the same trials.
func Run(ctx context.Context, catalog ml.Catalog, corpus Corpus, plan Plan) (Results, error) {
	if err := plan.Check(catalog); err != nil {
		return nil, err
	}
	contests := contestsOf(catalog, plan.Specs)
	var results Results
	for i, c := range contests {
		part := plan
		part.Specs, part.Advance = c.specs, func(fraction float64) {
			if plan.Advance != nil {
				plan.Advance((float64(i) + fraction) / float64(len(contests)))
			}
		}
		found, err := runContest(ctx, catalog, corpus, part, c.source)
		if err != nil {
			return nil, err
		}
		results = append(results, found...)
	}
	return results, nil
}

// contest holds the tasks that follow from one source, which one fit answers together.
type contest struct {
	source kg.Task
	specs  []ml.Spec
}

func contestsOf(catalog ml.Catalog, specs []ml.Spec) []contest {
	var contests []contest
	for _, spec := range specs {
		tasks := spec.Tasks
		if len(tasks) == 0 {
			family, _ := catalog.Family(spec.Family)
			tasks = family.DefaultTasks
		}
		bySource := map[kg.Task][]kg.Task{}
		for _, task := range tasks {
			source := ml.SourceOf(task)
			if !slices.Contains(bySource[source], task) {
				bySource[source] = append(bySource[source], task)
			}
			if !slices.ContainsFunc(contests, func(c contest) bool { return c.source == source }) {
				contests = append(contests, contest{source: source})
			}
		}
		for i, c := range contests {
			if spec.Tasks = bySource[c.source]; spec.Tasks != nil {
				contests[i].specs = append(contests[i].specs, spec)
			}
		}
	}
	return contests
}

func runContest(ctx context.Context, catalog ml.Catalog, corpus Corpus, plan Plan, source kg.Task) (Results, error) {
	corpus, preparation := prepare(corpus, &plan, source)
	all, err := plan.trials(corpus, source)
	if err != nil {
		return nil, err
	}
	count, method := all.count, all.description
	if len(plan.Hide) > 0 {
		method += " Hidden from the test: " + strings.Join(plan.Hide, ", ") + "."
	}
	var results Results
	for _, spec := range plan.Specs {
		for _, task := range spec.Tasks {
			results = append(results, Result{Model: spec.Name(), Task: task, Method: method + preparation})
		}
	}
	for n := range count {
		t, pending := all.nth(n), results
		for s, spec := range plan.Specs {
			t.data.Report = func(progress ml.Progress) {
				plan.Advance((float64(n*len(plan.Specs)+s) + progress.Fraction) / float64(count*len(plan.Specs)))
			}
			estimates, took, err := t.run(ctx, catalog, spec, plan.Hide)
			if err != nil {
				return nil, inTrial(err, len(corpus.Records), len(t.data.Records))
			}
			for i, task := range spec.Tasks {
				outcomes := slices.DeleteFunc(ml.Outcomes(task, t.test, estimates), func(o ml.Outcome) bool { return !o.Estimate.HeldOut })
				pending[i].Outcomes = append(pending[i].Outcomes, outcomes...)
				pending[i].Training += took / time.Duration(count)
			}
			pending = pending[len(spec.Tasks):]
		}
	}
	for i, result := range results {
		if len(result.Outcomes) == 0 {
			return nil, kg.Errorf(kg.Invalid, "no review is left to test %s on %s", result.Model, result.Task)
		}
		results[i].Metrics = ml.Score(result.Task, result.Outcomes)
	}
	return results, nil
}

func (t trial) run(ctx context.Context, catalog ml.Catalog, spec ml.Spec, hidden []string) ([][]kg.Estimate, time.Duration, error) {
	start := time.Now()
	trained, err := catalog.Fit(ctx, spec, t.data)
	if err != nil {
		return nil, 0, err
	}
	took := time.Since(start)
	estimates, err := trained.Predict(ctx, without(hidden, t.test))
	return estimates, took, errors.Join(err, trained.Close())
}

// inTrial explains why a count in a refusal is lower than the user's own.
func inTrial(err error, usable, training int) error {
	if kg.CodeOf(err) == kg.Invalid && training < usable {
		return kg.Errorf(kg.Invalid, "%v (of %d usable reviews, %d are left for training)", err, usable, training)
	}
	return err
}
