package index

import "slices"

// shortlist keeps the wines with the highest scores above 0, where a wine's score is discounted
// for the better ones of its winery.
type shortlist struct {
	*Snapshot
	size     int
	discount func(score float64, ahead int) float64
	offered  []Scored
	// floor is the least score that can still get on it.
	floor float64
}

func (l *shortlist) offer(row uint32, score float64) {
	if score <= 0 || score < l.floor || l.size == 0 {
		return
	}
	// A discount only grows as more wines come, so one that is dropped could never return.
	if l.offered = append(l.offered, Scored{Score: score, row: row}); len(l.offered) >= 2*l.size+16 {
		ranked := l.sorted()
		l.floor = max(l.floor, ranked[l.size-1].Score)
		kept := make(map[uint32]bool, l.size)
		for _, hit := range ranked {
			kept[hit.row] = true
		}
		l.offered = slices.DeleteFunc(l.offered, func(hit Scored) bool { return !kept[hit.row] })
	}
}

// sorted has the discounted scores.
func (l *shortlist) sorted() []Scored {
	slices.SortFunc(l.offered, l.compareScored)
	ranked, ahead := slices.Clone(l.offered), make(map[uint32]int, len(l.offered))
	for i, hit := range ranked {
		ranked[i].ID = l.wines.id(hit.row)
		if winery := l.wineryOf(hit.row); winery != 0 {
			ranked[i].Score = l.discount(hit.Score, ahead[winery])
			ahead[winery]++
		}
	}
	slices.SortFunc(ranked, l.compareScored)
	return ranked[:min(l.size, len(ranked))]
}

func (s *Snapshot) wineryOf(wine uint32) uint32 {
	if own := s.list(wineWinery).keys.at(wine); len(own) > 0 {
		return own[0]
	}
	return 0
}
