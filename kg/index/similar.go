package index

import (
	"cmp"
	"math"
	"slices"

	"github.com/winegraph/winegraph/kg"
)

// weights make a rare descriptor count for more than a common one: ln(1 + wines / wines with it).
// They are in fixed point, so a sum does not depend on its order, and replicas rank alike.
type weights struct {
	ofDescriptor []int32
	// ofWine is the sum over the wine's descriptors.
	ofWine []int32
}

const weightUnit = 1 << 16

func (s *Snapshot) weigh() *weights {
	w := &weights{make([]int32, s.terms.ids.size), make([]int32, s.wines.ids.size)}
	wines := float64(s.wines.live.Count())
	for key := range w.ofDescriptor {
		rows := s.wines.mentions.rows.at(uint32(key))
		if len(rows) == 0 {
			continue
		}
		weight := int32(math.Round(weightUnit * math.Log1p(wines/float64(len(rows)))))
		w.ofDescriptor[key] = weight
		for _, row := range rows {
			w.ofWine[row] += weight
		}
	}
	return w
}

// Likeness is a wine that resembles others.
type Likeness struct {
	Scored
	// Shared are the descriptors in common, the most telling first.
	Shared []*kg.Term
	// Like is the liked wine that a recommended one is closest to.
	Like kg.ID
}

// Similar ranks the selected wines by weighted Jaccard overlap with a wine's descriptors, and
// returns exactly the size best. It leaves out the wine itself, and wines with nothing in common.
func (sel *Selection) Similar(wine kg.ID, size int) []Likeness {
	s := sel.snapshot
	row := s.wines.row(wine)
	top := s.newRanking(size)
	sel.eachOverlap(row, top.offerIfOther(row))
	return mapped(top.Sorted(), func(hit Scored) Likeness { return Likeness{Scored: hit, Shared: s.shared(row, hit.row), Like: wine} })
}

func (r *ranking) offerIfOther(than uint32) func(uint32, float64) float64 {
	return func(row uint32, score float64) float64 {
		if row != than {
			r.offer(row, score)
		}
		return r.floor
	}
}

// eachOverlap visits the selected wines that share a descriptor with a wine. Visit returns the
// least score that it still cares for.
func (sel *Selection) eachOverlap(wine uint32, visit func(row uint32, score float64) (floor float64)) {
	s := sel.snapshot
	w := s.lazy.weights()
	keys, own := s.wines.mentions.keys.at(wine), w.ofWine[wine]
	lists := mapped(keys, s.wines.mentions.rows.at)
	var lent sets
	defer lent.release(0)
	allowed := lent.of(sel).Words()
	// The union is at least the wine's own weight, which bounds the overlap that a score needs.
	needed := int32(1)
	var overlaps [tileRows]int32
	for first := uint32(0); first < s.wines.ids.size; first += tileRows {
		for i, key := range keys {
			lists[i] = addToTile(&overlaps, lists[i], first+tileRows, w.ofDescriptor[key])
		}
		for i := nextOfAtLeast(&overlaps, 0, needed); i < tileRows; i = nextOfAtLeast(&overlaps, i+1, needed) {
			if row, shared := first+i, overlaps[i]; allowed[row/64]>>(row%64)&1 == 1 {
				floor := visit(row, float64(shared)/float64(own+w.ofWine[row]-shared))
				needed = max(1, int32(floor*float64(own)))
			}
		}
		clear(overlaps[:])
	}
}

// tileRows are summed at a time, so that their sums stay in the processor's nearest cache.
const tileRows = 4096

// addToTile returns the rows from end on.
func addToTile(sums *[tileRows]int32, rows []uint32, end uint32, weight int32) []uint32 {
	for i, row := range rows {
		if row >= end {
			return rows[i:]
		}
		sums[row%tileRows] += weight
	}
	return nil
}

func nextOfAtLeast(sums *[tileRows]int32, from uint32, least int32) uint32 {
	for from < tileRows && sums[from] < least {
		from++
	}
	return from
}

func (s *Snapshot) shared(a, b uint32) []*kg.Term {
	theirs, weight := s.wines.mentions.keys.at(b), s.lazy.weights().ofDescriptor
	keys := filtered(s.wines.mentions.keys.at(a), func(key uint32) bool { return slices.Contains(theirs, key) })
	slices.SortFunc(keys, func(x, y uint32) int {
		return cmp.Or(cmp.Compare(weight[y], weight[x]), cmp.Compare(s.terms.names.at(x), s.terms.names.at(y)))
	})
	return s.termsAt(keys)
}
