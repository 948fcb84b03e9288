package index

import (
	"math"
	"slices"

	"github.com/winegraph/winegraph/kg"
)

// vector is a wine's places, grapes or flavours, which are compared by their cosine. It has the rows
// of terms, each scaled by the root of its rarity. Those that are only implied count half.
type vector struct{ listed, implied []uint32 }

// rarities has ln(1 + wines / wines with it) for each place and flavour, and 1 for each grape. They are
// in fixed point, so a sum does not depend on its order, and replicas rank alike.
type rarities []int32

const rarityUnit = 1 << 8

func (s *Snapshot) newRarities() rarities {
	r, wines := make(rarities, s.terms.ids.size), float64(s.wines.live.Count())
	weigh := func(x *inverted, key uint32) {
		r[key] = int32(math.Round(rarityUnit * math.Log1p(wines/float64(max(len(x.rows.at(key)), 1)))))
	}
	for _, place := range s.wines.regions.used {
		weigh(&s.wines.regions, place)
	}
	for _, descriptor := range s.wines.descriptors.used {
		if s.isFlavour(descriptor) {
			weigh(&s.wines.descriptors, descriptor)
		}
	}
	for _, grape := range slices.Concat(s.cohorts.grapes.used, s.cohorts.implied.used) {
		r[grape] = rarityUnit
	}
	return r
}

// isFlavour is true of aromas and flavours. A wheel files praise and structure under Overall.
func (s *Snapshot) isFlavour(descriptor uint32) bool {
	t := &s.terms
	if term := t.nodes.at(descriptor); term == nil || isOffWheel(term) || !slices.Contains([]string{"", "smell", "taste"}, term.Sense) {
		return false
	}
	for _, parent := range t.parents.keys.at(descriptor) {
		for _, wider := range t.parents.keys.at(parent) {
			if t.names.at(wider) == "overall" && t.nodes.at(wider) != nil && t.nodes.at(wider).Kind == kg.KindCategory {
				return false
			}
		}
	}
	return true
}

// length is 0 for a vector of which nothing is known.
func (v vector) length(r rarities) float64 {
	return math.Sqrt(float64(4*sumAt(r, v.listed) + sumAt(r, v.implied)))
}

func sumAt(cells []int32, keys []uint32) (sum int64) {
	for _, key := range keys {
		sum += int64(cells[key])
	}
	return sum
}

// addTo adds a vector, scaled to a length, to a sum of others that has a cell for each term.
func (v vector) addTo(sum []int32, r rarities, length float64) {
	scale := length / v.length(r)
	for i, keys := range [][]uint32{v.implied, v.listed} {
		for _, key := range keys {
			if r[key] > 0 {
				sum[key] += int32(math.Round(scale * float64(int32(i+1)*r[key])))
			}
		}
	}
}

// along is the length of a sum in the vector's direction: each of its vectors' length times their cosine.
func (v vector) along(sum []int32, r rarities) (length int64, known bool) {
	own := v.length(r)
	if own == 0 {
		return 0, false
	}
	return int64(float64(2*sumAt(sum, v.listed)+sumAt(sum, v.implied)) / own), true
}

func (c *cohorts) placesOf(cohort uint32) vector { return vector{listed: c.places.keys.at(cohort)} }

func (c *cohorts) grapesOf(cohort uint32) vector {
	return vector{c.grapes.keys.at(cohort), c.implied.keys.at(cohort)}
}

// flavoursOf has the wine's descriptors with those that they are kinds of. All but flavours have no rarity.
func (s *Snapshot) flavoursOf(wine uint32) vector {
	return vector{listed: s.wines.descriptors.keys.at(wine)}
}
