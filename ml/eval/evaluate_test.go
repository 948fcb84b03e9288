package eval_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/internal/testkit/shared"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/ingest"
	"github.com/winegraph/winegraph/ml"
	"github.com/winegraph/winegraph/ml/eval"
	"github.com/winegraph/winegraph/ml/model/families"
	"github.com/winegraph/winegraph/ml/model/mltest"
	"github.com/winegraph/winegraph/ml/nlp/wheel"
)

func run(t *testing.T, corpus eval.Corpus, plan eval.Plan) eval.Results {
	t.Helper()
	results, err := eval.Run(t.Context(), families.Classical(wheel.Default()), corpus, plan)
	require.NoError(t, err)
	return results
}

func TestEveryReviewIsTestedOnceByEveryModel(t *testing.T) {
	svm, err := ml.ParseSpec("svm:features=C, drop=1")
	require.NoError(t, err)
	results := run(t, eval.CorpusOf(mltest.Reviews(300, 1)), eval.Plan{Specs: []ml.Spec{{Family: "linear"}, svm}})
	var titles []string
	for _, table := range slices.Concat(results.Tables(), results.Calibration(), results.By(eval.Groupings()[0])) {
		titles = append(titles, table.Title)
		for _, row := range table.Rows {
			assert.Len(t, row, len(table.Columns), table.Title)
		}
	}
	assert.Equal(t, []string{
		"POINTS", "AT_LEAST_90", "AT_LEAST_90: McNemar's test", "AT_LEAST_90: calibration of linear",
		"AT_LEAST_90: calibration of svm:drop=1,features=C", "POINTS: MAE by country", "AT_LEAST_90: Accuracy % by country",
	}, titles)
	for _, result := range results {
		assert.Len(t, result.Outcomes, 300)
	}
	duel := results.Tables()[2].Rows[0]
	assert.InDelta(t, 300*(results[1].Metric("accuracy")-results[2].Metric("accuracy")), duel[2].(int)-duel[3].(int), 1e-6)
}

func TestATagCannotBeReadFromTheGrapesName(t *testing.T) {
	reviews := mltest.Reviews(300, 1)
	for i := range reviews {
		reviews[i].Text = strings.Fields(reviews[i].Text)[1] + " is a true " + strings.ToUpper(reviews[i].Varieties[0]) + "."
	}
	results := run(t, eval.CorpusOf(reviews), eval.Plan{Specs: []ml.Spec{{Family: "linear", Tasks: []kg.Task{kg.TaskVariety}}}})
	assert.Less(t, results[0].Metric("accuracy"), 0.45)
	assert.Contains(t, reviews[0].Text, strings.ToUpper(reviews[0].Varieties[0]), "the caller's records stay as they were")
}

func TestTooLittleDataIsExplained(t *testing.T) {
	_, err := eval.Run(t.Context(), families.Classical(wheel.Default()), eval.CorpusOf(mltest.Reviews(55, 1)),
		eval.Plan{Specs: []ml.Spec{{Family: "linear"}}})
	assert.EqualError(t, err, "POINTS needs at least 50 reviews with points, and there are 44 (of 55 usable reviews, 44 are left for training)")
}

func TestAccuracyOnTheStandardSplit(t *testing.T) {
	corpus, err := eval.ReadFiles(t.Context(), []string{shared.Path(t, "data/wine-enthusiast.csv.gz")}, ingest.Options{})
	require.NoError(t, err)
	training, validation, test := corpus.Standard()
	require.Equal(t, []int{28608, 4040, 8205}, []int{len(training), len(validation), len(test)})

	tasks := []kg.Task{kg.TaskAtLeast90}
	results := run(t, corpus, eval.Plan{Split: eval.Standard, Specs: []ml.Spec{{Family: "linear", Tasks: tasks}, {Family: "blend", Tasks: tasks}}})
	assert.GreaterOrEqual(t, results[0].Metric("accuracy"), 0.855)
	assert.GreaterOrEqual(t, results[1].Metric("accuracy"), 0.875)
	assert.Less(t, results[0].Metric("calibrationError"), 0.015)
}

func TestSplitsInTimeAndBySource(t *testing.T) {
	corpus, catalog := eval.CorpusOf(mltest.Reviews(600, 1)), ml.Catalog(families.Classical(wheel.Default()))
	run := func(plan eval.Plan) eval.Result {
		plan.Specs = []ml.Spec{{Family: "blend"}}
		results, err := eval.Run(t.Context(), catalog, corpus, plan)
		require.NoError(t, err)
		return results[0]
	}
	forward := run(eval.Plan{Split: eval.Forward})
	assert.Contains(t, forward.Method, "before 2016")
	for _, outcome := range forward.Outcomes {
		require.GreaterOrEqual(t, *outcome.Record.Vintage, 2014)
	}
	assert.Greater(t, run(eval.Plan{Split: eval.Forward, Hide: []string{"Price"}}).Metric("mae"), forward.Metric("mae"))

	bySource := run(eval.Plan{Split: eval.BySource})
	assert.Contains(t, bySource.Method, "Each of 2 tasters")
	assert.Len(t, bySource.Outcomes, 600)
}
