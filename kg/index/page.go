package index

import (
	"cmp"

	"github.com/winegraph/winegraph/kg"
)

// Page sorts the selection and returns a window of it. With no order, wines come by points,
// reviews by date, both descending, and terms by name.
func (sel *Selection) Page(order *kg.Order, window kg.Window) (kg.Page, error) {
	if order == nil {
		order = sel.defaultOrder()
	}
	s, t, rows := sel.snapshot, sel.table(), sel.rows()
	list := kg.Keyset{
		Size: len(rows), Descending: order.Direction == kg.Descending, Query: []any{sel.query, order},
		Rest: func(i int) (string, kg.ID) { return "", t.id(rows[i]) },
	}
	byText := func(text func(row uint32) string) {
		list.Rest = func(i int) (string, kg.ID) { return text(rows[i]), t.id(rows[i]) }
	}
	switch isTerm := t == &s.terms.table; {
	case order.Field == kg.ByID:
		byText(func(row uint32) string { return string(t.id(row)) })
	case isTerm && order.Field == kg.ByWineCount:
		list.Number = func(i int) float64 { return float64(s.wineCount(rows[i])) }
	case isTerm:
		byText(s.terms.names.at)
	case order.Field == kg.ByTitle && sel.kind == kg.KindWine:
		byText(s.wines.titles.at)
	case order.Field == kg.ByTitle:
		byText(func(row uint32) string { return s.wines.titles.at(s.reviews.wineOf.at(row)) })
	default:
		of, err := sel.measureOf(order.Field, order.Task)
		if err != nil {
			return kg.Page{}, err
		}
		list.Number = func(i int) float64 { return of(rows[i]) }
	}
	return list.Page(window)
}

func (sel *Selection) defaultOrder() *kg.Order {
	switch sel.kind {
	case kg.KindWine:
		return &kg.Order{Field: kg.ByPoints, Direction: kg.Descending}
	case kg.KindReview:
		return &kg.Order{Field: kg.ByDate, Direction: kg.Descending}
	default:
		return &kg.Order{Field: kg.ByName, Direction: kg.Ascending}
	}
}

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
