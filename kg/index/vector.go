package index

import (
	"math"
	"slices"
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
	for _, x := range []*inverted{&s.wines.regions, &s.wines.flavours} {
		for _, key := range x.used {
			if having := len(x.rows.at(key)); having > 0 {
				r[key] = int32(math.Round(rarityUnit * math.Log1p(wines/float64(having))))
			}
		}
	}
	for _, grape := range slices.Concat(s.cohorts.grapes.used, s.cohorts.implied.used) {
		r[grape] = rarityUnit
	}
	return r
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
			sum[key] += int32(math.Round(scale * float64(int32(i+1)*r[key])))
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

// cosine is NaN if nothing is known of either vector.
func (v vector) cosine(other vector, r rarities) float64 {
	shared := func(ours, theirs []uint32) int64 { return sumAt(r, intersection(ours, theirs)) }
	product := 4*shared(v.listed, other.listed) + 2*shared(v.listed, other.implied) + 2*shared(v.implied, other.listed) + shared(v.implied, other.implied)
	return float64(product) / (v.length(r) * other.length(r))
}

func (c *cohorts) placesOf(cohort uint32) vector { return vector{listed: c.places.keys.at(cohort)} }

// narrowness scales the weight of place, since "California" tells less of a wine than "Barolo" does.
func (s *Snapshot) narrowness(cohort uint32) float64 {
	const enough = 8 * rarityUnit
	return min(1, float64(sumAt(s.lazy.rarities(), s.cohorts.places.keys.at(cohort)))/enough)
}

func (c *cohorts) grapesOf(cohort uint32) vector {
	return vector{c.grapes.keys.at(cohort), c.implied.keys.at(cohort)}
}

// flavoursOf has the wine's flavours with those that they are kinds of.
func (s *Snapshot) flavoursOf(wine uint32) vector {
	return vector{listed: s.wines.flavours.keys.at(wine)}
}
