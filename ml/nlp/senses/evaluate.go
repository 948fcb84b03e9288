package senses

import (
	"context"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml/eval/metrics"
)

// Result is how well one sense was told.
type Result struct {
	metrics.Confusion
	// TopN is the median number of features that the models kept.
	TopN          int
	actual        []bool
	probabilities []float64
}

// CalibrationError is the mean gap between the probabilities and how often they came true.
func (r *Result) CalibrationError() float64 {
	return metrics.CalibrationError(r.actual, r.probabilities)
}

func (r *Result) add(actual bool, probability float64) {
	r.Add(actual, probability >= 0.5)
	r.actual, r.probabilities = append(r.actual, actual), append(r.probabilities, probability)
}

// F1 picks the F1 of each result.
func F1(results [Count]Result) kg.Senses {
	var f1 [Count]float64
	for sense := range results {
		f1[sense] = results[sense].F1()
	}
	return Rounded(f1)
}

// Test measures the model on sentences.
func (m *Model) Test(sentences []Sentence) (results [Count]Result) {
	for _, sentence := range sentences {
		probabilities := m.Probabilities(sentence.Text)
		for sense := range Count {
			results[sense].add(sentence.SpeaksOf[sense], sense.Of(probabilities))
			results[sense].TopN = m.machines[sense].TopN
		}
	}
	return results
}

// CrossValidate measures training with the options. Each fold ranks its features, chooses their
// number and calibrates without the sentences that it is tested on.
func CrossValidate(ctx context.Context, sentences []Sentence, options Options) (results [Count]Result, err error) {
	_, lessons, err := prepare(sentences, options)
	if err != nil {
		return results, err
	}
	for sense, lesson := range lessons {
		var topNs []float64
		for training, heldOut := range lesson.folds() {
			machine, err := training.learn(ctx, options.TopN)
			if err != nil {
				return results, err
			}
			for _, row := range heldOut {
				results[sense].add(lesson.yes[row], machine.Curve.Probability(machine.Weights.Score(lesson.rows[row])))
			}
			topNs = append(topNs, float64(machine.TopN))
		}
		results[sense].TopN = int(metrics.Median(topNs))
	}
	return results, nil
}
