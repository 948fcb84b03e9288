package eval

import (
	"fmt"
	"slices"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml"
	"github.com/winegraph/winegraph/ml/eval/metrics"
	"github.com/winegraph/winegraph/ml/eval/table"
)

// Tables gives, for each task, the models' results and whether they really differ.
func (r Results) Tables() []table.Table {
	var tables []table.Table
	for _, rivals := range r.byTask() {
		tables = append(tables, rivals.summary())
		if len(rivals) > 1 && ml.KindOf(rivals[0].Task) != ml.Numeric {
			tables = append(tables, rivals.mcNemar())
		}
	}
	return tables
}

func (r Results) byTask() []Results {
	var groups []Results
	for _, result := range r {
		i := slices.IndexFunc(groups, func(group Results) bool { return group[0].Task == result.Task })
		if i < 0 {
			i, groups = len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], result)
	}
	return groups
}

type column struct {
	heading, metric string
	show            func(float64) table.Number
}

func decimal(value float64) table.Number { return table.Fixed(value, 3) }

func columnsFor(task kg.Task) []column {
	accuracy := column{"Accuracy %", "accuracy", table.Percent}
	calibration := column{"Calibration error", "calibrationError", decimal}
	switch ml.KindOf(task) {
	case ml.Numeric:
		return []column{{"MAE", "mae", decimal}, {"RMSE", "rmse", decimal}, {"r", "r", decimal}, {"In 90% interval %", "coverage", table.Percent}, {"Bias", "bias", decimal}}
	case ml.Labelled:
		return []column{accuracy, {"Macro F1", "macroF1", decimal}, calibration}
	}
	return []column{
		accuracy, {"Precision %", "precision", table.Percent}, {"Recall %", "recall", table.Percent},
		{"Specificity %", "specificity", table.Percent}, {"F1", "f1", decimal}, {"AUC", "auc", decimal}, calibration,
	}
}

func (r Results) summary() table.Table {
	columns := columnsFor(r[0].Task)
	t := table.New(string(r[0].Task), "Model", "Tested")
	for _, c := range columns {
		t.Columns = append(t.Columns, c.heading)
	}
	t.Columns = append(t.Columns, "Training s")
	for _, result := range r {
		row := []any{result.Model, len(result.Outcomes)}
		for _, c := range columns {
			row = append(row, c.show(result.Metric(c.metric)))
		}
		t.Add(append(row, table.Fixed(result.Training.Seconds(), 2))...)
	}
	baseline := make([]any, len(t.Columns))
	baseline[0], baseline[1], baseline[2] = "majority baseline", len(r[0].Outcomes), columns[0].show(r[0].Metric("baseline"))
	if ml.KindOf(r[0].Task) == ml.Numeric {
		baseline[0] = "median baseline"
	}
	t.Add(baseline...)
	t.Notef("%s", r[0].Method)
	return t
}

func (r Results) mcNemar() table.Table {
	t := table.New(fmt.Sprintf("%s: McNemar's test", r[0].Task), "First", "Second", "Only first right", "Only second right", "p")
	for i, first := range r {
		right := make(map[*kg.Record]bool, len(first.Outcomes))
		for _, outcome := range first.Outcomes {
			right[outcome.Record] = outcome.Right()
		}
		for _, second := range r[i+1:] {
			var agreement metrics.Confusion
			for _, outcome := range second.Outcomes {
				if firstRight, both := right[outcome.Record]; both {
					agreement.Add(firstRight, outcome.Right())
				}
			}
			onlyFirst, onlySecond := agreement.FalseNegative, agreement.FalsePositive
			t.Add(first.Model, second.Model, onlyFirst, onlySecond, table.Fixed(metrics.McNemar(onlyFirst, onlySecond), 4))
		}
	}
	t.Notef("A p under 0.05 means that the difference is unlikely to be chance.")
	return t
}

// Calibration sets each model's probabilities beside how often they came true.
func (r Results) Calibration() []table.Table {
	var tables []table.Table
	for _, result := range r {
		if ml.KindOf(result.Task) == ml.Numeric {
			continue
		}
		t := table.New(fmt.Sprintf("%s: calibration of %s", result.Task, result.Model), "Chance", "Reviews", "Predicted %", "Observed %")
		for _, bin := range metrics.Calibration(ml.Probabilities(result.Outcomes)) {
			t.Add(fmt.Sprintf("%.1f to %.1f", bin.From, bin.To), bin.Count, table.Percent(bin.Predicted), table.Percent(bin.Observed))
		}
		tables = append(tables, t)
	}
	return tables
}
