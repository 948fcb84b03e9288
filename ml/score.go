package ml

import (
	"math"
	"slices"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml/eval/metrics"
)

// Metric is one measure of how well a model answers a task. Shares run from 0 to 1.
type Metric struct {
	Task  kg.Task `json:"task"`
	Name  string  `json:"name"`
	Value float64 `json:"value"`
}

// Outcome sets an estimate beside the truth.
type Outcome struct {
	Record   *kg.Record
	Answer   Answer
	Estimate kg.Estimate
}

// Right reports whether the estimate gave the right label, or the right side of an even probability.
func (o Outcome) Right() bool {
	if KindOf(o.Estimate.Task) == YesNo {
		return o.Answer.Yes == (*o.Estimate.Probability >= 0.5)
	}
	return o.Answer.Label == o.Estimate.Label
}

// Outcomes pairs the records that answer a task with their estimates for it.
func Outcomes(task kg.Task, records []kg.Record, estimates [][]kg.Estimate) []Outcome {
	var outcomes []Outcome
	for i := range records {
		if estimate, ok := Find(estimates[i], task); ok {
			if answer, ok := AnswerOf(task, &records[i]); ok {
				outcomes = append(outcomes, Outcome{&records[i], answer, estimate})
			}
		}
	}
	return outcomes
}

// Find picks the estimate for a task.
func Find(estimates []kg.Estimate, task kg.Task) (kg.Estimate, bool) {
	for _, estimate := range estimates {
		if estimate.Task == task {
			return estimate, true
		}
	}
	return kg.Estimate{}, false
}

// Score measures the outcomes of a task, and leaves out the metrics that they do not define. The
// first is "accuracy" or "mae"; "baseline" is the same metric for the best constant answer.
func Score(task kg.Task, outcomes []Outcome) []Metric {
	var all []Metric
	add := func(name string, value float64) { all = append(all, Metric{task, name, value}) }
	switch KindOf(task) {
	case Numeric:
		scoreNumbers(outcomes, add)
	case YesNo:
		scoreProbabilities(outcomes, add)
	case Labelled:
		scoreLabels(outcomes, add)
	}
	return slices.DeleteFunc(all, func(m Metric) bool { return math.IsNaN(m.Value) || math.IsInf(m.Value, 0) })
}

// MetricValue is the value of the named metric, or NaN.
func MetricValue(all []Metric, task kg.Task, name string) float64 {
	for _, metric := range all {
		if metric.Task == task && metric.Name == name {
			return metric.Value
		}
	}
	return math.NaN()
}

func scoreNumbers(outcomes []Outcome, add func(string, float64)) {
	var actual, predicted []float64
	covered, bounded := 0, 0
	for _, o := range outcomes {
		actual, predicted = append(actual, o.Answer.Value), append(predicted, *o.Estimate.Value)
		if low, high := o.Estimate.Low, o.Estimate.High; low != nil && high != nil {
			if bounded++; *low <= o.Answer.Value && o.Answer.Value <= *high {
				covered++
			}
		}
	}
	add("mae", metrics.MAE(actual, predicted))
	add("baseline", metrics.MAE(actual, slices.Repeat([]float64{metrics.Median(actual)}, len(actual))))
	add("rmse", metrics.RMSE(actual, predicted))
	add("bias", metrics.Mean(predicted)-metrics.Mean(actual))
	add("r", metrics.Pearson(actual, predicted))
	add("coverage", metrics.Share(covered, bounded))
}

// Probabilities lists the probabilities that the estimates gave, and whether each came true.
func Probabilities(outcomes []Outcome) (cameTrue []bool, probabilities []float64) {
	for _, o := range outcomes {
		if o.Estimate.Probability != nil {
			cameTrue = append(cameTrue, o.Answer.Yes || KindOf(o.Estimate.Task) == Labelled && o.Right())
			probabilities = append(probabilities, *o.Estimate.Probability)
		}
	}
	return cameTrue, probabilities
}

func scoreProbabilities(outcomes []Outcome, add func(string, float64)) {
	var confusion metrics.Confusion
	for _, o := range outcomes {
		confusion.Add(o.Answer.Yes, o.Right() == o.Answer.Yes)
	}
	actual, probabilities := Probabilities(outcomes)
	add("accuracy", confusion.Accuracy())
	add("baseline", metrics.Majority(actual))
	add("precision", confusion.Precision())
	add("recall", confusion.Recall())
	add("specificity", confusion.Specificity())
	add("f1", confusion.F1())
	add("auc", metrics.AUC(actual, probabilities))
	add("brier", metrics.Brier(actual, probabilities))
	add("calibrationError", metrics.CalibrationError(actual, probabilities))
}

func scoreLabels(outcomes []Outcome, add func(string, float64)) {
	var actual, predicted []string
	for _, o := range outcomes {
		actual, predicted = append(actual, o.Answer.Label), append(predicted, o.Estimate.Label)
	}
	add("accuracy", metrics.Accuracy(actual, predicted))
	add("baseline", metrics.Majority(actual))
	add("macroF1", metrics.MacroF1(actual, predicted))
	add("calibrationError", metrics.CalibrationError(Probabilities(outcomes)))
}
