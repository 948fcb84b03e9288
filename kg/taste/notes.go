package taste

import (
	"cmp"
	"math"
	"slices"

	"github.com/winegraph/winegraph/kg"
)

// Note is what a review or a shop's description says of a wine's taste.
type Note struct {
	// Impression is as Impression.String has it.
	Impression string
	// Critic is its taster, or else its publication. It may be empty.
	Critic kg.ID
}

// priorWeights say how many plain words the typical value of each scale counts for. "Sweet" of a red,
// "dry" of a Port and "toast" of a Champagne seldom mean sugar or oak.
var priorWeights = map[kg.Style][scaleCount]float64{
	"":           {1.5, 1, 1, 1, 1},
	kg.Red:       {4, 2, 2, 2.5, 2},
	kg.White:     {1.4, 2, 6, 2, 1.5},
	kg.Rose:      {1.5, 2.5, 5, 2, 3},
	kg.Sparkling: {2.5, 3, 8, 2.5, 8},
	kg.Dessert:   {10, 3, 8, 2, 4},
	kg.Fortified: {14, 4, 4, 3, 5},
}

// labelWeight is the least that a value counts for if the label tells it, as Brut does.
const labelWeight = 8

// prior is a scale's value before the notes, and its weight.
func (p *Profile) prior(scale int) (value, weight float64) {
	value, weight = p.values[scale], priorWeights[p.style][scale]
	if math.IsNaN(value) {
		return [scaleCount]float64{0.1, 0.5, 0.4, 0.58, 0.3}[scale], weight
	}
	if p.origins[scale] == kg.FromTitle {
		weight = max(weight, labelWeight)
	}
	return min(max(value, 0), 1), weight
}

// Hear moves each scale to the weighted mean of what is typical and what the notes claim.
func (p *Profile) Hear(notes []Note, habits Habits) {
	if len(notes) > 1 {
		// Sums of floats depend on their order.
		notes = slices.SortedFunc(slices.Values(notes), func(a, b Note) int {
			return cmp.Or(cmp.Compare(a.Impression, b.Impression), cmp.Compare(a.Critic, b.Critic))
		})
	}
	var pulls, weights [scaleCount]float64
	for _, note := range notes {
		own := habits[note.Critic]
		for i, claim := range ParseImpression(note.Impression) {
			value, _ := p.prior(i)
			weight := claim.Weight * math.Exp(-own[i].Rate)
			pulls[i], weights[i] = pulls[i]+weight*own[i].allowFor(claim.pull(value)), weights[i]+weight
		}
	}
	for i, heard := range weights {
		if value, weight := p.prior(i); heard > 0 {
			p.values[i] = value + pulls[i]/(weight+heard)
			if heard >= weight || p.origins[i] != kg.FromTitle {
				p.origins[i] = kg.FromNotes
			}
		}
	}
}
