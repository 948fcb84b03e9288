package ml

import (
	"slices"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml/eval/metrics"
	"github.com/winegraph/winegraph/ml/model/calibrate"
	"github.com/winegraph/winegraph/ml/nlp/aging"
)

// SourceOf is the task whose answers are fitted in order to answer this one. The exact points
// teach more about a threshold than the side of it that they fall on.
func SourceOf(task kg.Task) kg.Task {
	switch {
	case task == kg.TaskHold:
		return kg.TaskDrinkFrom
	case KindOf(task) == YesNo:
		return kg.TaskPoints
	}
	return task
}

// ThresholdOf is the value that a yes-or-no task's source must reach for a yes.
func ThresholdOf(task kg.Task) float64 {
	if points, ok := Threshold(task); ok {
		return float64(points)
	}
	return aging.HoldThreshold
}

// Quantity turns a model's output for a numeric source into estimates for the tasks that follow from it.
type Quantity struct {
	Tasks []kg.Task
	// Estimates stay within the range that training saw.
	Least, Most float64
	Interval    calibrate.Interval
	// Chances has one curve for each task; that of a numeric task is unused. Model files store this field's name.
	Chances []calibrate.Platt
}

// FitQuantity calibrates on outputs for examples that the model did not train on, and their actual
// values. known holds the values that it did train on.
func FitQuantity(tasks []kg.Task, known, outputs, actual []float64) Quantity {
	q := Quantity{Tasks: tasks, Least: slices.Min(known), Most: slices.Max(known), Chances: make([]calibrate.Platt, len(tasks))}
	values := make([]float64, len(outputs))
	for i, output := range outputs {
		values[i] = q.clamp(output)
	}
	q.Interval = calibrate.FitInterval(values, actual)
	for i, task := range tasks {
		if KindOf(task) == YesNo {
			q.Chances[i] = probabilityOfReaching(ThresholdOf(task), values, actual)
		}
	}
	return q
}

func probabilityOfReaching(threshold float64, estimated, actual []float64) calibrate.Platt {
	reached := make([]bool, len(actual))
	for i, value := range actual {
		reached[i] = value >= threshold
	}
	if counts := metrics.Counts(reached); min(counts[true], counts[false]) >= 2*MinPerClass {
		return calibrate.FitPlatt(estimated, reached)
	}
	// With nearly every example on one side, only the size of the errors says how far off the other is.
	const normalToLogistic, rounding = 1.7, 0.5
	slope := normalToLogistic / max(metrics.RMSE(actual, estimated), rounding)
	return calibrate.Platt{Slope: slope, Intercept: -slope * (threshold - rounding)}
}

func (q *Quantity) clamp(output float64) float64 { return min(max(output, q.Least), q.Most) }

// AppendEstimates appends an estimate for each task.
func (q *Quantity) AppendEstimates(estimates []kg.Estimate, output float64) []kg.Estimate {
	return q.AppendWidened(estimates, output, 1)
}

// AppendWidened is AppendEstimates for an output whose errors are so many times the usual size.
func (q *Quantity) AppendWidened(estimates []kg.Estimate, output, times float64) []kg.Estimate {
	value := q.clamp(output)
	estimates = slices.Grow(estimates, len(q.Tasks))
	for i, task := range q.Tasks {
		if KindOf(task) == YesNo {
			curve := calibrate.Platt{Slope: q.Chances[i].Slope / times, Intercept: q.Chances[i].Intercept / times}
			estimates = append(estimates, kg.Estimate{Task: task, Probability: new(curve.Probability(value))})
			continue
		}
		low, high := q.Interval.Around(value)
		numbers := [...]float64{value, q.clamp(value + times*(low-value)), q.clamp(value + times*(high-value))}
		estimates = append(estimates, kg.Estimate{Task: task, Value: &numbers[0], Low: &numbers[1], High: &numbers[2]})
	}
	return estimates
}
