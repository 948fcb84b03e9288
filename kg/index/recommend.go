package index

import (
	"cmp"
	"slices"

	"github.com/winegraph/winegraph/kg"
)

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
		winery := s.list(wineWinery).keys.at(row)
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
