package neural

import (
	"cmp"
	"slices"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml"
	"github.com/winegraph/winegraph/ml/eval/metrics"
	"github.com/winegraph/winegraph/ml/model/calibrate"
)

// target is what a network's outputs mean: one output for a number, two for no and yes, or one for each label.
type target struct {
	Tasks []kg.Task
	// Source is the task whose answers the network learns.
	Source kg.Task

	// A number is learnt in standard deviations from its mean.
	Mean, Spread float64
	Quantity     ml.Quantity
	Yes          calibrate.Platt
	Labels       []string
	Softmax      calibrate.Softmax
}

func (t *target) kind() ml.TaskKind { return ml.KindOf(t.Source) }

// learn fixes the scale or the labels, and returns the number of outputs.
func (t *target) learn(examples ml.Examples) (outputs int, err error) {
	if t.kind() == ml.Numeric {
		values := valuesOf(examples.Answers)
		t.Mean = metrics.Mean(values)
		t.Spread = cmp.Or(metrics.RMSE(values, slices.Repeat([]float64{t.Mean}, len(values))), 1)
		return 1, nil
	}
	t.Labels, _, err = examples.Classes()
	return max(len(t.Labels), 2), err
}

func valuesOf(answers []ml.Answer) []float64 {
	values := make([]float64, len(answers))
	for i, answer := range answers {
		values[i] = answer.Value
	}
	return values
}

// encode is what the network should put out for an answer. It is not ok for a label too rare to learn.
func (t *target) encode(answer ml.Answer) (value float32, ok bool) {
	switch {
	case t.kind() == ml.Numeric:
		return float32((answer.Value - t.Mean) / t.Spread), true
	case t.kind() == ml.Labelled:
		class := slices.Index(t.Labels, answer.Label)
		return float32(class), class >= 0
	case answer.Yes:
		return 1, true
	}
	return 0, true
}

// score is a row of outputs as a number, or as the log odds of yes.
func (t *target) score(row []float32) float64 {
	if t.kind() == ml.Numeric {
		return t.Mean + t.Spread*float64(row[0])
	}
	return float64(row[1] - row[0])
}

// support is how strongly a row of outputs speaks for what the whole record's row says.
func (t *target) support(row, whole []float32) float64 {
	if t.kind() != ml.Labelled {
		return t.score(row)
	}
	return float64(row[topClass(whole)]) - metrics.Mean(widened(row))
}

func topClass(row []float32) int { return slices.Index(row, slices.Max(row)) }

func widened(row []float32) []float64 {
	wide := make([]float64, len(row))
	for i, value := range row {
		wide[i] = float64(value)
	}
	return wide
}

// tally judges uncalibrated outputs for a learning curve. A number is judged by its side of the first
// threshold among the tasks, or else of the mean. A label counts as a true or a false yes.
func (t *target) tally(outputs []float32, answers []ml.Answer) (confusion metrics.Confusion) {
	const rounding = 0.5
	cut := t.Mean
	if i := slices.IndexFunc(t.Tasks, func(task kg.Task) bool { return ml.KindOf(task) == ml.YesNo }); i >= 0 {
		cut = ml.ThresholdOf(t.Tasks[i]) - rounding
	}
	for i, row := range rows(outputs, len(answers)) {
		switch t.kind() {
		case ml.Numeric:
			confusion.Add(answers[i].Value >= cut, t.score(row) >= cut)
		case ml.YesNo:
			confusion.Add(answers[i].Yes, t.score(row) >= 0)
		case ml.Labelled:
			confusion.Add(answers[i].Label == t.Labels[topClass(row)], true)
		}
	}
	return confusion
}

func rows(outputs []float32, count int) [][]float32 {
	if count == 0 {
		return nil
	}
	return slices.Collect(slices.Chunk(outputs, len(outputs)/count))
}

// calibrate fits probabilities and intervals to the outputs for the validation examples.
func (t *target) calibrate(training, validation []ml.Answer, outputs []float32) {
	var scores []float64
	var yes []bool
	var classScores [][]float64
	var classes []int
	for i, row := range rows(outputs, len(validation)) {
		if t.kind() == ml.Labelled {
			classScores, classes = append(classScores, widened(row)), append(classes, slices.Index(t.Labels, validation[i].Label))
		} else {
			scores, yes = append(scores, t.score(row)), append(yes, validation[i].Yes)
		}
	}
	switch t.kind() {
	case ml.Numeric:
		t.Quantity = ml.FitQuantity(t.Tasks, valuesOf(training), scores, valuesOf(validation))
	case ml.YesNo:
		t.Yes = calibrate.FitPlatt(scores, yes)
	case ml.Labelled:
		t.Softmax = calibrate.FitSoftmax(classScores, classes)
	}
}

func (t *target) estimates(row []float32) []kg.Estimate {
	switch t.kind() {
	case ml.Numeric:
		return t.Quantity.AppendEstimates(nil, t.score(row))
	case ml.YesNo:
		return []kg.Estimate{{Task: t.Source, Probability: new(t.Yes.Probability(t.score(row)))}}
	}
	class, probability := t.Softmax.Best(widened(row))
	return []kg.Estimate{{Task: t.Source, Label: t.Labels[class], Probability: &probability}}
}
