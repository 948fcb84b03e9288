package index

import (
	"slices"

	"github.com/winegraph/winegraph/kg"
)

// MaxTastes is how many liked and disliked wines a recommendation takes.
const MaxTastes = 100

// Recommend is the Best of the selected wines for someone who likes some wines and dislikes others.
func (sel *Selection) Recommend(liked, disliked []kg.ID, size int, o Options) ([]Likeness, error) {
	if len(liked) == 0 {
		return nil, kg.InvalidField("liked", "name at least one wine that you like")
	}
	if len(liked)+len(disliked) > MaxTastes {
		return nil, kg.Errorf(kg.LimitExceeded, "a recommendation takes up to %d liked and disliked wines", MaxTastes)
	}
	var opinions []Opinion
	for i, id := range slices.Concat(liked, disliked) {
		if sel.snapshot.wines.row(id) == 0 {
			return nil, kg.Errorf(kg.NotFound, "there is no wine with the ID %.80q", id)
		}
		if opinions = append(opinions, Opinion{id, 1}); i >= len(liked) {
			opinions[i].Weight = -1
		}
	}
	a := sel.Affinity(opinions, o)
	defer a.Close()
	return a.Explain(a.Best(size)), nil
}

// Best ranks up to size wines, one to a winery while there are enough wineries. The liked styles share
// the places by the D'Hondt method, so someone who likes three reds and a white is offered both.
func (a *Affinity) Best(size int) []Scored {
	s, byStyle := a.sel.snapshot, make([][]Scored, len(a.targets))
	for style, t := range a.targets {
		if t == nil {
			continue
		}
		list := &shortlist{Snapshot: s, size: size, discount: func(score float64, ahead int) float64 {
			if ahead == 0 || a.options.RepeatWineries {
				return score
			}
			return score - 1
		}}
		a.search(list, func(other uint32) bool { return other == uint32(style) })
		byStyle[style] = mapped(list.sorted(), func(hit Scored) Scored { return Scored{hit.ID, t.score(hit.row), hit.row} })
	}
	// A style that nobody asked for by liking it has no claim to places.
	isShared := !a.options.AnyStyle && !slices.ContainsFunc(a.opinions, func(o Scored) bool { return s.styleOf(o.row) == 0 })
	var quotients []Scored
	for _, ranked := range byStyle {
		for places, hit := range ranked {
			if isShared {
				hit.Score /= float64(places + 1)
			}
			quotients = append(quotients, hit)
		}
	}
	slices.SortFunc(quotients, s.compareScored)
	var firsts, seconds []Scored
	taken := map[uint32]bool{}
	for _, hit := range quotients {
		hit.Score = a.score(hit.row)
		if winery := s.wineryOf(hit.row); taken[winery] {
			seconds = append(seconds, hit)
		} else {
			firsts, taken[winery] = append(firsts, hit), winery != 0 && !a.options.RepeatWineries
		}
	}
	firsts = firsts[:min(size, len(firsts))]
	seconds = seconds[:min(size-len(firsts), len(seconds))]
	slices.SortFunc(firsts, s.compareScored)
	slices.SortFunc(seconds, s.compareScored)
	return append(firsts, seconds...)
}
