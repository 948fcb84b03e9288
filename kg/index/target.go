package index

import (
	"math"
	"slices"

	"github.com/winegraph/winegraph/kg"
)

// target is what the wines of one style are scored against. Similarity is a weighted mean of parts, and
// each part is linear in the wine that is resembled. So any number of those add up to one set of
// tables, and scoring costs the same for a hundred liked wines as for one.
type target struct {
	*Snapshot
	rarities rarities
	// sum is that of the vectors, and written lists the cells to clear.
	sum     *scratch[int32]
	written []uint32
	// places and grapes are what a cohort scores for being known to have any, which only a wish for a change gives.
	places, grapes int64
	types          [32]int64
	levels         [len(gauges)][topLevel + 1]int32
	// unpriced is added for a wine that has no price, by the level of its points.
	unpriced [topLevel + 1]int32
	// flavours is the sum of the weights of that part.
	flavours float64
}

// scoreUnit is a score of 1 in fixed point.
const scoreUnit = 1 << 22

// likeNoFlavours is the similarity in flavour of a wine that has none, which is about that of two of a grape by chance.
const likeNoFlavours = 0.2

// changeWeight is that of a part which is to differ, beside 1 for all the usual weights. Any less, and a
// wine that is alike in everything would still come first.
const changeWeight = 0.5

func (s *Snapshot) newTarget() *target {
	return &target{Snapshot: s, rarities: s.lazy.rarities(), sum: borrow[int32](&countPool, int(s.terms.ids.size))}
}

func (t *target) release() { t.sum.releaseUsed(t.written) }

func (s *Snapshot) vectorsOf(wine uint32) map[kg.Part]vector {
	cohort := s.cohortOf(wine)
	return map[kg.Part]vector{kg.PartPlace: s.cohorts.placesOf(cohort), kg.PartGrapes: s.cohorts.grapesOf(cohort), kg.PartFlavours: s.flavoursOf(wine)}
}

// weightsFor leaves out the parts that a wine lacks, and scales those that it tells vaguely.
func (s *Snapshot) weightsFor(wine uint32, o Options) kg.Weights {
	w, counted := *o.Weights, gaugesOf(s.wines.levels.at(wine))
	change := w.Sum() * changeWeight
	if w[kg.PartPlace] *= s.narrowness(s.cohortOf(wine)); o.OtherPlaces {
		w[kg.PartPlace] = change
	}
	if o.OtherGrapes {
		w[kg.PartGrapes] = change
	}
	for part, v := range s.vectorsOf(wine) {
		if v.length(s.lazy.rarities()) == 0 {
			w[part] = 0
		}
	}
	for _, g := range gauges {
		if counted[g.part] == 0 {
			w[g.part] = 0
		}
	}
	if counted[kg.PartPrice] == pointsGauge+1 {
		w[kg.PartPrice] *= byPointsAlone
	}
	if s.styleOf(wine) == 0 {
		w[kg.PartType] = 0
	}
	return w
}

// add makes scores grow by weight times the similarity with a wine.
func (t *target) add(wine uint32, weight float64, o Options) {
	w, cohort, levels := t.weightsFor(wine, o).Scaled(weight*scoreUnit), t.cohortOf(wine), t.wines.levels.at(wine)
	counted := gaugesOf(levels)
	if o.OtherPlaces {
		t.places, w[kg.PartPlace] = t.places+int64(w[kg.PartPlace]), -w[kg.PartPlace]
	}
	if o.OtherGrapes {
		t.grapes, w[kg.PartGrapes] = t.grapes+int64(w[kg.PartGrapes]), -w[kg.PartGrapes]
	}
	for part, v := range t.vectorsOf(wine) {
		if w[part] != 0 {
			v.addTo(t.sum.cells, t.rarities, w[part])
			t.written = append(append(t.written, v.listed...), v.implied...)
		}
	}
	t.flavours += w[kg.PartFlavours]
	t.types[t.cohorts.types.at(cohort)] += int64(w[kg.PartType])
	for i, g := range gauges {
		for other := uint8(0); other <= topLevel && counted[g.part] == i+1; other++ {
			t.levels[i][other] += int32(w[g.part] * likeLevels(levelAt(levels, i), other))
		}
	}
	if points := levelAt(levels, pointsGauge); counted[kg.PartPrice] == priceGauge+1 && points != 0 {
		for other := uint8(1); other <= topLevel; other++ {
			t.unpriced[other] += int32(w[kg.PartPrice] * (byPointsAlone*likeLevels(points, other) - likeUnknown))
		}
	}
}

// ofCohort is the score for type, grapes and place.
func (t *target) ofCohort(cohort uint32) int64 {
	score := t.types[t.cohorts.types.at(cohort)]
	if length, known := t.cohorts.placesOf(cohort).along(t.sum.cells, t.rarities); known {
		score += t.places + length
	}
	if length, known := t.cohorts.grapesOf(cohort).along(t.sum.cells, t.rarities); known {
		score += t.grapes + length
	}
	return score
}

func (t *target) ofLevels(wine uint32) int64 {
	var score int32
	all := t.wines.levels.at(wine)
	for i := range t.levels {
		score += t.levels[i][levelAt(all, i)]
	}
	if levelAt(all, priceGauge) == 0 {
		score += t.unpriced[levelAt(all, pointsGauge)]
	}
	return int64(score)
}

func (t *target) ofFlavours(wine uint32) int64 {
	if length, known := t.flavoursOf(wine).along(t.sum.cells, t.rarities); known {
		return length
	}
	return int64(likeNoFlavours * t.flavours)
}

// mostForLevels and mostForFlavours are bounds that no wine exceeds.
func (t *target) mostForLevels() (most int64) {
	for i := range t.levels {
		best := slices.Max(t.levels[i][:])
		if i == priceGauge {
			best = max(best, t.levels[i][0]+slices.Max(t.unpriced[:]))
		}
		most += int64(best)
	}
	return most
}

// The bound is the length of the positive part of the flavours' sum, by the Cauchy-Schwarz inequality.
func (t *target) mostForFlavours() int64 {
	var squares float64
	for _, key := range kg.Distinct(t.written) {
		if cell := float64(t.sum.cells[key]); cell > 0 && len(t.wines.flavours.rows.at(key)) > 0 {
			squares += cell * cell / float64(t.rarities[key])
		}
	}
	return 1 + int64(max(math.Sqrt(squares), likeNoFlavours*t.flavours))
}

func (t *target) score(wine uint32) float64 {
	return asScore(t.ofCohort(t.cohortOf(wine)) + t.ofLevels(wine) + t.ofFlavours(wine))
}

// asScore keeps dislikes and rounding from leading out of the range from 0 to 1.
func asScore(fixed int64) float64 { return float64(min(max(fixed, 0), scoreUnit)) / scoreUnit }
