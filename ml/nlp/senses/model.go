// Package senses finds which of vision, smell, taste and touch a tasting note speaks of, with a
// linear support vector machine for each, and draws the result as a radar chart.
package senses

import (
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml/eval/metrics"
	"github.com/winegraph/winegraph/ml/model/calibrate"
	"github.com/winegraph/winegraph/ml/model/sparse"
	"github.com/winegraph/winegraph/ml/nlp/text"
)

// Sense indexes the four senses.
type Sense int

// The senses.
const (
	Vision Sense = iota
	Smell
	Taste
	Touch
	// Count is the number of senses, for ranging over them.
	Count
)

func (s Sense) String() string { return [Count]string{"vision", "smell", "taste", "touch"}[s] }

// Of picks this sense's value.
func (s Sense) Of(values kg.Senses) float64 {
	return [Count]float64{values.Vision, values.Smell, values.Taste, values.Touch}[s]
}

// Rounded rounds a number for each sense, and names them.
func Rounded(f [Count]float64) kg.Senses {
	return kg.Senses{
		Vision: metrics.Round(f[Vision]), Smell: metrics.Round(f[Smell]), Taste: metrics.Round(f[Taste]), Touch: metrics.Round(f[Touch]),
	}
}

// Model is a trained classifier for each sense. It is safe for concurrent use.
type Model struct {
	words    vocabulary
	machines [Count]machine
	version  string
}

// Version is the same for models trained on the same sentences, word classes and options.
func (m *Model) Version() string { return m.version }

// machine is the classifier of one sense.
type machine struct {
	Weights sparse.Weights  `json:"weights"`
	Curve   calibrate.Platt `json:"curve"`
	// TopN is how many features it kept.
	TopN int `json:"topN"`
}

// Probabilities is, for each sense, the calibrated probability of the note's likeliest sentence.
func (m *Model) Probabilities(note string) kg.Senses {
	var buffer [64]sparse.Entry
	var probabilities [Count]float64
	for tokens := range text.BySentence(note) {
		vector := m.words.features(buffer[:0], tokens)
		for sense := range Count {
			machine := &m.machines[sense]
			probabilities[sense] = max(probabilities[sense], machine.Curve.Probability(machine.Weights.Score(vector)))
		}
	}
	return Rounded(probabilities)
}
