package index

import (
	"cmp"

	"github.com/winegraph/winegraph/kg"
)

// Scored is a node with its rank's figure.
type Scored struct {
	ID    kg.ID
	Score float64
	row   uint32
}

// ranking keeps the wines with the highest scores. Ties go to more points, then to the lesser ID.
type ranking struct {
	*kg.Top[Scored]
	wines *wineTable
	floor float64
}

func (s *Snapshot) newRanking(size int) *ranking {
	points := &s.wines.points
	return &ranking{wines: &s.wines, Top: kg.NewTop(size, func(a, b Scored) int {
		if a.Score != b.Score {
			return cmp.Compare(b.Score, a.Score)
		}
		return cmp.Or(cmp.Compare(points.get(b.row), points.get(a.row)), cmp.Compare(a.ID, b.ID))
	})}
}

func (r *ranking) offer(row uint32, score float64) {
	if score >= r.floor {
		r.consider(row, score)
	}
}

// consider is apart from offer, so that the test which most rows fail is inlined.
func (r *ranking) consider(row uint32, score float64) {
	if r.Offer(Scored{r.wines.id(row), score, row}) && r.Full() {
		r.floor = r.Worst().Score
	}
}
