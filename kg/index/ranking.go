package index

import (
	"cmp"

	"github.com/winegraph/winegraph/kg"
)

// Scored is a node with its rank's number.
type Scored struct {
	ID    kg.ID
	Score float64
	row   uint32
}

// ranking keeps the wines with the highest scores. Ties go to more points, then to the lesser ID.
type ranking struct {
	top   *kg.Top[Scored]
	wines *wineTable
	floor float64
}

func (s *Snapshot) newRanking(size int) *ranking {
	return &ranking{wines: &s.wines, top: kg.NewTop(size, s.compareScored)}
}

func (s *Snapshot) compareScored(a, b Scored) int {
	if a.Score != b.Score {
		return cmp.Compare(b.Score, a.Score)
	}
	points := s.column(winePoints)
	return cmp.Or(cmp.Compare(points.get(b.row), points.get(a.row)), cmp.Compare(s.wines.id(a.row), s.wines.id(b.row)))
}

func (r *ranking) offer(row uint32, score float64) {
	if score >= r.floor {
		r.consider(row, score)
	}
}

// consider is apart from offer, so that the test which most rows fail is inlined.
func (r *ranking) consider(row uint32, score float64) {
	if r.top.Offer(Scored{Score: score, row: row}) && r.top.Full() {
		r.floor = r.top.Worst().Score
	}
}

// Sorted ends the use of r.
func (r *ranking) Sorted() []Scored {
	ranked := r.top.Sorted()
	for i := range ranked {
		ranked[i].ID = r.wines.id(ranked[i].row)
	}
	return ranked
}
