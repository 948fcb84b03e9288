package collab

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/winegraph/winegraph/kg"
)

// MinPeople must have chosen a wine for it to be popular, and both of two for them to be neighbours.
// Nothing in a Model rests on fewer.
const MinPeople = 5

// MaxNeighbours is how many a wine keeps.
const MaxNeighbours = 150

// These were tuned on the second-last ratings of X-Wines.
const (
	// recentChoices of each person are paired, each with those up to window places before and after it.
	recentChoices, window = 100, 30
	// A pair's weight is multiplied by gapDecay for each place between its wines, and by daysDecay for each
	// doubling of the days between them; by placeDecay for each choice since the neighbour, and by a half
	// for each halfLife. It is divided by the root of the number of the person's wines.
	gapDecay, daysDecay, placeDecay = 0.95, 0.93, 0.95
	halfLife                        = 6 * year
	// A pair's total is divided by these powers of the totals of its two wines. Cosine has 0.5 for both.
	sourcePower, neighbourPower = 0.6, 0.45
	// It is multiplied by this power of the share of the neighbour's choices that are recent.
	trendPower = 0.2

	popularityHalfLife = year
	// oldest bounds an age, so that no weight rounds to 0.
	oldest = 50 * year
	day    = 24 * 60 * 60
	year   = 365.25 * day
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
	wine, daysAgo int32
	// first and end bound the entries that it pairs with, which are of the same person.
	first, end int32
	// weight is what it brings to a pair as the source, and recent as the neighbour.
	weight, recent float64
}

// Fit learns from everybody's histories. In the same order they give the same model.
func Fit(histories []History) *Model {
	m := &Model{numbers: map[kg.ID]int32{}}
	now, choices := int64(0), 0
	for _, h := range histories {
		if len(h) > 0 {
			now, choices = max(now, h[0].At), choices+min(len(h), recentChoices)
		}
	}
	entries := make([]entry, 0, choices)
	var tallies []tally
	for _, h := range histories {
		first, share := len(entries), 1/math.Sqrt(float64(len(h)))
		for place, c := range h {
			wine, known := m.numbers[c.Wine]
			if !known {
				wine = int32(len(m.wines))
				m.numbers[c.Wine], m.wines, tallies = wine, append(m.wines, c.Wine), append(tallies, tally{})
			}
			age := min(float64(now-c.At), oldest)
			tallies[wine].add(c, age)
			if weight := c.Weight(); weight > 0 && place < recentChoices {
				entries = append(entries, entry{
					wine: wine, daysAgo: int32(age / day), weight: weight * share, recent: weight * placeWeights[place] * math.Exp2(-age/halfLife),
				})
			}
		}
		for i := first; i < len(entries); i++ {
			entries[i].first, entries[i].end = int32(max(first, i-window)), int32(min(len(entries), i+window+1))
		}
	}
	m.rankByPopularity(tallies)
	m.findNeighbours(entries, tallies)
	return m
}

var placeWeights, gapWeights, daysWeights = powers(placeDecay, recentChoices), powers(gapDecay, window+1), powers(daysDecay, 33)

func powers(base float64, count int) []float64 {
	all := make([]float64, count)
	for i := range all {
		all[i] = math.Pow(base, float64(i))
	}
	return all
}

func distance(a, b int32) uint32 { return uint32(max(a-b, b-a)) }

func (m *Model) findNeighbours(entries []entry, tallies []tally) {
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
			for j := e.first; j < e.end; j++ {
				other := &entries[j]
				s := &sums[other.wine]
				if s.people == 0 {
					met = append(met, other.wine)
				}
				s.weight += e.weight * other.recent * gapWeights[distance(i, j)] * daysWeights[bits.Len32(distance(e.daysAgo, other.daysAgo))]
				s.people++
			}
		}
		for _, other := range met {
			if s := sums[other]; s.people >= MinPeople && int(other) != wine {
				pairs[wine] = append(pairs[wine], neighbour{other, float32(s.weight)})
				asSource[wine] += s.weight
				asNeighbour[other] += s.weight
			}
			sums[other] = sum{}
		}
		met = met[:0]
	}
	for wine, total := range asNeighbour {
		asNeighbour[wine] = math.Pow(total, -neighbourPower) * math.Pow(tallies[wine].trend(), trendPower)
	}
	for wine, all := range pairs {
		scale := math.Pow(asSource[wine], -sourcePower)
		top := kg.NewTop(min(len(all), MaxNeighbours), func(a, b neighbour) int {
			return cmp.Or(cmp.Compare(b.similarity, a.similarity), cmp.Compare(a.wine, b.wine))
		})
		for _, n := range all {
			top.Offer(neighbour{n.wine, n.similarity * float32(scale*asNeighbour[n.wine])})
		}
		pairs[wine] = top.Sorted()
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

// trend is the share of its choices that are recent, drawn towards a fifth if they are few.
func (t tally) trend() float64 { return (max(t.recent, 0) + 2) / float64(t.people+10) }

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
