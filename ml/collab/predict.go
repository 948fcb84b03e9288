package collab

import (
	"math"

	"github.com/winegraph/winegraph/kg"
)

// Popular lists the wines that enough people chose, the most popular first. The list is shared.
func (m *Model) Popular() []kg.ID { return m.popular }

// Popularity is 1 for the most popular wine, and 0 for one that too few people chose.
func (m *Model) Popularity(wine kg.ID) float64 {
	if number, known := m.numbers[wine]; known {
		return m.popularity[number]
	}
	return 0
}

// Neighbours lists the wines that those who chose a wine also chose, the most similar first.
func (m *Model) Neighbours(wine kg.ID) (wines []kg.ID) {
	for _, n := range m.neighboursOf(wine) {
		wines = append(wines, m.wines[n.wine])
	}
	return wines
}

func (m *Model) neighboursOf(wine kg.ID) []neighbour {
	if number, known := m.numbers[wine]; known {
		return m.neighbours[number]
	}
	return nil
}

// Prediction is how well a wine suits a history. The score has no scale, and is negative near low ratings.
type Prediction struct {
	Wine  kg.ID
	Score float64
	// Source is the wine of the history that adds most to the score, if any adds to it.
	Source kg.ID

	largest float64
}

// Only a person's newest choices speak, each with a weight of (1 + place) to the power of -placePower.
const (
	choicesHeard = 50
	placePower   = 0.4
)

// WeightAt is how much the choice at a place says of what the person wants now.
func (h History) WeightAt(place int) float64 {
	return h[place].Weight() * math.Pow(float64(1+place), -placePower)
}

// Predict scores the neighbours of a history's wines, in no order. The history need not have been fitted.
func (m *Model) Predict(h History) []Prediction {
	h = h[:min(len(h), choicesHeard)]
	var all []Prediction
	places := make(map[int32]int, min(len(h)*MaxNeighbours, len(m.popular)))
	for place, c := range h {
		weight := h.WeightAt(place)
		for _, n := range m.neighboursOf(c.Wine) {
			i, seen := places[n.wine]
			if !seen {
				i, places[n.wine] = len(all), len(all)
				all = append(all, Prediction{Wine: m.wines[n.wine]})
			}
			p, part := &all[i], weight*float64(n.similarity)
			if p.Score += part; part > p.largest {
				p.largest, p.Source = part, c.Wine
			}
		}
	}
	return all
}
