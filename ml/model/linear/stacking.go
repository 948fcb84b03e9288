package linear

import (
	"math"
	"math/bits"

	"github.com/winegraph/winegraph/ml"
	"github.com/winegraph/winegraph/ml/model/dense"
	"github.com/winegraph/winegraph/ml/model/sparse"
)

// part is the note or a group of facts, which a review may lack as a whole.
type part uint8

const (
	ofNote part = iota
	ofWinery
	ofTitle
	ofPlace
	ofGrape
	ofVintage
	ofCritic
	ofPrice
	ofPoints
	// alone is not of the row: it is the score by the note alone.
	alone
	parts
)

// stacking lets a model that reads facts do without any of them. Its weights were fitted side by side, so the
// others' would be too small if one fact were just left out. For each set of facts that a review may have, a second
// regression weighs their scores again, beside that of a model of the note alone.
type stacking struct {
	Note ml.CrossFit[sparse.Weights]
	// Mixes is indexed by a set of parts, with a bit for each fact.
	Mixes []mix
}

type mix struct {
	dense.Function
	// Spread is the size of its errors, beside that in training.
	Spread float64
}

// scores holds that of each part, and in training the answer.
type scores [parts + 1]float64

// facts is the set of those that the review has and the model knows.
func (s *scores) facts() (set int) {
	for p := ofWinery; p < alone; p++ {
		if s[p] != 0 {
			set |= 1 << (p - ofWinery)
		}
	}
	return set
}

func (s *stacking) scoresOf(v *vocabulary, joint *sparse.Weights, row sparse.Vector, without int) (each scores) {
	note := v.noteIn(row)
	each[ofNote], each[alone] = joint.Score(note)-joint.Bias, s.Note[without].Score(note)
	for _, entry := range row[len(note):] {
		each[v.Parts[entry.Column]] += joint.Of(entry.Column) * float64(entry.Value)
	}
	return each
}

// fitMixes fits each set on the held-out examples that have at least those facts. If they are few, it uses all.
func (s *stacking) fitMixes(examples []scores) {
	const sets, enough = 1 << (alone - ofWinery), 300
	var exactly [sets]dense.Moments
	var all dense.Moments
	for i := range examples {
		exactly[examples[i].facts()].Add(examples[i][:])
	}
	for set := range exactly {
		if exactly[set].Count > 0 {
			all.Merge(&exactly[set])
		}
	}
	s.Mixes = make([]mix, sets)
	usual := 0.0
	for set := range s.Mixes {
		having, columns := new(dense.Moments), []int{int(alone), int(ofNote)}
		for other := range exactly {
			if other&set == set && exactly[other].Count > 0 {
				having.Merge(&exactly[other])
			}
		}
		if having.Count < enough {
			having = &all
		}
		for rest := uint(set); rest != 0; rest &= rest - 1 {
			columns = append(columns, int(ofWinery)+bits.TrailingZeros(rest))
		}
		s.Mixes[set].Function, s.Mixes[set].Spread = having.Solve(columns)
		usual += s.Mixes[set].Spread * float64(exactly[set].Count) / float64(all.Count)
	}
	// With no fact it answers just as a model of the note does.
	s.Mixes[0].Function = dense.Function{Weights: make([]float64, parts)}
	s.Mixes[0].Weights[alone] = 1
	for set := range s.Mixes {
		s.Mixes[set].Spread = math.Sqrt(s.Mixes[set].Spread / usual)
	}
}
