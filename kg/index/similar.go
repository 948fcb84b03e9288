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
	overlaps := borrow[int32](&overlapPool, len(w.ofWine))
	defer overlaps.release()
	cells := overlaps.cells
	for _, key := range s.wines.mentions.keys.at(wine) {
		weight := w.ofDescriptor[key]
		for _, row := range s.wines.mentions.rows.at(key) {
			cells[row] += weight
		}
	}
	own := w.ofWine[wine]
	// The union is at least the wine's own weight, which bounds the overlap that a score needs.
	needed := int32(1)
	var lent sets
	defer lent.release(0)
	allowed := lent.of(sel).Words()
	for row, shared := range cells {
		if shared >= needed && allowed[row/64]>>(row%64)&1 == 1 {
			floor := visit(uint32(row), float64(shared)/float64(own+w.ofWine[row]-shared))
			needed = max(1, int32(floor*float64(own)))
		}
	}
}

func (s *Snapshot) shared(a, b uint32) []*kg.Term {
	theirs, weight := s.wines.mentions.keys.at(b), s.lazy.weights().ofDescriptor
	keys := filtered(s.wines.mentions.keys.at(a), func(key uint32) bool { return slices.Contains(theirs, key) })
	slices.SortFunc(keys, func(x, y uint32) int {
		return cmp.Or(cmp.Compare(weight[y], weight[x]), cmp.Compare(s.terms.names.at(x), s.terms.names.at(y)))
	})
	return s.termsAt(keys)
}

// MaxTastes is how many liked and disliked wines a recommendation takes.
const MaxTastes = 100

// dislikeWeight is how much resembling the disliked wines counts against resembling the liked.
const dislikeWeight = 0.5

// Recommend ranks the selected wines by their mean overlap with the liked ones, less half that
// with the disliked. It returns one wine to a winery while there are enough wineries.
func (sel *Selection) Recommend(liked, disliked []kg.ID, size int) ([]Likeness, error) {
	s := sel.snapshot
	if len(liked) == 0 {
		return nil, kg.InvalidField("liked", "name at least one wine that you like")
	}
	if len(liked)+len(disliked) > MaxTastes {
		return nil, kg.Errorf(kg.LimitExceeded, "a recommendation takes up to %d liked and disliked wines", MaxTastes)
	}
	type affinity struct {
		score, closest float32
		like           uint32
	}
	affinities := make([]affinity, s.wines.ids.size)
	var known []uint32
	for i, id := range slices.Concat(liked, disliked) {
		wine := s.wines.row(id)
		if wine == 0 {
			return nil, kg.Errorf(kg.NotFound, "there is no wine with the ID %.80q", id)
		}
		known = append(known, wine)
		weight := 1 / float64(len(liked))
		if i >= len(liked) {
			weight = -dislikeWeight / float64(len(disliked))
		}
		sel.eachOverlap(wine, func(row uint32, score float64) float64 {
			a := &affinities[row]
			if a.score += float32(weight * score); weight > 0 && float32(score) > a.closest {
				a.closest, a.like = float32(score), wine
			}
			return 0
		})
	}
	for _, wine := range known {
		affinities[wine].score = 0
	}
	picks := sel.varied(size, func(row uint32) float64 { return float64(affinities[row].score) })
	return mapped(picks, func(hit Scored) Likeness {
		like := affinities[hit.row].like
		return Likeness{Scored: hit, Shared: s.shared(like, hit.row), Like: s.wines.id(like)}
	}), nil
}

// varied ranks each winery's best wine, and after those the others. Only positive scores count.
func (sel *Selection) varied(size int, score measure) []Scored {
	s := sel.snapshot
	firsts, seconds := s.newRanking(size), s.newRanking(size)
	bestOf := make([]uint32, s.terms.ids.size)
	for _, row := range sel.rows() {
		if score(row) <= 0 {
			continue
		}
		winery := s.wines.winery.keys.at(row)
		if len(winery) == 0 {
			firsts.offer(row, score(row))
			continue
		}
		best := &bestOf[winery[0]]
		if *best == 0 || cmp.Or(cmp.Compare(score(*best), score(row)), cmp.Compare(s.wines.id(row), s.wines.id(*best))) < 0 {
			*best, row = row, *best
		}
		if row != 0 {
			seconds.offer(row, score(row))
		}
	}
	for _, row := range bestOf {
		if row != 0 {
			firsts.offer(row, score(row))
		}
	}
	picks := append(firsts.Sorted(), seconds.Sorted()...)
	return picks[:min(size, len(picks))]
}

func mapped[From, To any](list []From, convert func(From) To) []To {
	converted := make([]To, len(list))
	for i, item := range list {
		converted[i] = convert(item)
	}
	return converted
}
