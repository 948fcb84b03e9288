package papers

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml"
	"github.com/winegraph/winegraph/ml/eval/table"
	"github.com/winegraph/winegraph/ml/model/linear"
	"github.com/winegraph/winegraph/ml/nlp/aging"
)

// Aging repeats the paper that predicts whether to drink or hold a wine.
func (l Lab) Aging(ctx context.Context) ([]table.Table, error) {
	corpus, chosen := l.Corpus.Where(saysBestFrom), `say "Best from" or "Best after"`
	if len(corpus.Records) < 4*ml.MinExamples {
		corpus, chosen = l.Corpus, "say when to start drinking"
	}
	drops := []int{0, 1, 4}
	experiments := []struct {
		title, family string
		inPaper       [3][]float64
	}{
		{"Table 4. KNN, k = 85", "knn", [3][]float64{{70.53, 72.56, 74.04, 73.29}, {68.10, 75.55, 70.37, 72.86}, {68.53, 84.10, 67.46, 74.86}}},
		{"Table 5. Naive Bayes", "bayes", [3][]float64{{52.92, 22.35, 80.13, 34.33}, {52.92, 22.35, 80.13, 34.33}, {52.92, 22.35, 80.13, 34.33}}},
		{"Table 6. SVM", "svm", [3][]float64{{71.86, 74.44, 73.69, 74.12}, {71.97, 74.55, 74.26, 74.40}, {71.97, 74.95, 74.51, 78.75}}},
	}
	tables := []table.Table{HoldBalance(corpus.Records)}
	tables[0].Title = "Table 1. " + tables[0].Title
	for _, experiment := range experiments {
		var specs []ml.Spec
		for _, drop := range drops {
			options := map[string]string{"drop": strconv.Itoa(drop)}
			if experiment.family == "knn" {
				options["k"] = "85"
			}
			specs = append(specs, asPublished(experiment.family, kg.TaskHold, options))
		}
		results, err := l.crossValidate(ctx, corpus, 10, specs...)
		if err != nil {
			return nil, err
		}
		t := table.New(experiment.title, "Commonest attributes dropped", "Accuracy %", "Paper", "Recall %", "Paper", "Precision %", "Paper", "F1 %", "Paper")
		for i, drop := range drops {
			t.Add(append([]any{drop}, beside(results[i], []string{"accuracy", "recall", "precision", "f1"}, experiment.inPaper[i])...)...)
		}
		tables = append(tables, t)
	}
	tables[1].Notef("The paper has 905 classed Bordeaux wines, which are not public. These are the notes here that %s, with the window's words cut off.", chosen)

	hold := []kg.Task{kg.TaskHold}
	ours, err := l.crossValidate(ctx, corpus, 10, noteAlone("linear", kg.TaskHold), ml.Spec{Family: "linear", Tasks: hold},
		ml.Spec{Family: "blend", Tasks: hold}, linear.FactsAlone(hold...))
	if err != nil {
		return nil, err
	}
	return append(tables, ours.Tables()...), nil
}

// saysBestFrom picks the notes in the paper's form, which is that of Wine Spectator.
func saysBestFrom(record *kg.Record) bool {
	return strings.Contains(record.Text, "Best from") || strings.Contains(record.Text, "Best after")
}

// HoldBalance counts the wines to drink and to hold at thresholds around the paper's.
func HoldBalance(records []kg.Record) table.Table {
	inPaper := map[int][]any{5: {185, 720}, 6: {401, 504}, 7: {572, 333}}
	lives := make([]aging.Life, len(records))
	for i := range records {
		lives[i] = aging.LifeOf(&records[i])
	}
	t := table.New("Drink or hold, by threshold", "Hold from", "Drink", "Hold", "Paper: drink", "Paper: hold")
	for years := 3; years <= 9; years++ {
		counts := map[bool]int{}
		for _, life := range lives {
			if hold, known := life.Hold(years); known {
				counts[hold]++
			}
		}
		row := []any{fmt.Sprintf("%d years", years), counts[false], counts[true], nil, nil}
		copy(row[3:], inPaper[years])
		t.Add(row...)
	}
	return t
}
