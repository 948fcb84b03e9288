package senses

import (
	"math"
	"slices"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml/model/sparse"
	"github.com/winegraph/winegraph/ml/nlp/text"
)

// Scores are the paper's radar scores of some notes, from 0 to 1. The notes become one vector, of
// how many of them hold each feature, scaled to length 1 (equation 1). A sense's score is that
// vector's weight, placed between the smallest and largest weight of its model (equation 2).
// Notes without a word score 0.
func (m *Model) Scores(notes ...string) kg.Senses {
	vector, squaredLength := m.documentFrequencies(notes)
	var scores [Count]float64
	for sense, machine := range m.machines {
		weights := machine.Weights
		if squaredLength == 0 || len(weights.Columns) == 0 {
			continue
		}
		score := (weights.Score(vector) - weights.Bias) / math.Sqrt(squaredLength)
		if least, most := float64(slices.Min(weights.Columns)), float64(slices.Max(weights.Columns)); least < most {
			scores[sense] = min(max((score-least)/(most-least), 0), 1)
		}
	}
	return Rounded(scores)
}

// documentFrequencies counts the notes that hold each feature. The length also counts the words
// that have no weight.
func (m *Model) documentFrequencies(notes []string) (vector sparse.Vector, squaredLength float64) {
	type tally struct{ notes, last int }
	count := func(t *tally, note int) {
		if t.notes == 0 || t.last != note {
			squaredLength += float64(2*t.notes + 1)
			*t = tally{t.notes + 1, note}
		}
	}
	var known []tally
	unknown := map[string]*tally{}
	var features sparse.Vector
	var word []byte
	for i, note := range notes {
		for tokens := range text.BySentence(note) {
			features = m.words.features(features[:0], tokens)
			for _, feature := range features {
				known = append(known, make([]tally, max(0, int(feature.Column)+1-len(known)))...)
				count(&known[feature.Column], i)
			}
			for _, token := range tokens {
				word = text.AppendSingular(word[:0], token.Word)
				if m.words[string(word)].Column != 0 {
					continue
				}
				if unknown[string(word)] == nil {
					unknown[string(word)] = &tally{}
				}
				count(unknown[string(word)], i)
			}
		}
	}
	for column, each := range known {
		vector = append(vector, sparse.Entry{Column: uint32(column), Value: float32(each.notes)})
	}
	return vector, squaredLength
}

// Profile is a named set of values, from 0 to 1: one shape of a radar chart.
type Profile struct {
	Name string
	kg.Senses
}

// Extreme is the profile that stands out in one way.
type Extreme struct {
	// In is "largest" or "smallest", by the sum of the values, or the sense in which it is highest.
	In string
	// Index is its place among the profiles.
	Index int
}

// Extremes finds the largest and smallest profiles and the highest in each sense. Ties go to the first.
func Extremes(profiles []Profile) []Extreme {
	if len(profiles) == 0 {
		return nil
	}
	highest := func(in string, measure func(kg.Senses) float64) Extreme {
		best := Extreme{In: in}
		for i, profile := range profiles {
			if measure(profile.Senses) > measure(profiles[best.Index].Senses) {
				best.Index = i
			}
		}
		return best
	}
	sum := func(s kg.Senses) float64 { return s.Vision + s.Smell + s.Taste + s.Touch }
	extremes := []Extreme{highest("largest", sum), highest("smallest", func(s kg.Senses) float64 { return -sum(s) })}
	for sense := range Count {
		extremes = append(extremes, highest(sense.String(), sense.Of))
	}
	return extremes
}
