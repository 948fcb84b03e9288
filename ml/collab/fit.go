package collab

import (
	"cmp"
	"math"
	"slices"

	"github.com/winegraph/winegraph/kg"
)

// MinPeople must have chosen a wine for it to be popular, and both of two for them to be neighbours.
// Nothing in a Model rests on fewer.
const MinPeople = 5

// MaxNeighbours is how many a wine keeps.
const MaxNeighbours = 100

// These were tuned on the second-last ratings of X-Wines.
const (
	// recentChoices of each person are paired, each with those up to window places before and after it.
	recentChoices, window = 100, 30
	// A pair's weight is multiplied by gapDecay for each place between its wines, and by backwards if the
	// neighbour came first; by placeDecay for each choice since the neighbour, and by a half for each halfLife.
	gapDecay, backwards, placeDecay = 0.95, 0.75, 0.9
	halfLife                        = 6 * year
	// A pair's total is divided by these powers of the totals of its two wines. Cosine has 0.5 for both.
	sourcePower, neighbourPower = 0.6, 0.45

	popularityHalfLife = year
	year               = 365.25 * 24 * 60 * 60
)

// Model holds nothing of any one person. It never changes.
type Model struct {
	numbers    map[kg.ID]int32
	wines      []kg.ID
	neighbours [][]neighbour
	// popularity is from 0 to 1, and popular lists the wines that have any, with the most first.
	popularity []float64
	popular    []kg.ID
}

type neighbour struct {
	wine       int32
	similarity float32
}

// entry is a choice that counts for its wine, in the list of everybody's.
type entry struct {
	wine int32
	// first and end bound the entries that it pairs with, which are of the same person.
	first, end int32
	// weight is that of the choice, and recent is the same after decay.
	weight, recent float64
}

// Fit learns from everybody's histories. In the same order they give the same model.
func Fit(histories []History) *Model {
	m := &Model{numbers: map[kg.ID]int32{}}
	var now int64
	for _, h := range histories {
		if len(h) > 0 {
			now = max(now, h[0].At)
		}
	}
	var (
		entries []entry
		tallies []tally
	)
	for _, h := range histories {
		first := len(entries)
		for place, c := range h {
			wine, known := m.numbers[c.Wine]
			if !known {
				wine = int32(len(m.wines))
				m.numbers[c.Wine], m.wines, tallies = wine, append(m.wines, c.Wine), append(tallies, tally{})
			}
			age := float64(now - c.At)
			tallies[wine].add(c, age)
			if weight := c.Weight(); weight > 0 && place < recentChoices {
				entries = append(entries, entry{wine: wine, weight: weight, recent: weight * placeWeights[place] * math.Exp2(-age/halfLife)})
			}
		}
		for i := first; i < len(entries); i++ {
			entries[i].first, entries[i].end = int32(max(first, i-window)), int32(min(len(entries), i+window+1))
		}
	}
	m.rankByPopularity(tallies)
	m.findNeighbours(entries)
	return m
}

var placeWeights = func() (weights [recentChoices]float64) {
	for place := range weights {
		weights[place] = math.Pow(placeDecay, float64(place))
	}
	return weights
}()

// gapWeights is indexed by window plus how many places older the neighbour is. A wine is not its own.
var gapWeights = func() (weights [2*window + 1]float64) {
	for gap := 1; gap <= window; gap++ {
		weights[window-gap] = math.Pow(gapDecay, float64(gap))
		weights[window+gap] = backwards * weights[window-gap]
	}
	return weights
}()

func (m *Model) findNeighbours(entries []entry) {
	// Until the totals of all wines are known, a pair has its own total for a similarity.
	pairs, asSource, asNeighbour := make([][]neighbour, len(m.wines)), make([]float64, len(m.wines)), make([]float64, len(m.wines))
	type sum struct {
		weight float64
		people int
	}
	sums := make([]sum, len(m.wines))
	var met []int32
	for wine, own := range byWine(entries, len(m.wines)) {
		if len(own) < MinPeople {
			continue
		}
		for _, i := range own {
			e := entries[i]
			gaps := gapWeights[window+e.first-i:]
			for j, other := range entries[e.first:e.end] {
				s := &sums[other.wine]
				if s.people == 0 {
					met = append(met, other.wine)
				}
				s.weight += e.weight * other.recent * gaps[j]
				s.people++
			}
		}
		for _, other := range met {
			if s := sums[other]; s.people >= MinPeople && s.weight > 0 {
				pairs[wine] = append(pairs[wine], neighbour{other, float32(s.weight)})
				asSource[wine] += s.weight
				asNeighbour[other] += s.weight
			}
			sums[other] = sum{}
		}
		met = met[:0]
	}
	for wine, total := range asNeighbour {
		asNeighbour[wine] = math.Pow(total, -neighbourPower)
	}
	for wine, all := range pairs {
		scale := math.Pow(asSource[wine], -sourcePower)
		for i := range all {
			all[i].similarity *= float32(scale * asNeighbour[all[i].wine])
		}
		slices.SortFunc(all, func(a, b neighbour) int {
			return cmp.Or(cmp.Compare(b.similarity, a.similarity), cmp.Compare(a.wine, b.wine))
		})
		pairs[wine] = slices.Clone(all[:min(len(all), MaxNeighbours)])
	}
	m.neighbours = pairs
}

// byWine lists the positions of each wine's entries.
func byWine(entries []entry, wines int) [][]int32 {
	positions := make([][]int32, wines)
	for i, e := range entries {
		positions[e.wine] = append(positions[e.wine], int32(i))
	}
	return positions
}

// tally sums up everybody's choices of one wine.
type tally struct {
	people, raters  int
	recent, ratings float64
}

func (t *tally) add(c Choice, age float64) {
	t.recent += c.Weight() * math.Exp2(-age/popularityHalfLife)
	if c.Weight() > 0 {
		t.people++
	}
	if c.IsRated {
		t.raters, t.ratings = t.raters+1, t.ratings+float64(c.Rating)
	}
}

// popularity favours what was chosen lately and rated well. Few ratings are drawn towards a usual one.
func (t tally) popularity() float64 {
	const usualRating, usualRaters = 3.75, 5
	if t.people < MinPeople || t.recent <= 0 {
		return 0
	}
	mean := (t.ratings + usualRating*usualRaters) / float64(t.raters+usualRaters)
	return t.recent * mean * mean
}

func (m *Model) rankByPopularity(tallies []tally) {
	m.popularity = make([]float64, len(tallies))
	var popular []int
	most := 0.0
	for wine, t := range tallies {
		if m.popularity[wine] = t.popularity(); m.popularity[wine] > 0 {
			popular, most = append(popular, wine), max(most, m.popularity[wine])
		}
	}
	slices.SortStableFunc(popular, func(a, b int) int { return cmp.Compare(m.popularity[b], m.popularity[a]) })
	for _, wine := range popular {
		m.popularity[wine] /= most
		m.popular = append(m.popular, m.wines[wine])
	}
}
