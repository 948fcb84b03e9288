package index

import "github.com/winegraph/winegraph/kg"

// Page sorts the selection and returns a window of it. With no order, wines come by points,
// reviews by date, both descending, offers by price and terms by name.
func (sel *Selection) Page(order *kg.Order, window kg.Window) (kg.Page, error) {
	if order == nil {
		order = sel.defaultOrder()
	}
	size, _, err := window.Size()
	if err != nil {
		return kg.Page{}, err
	}
	sorted := sel.presorted(order, size)
	if sorted == nil {
		list, err := sel.keyset(order, sel.rows())
		if err != nil {
			return kg.Page{}, err
		}
		return list.Page(window)
	}
	list, err := sel.keyset(order, sorted)
	if err != nil {
		return kg.Page{}, err
	}
	var lent sets
	defer lent.release(0)
	selected := lent.of(sel)
	return list.PageAmong(window, sel.Count(), func(i int) bool { return selected.Test(uint(sorted[i])) })
}

func (sel *Selection) keyset(order *kg.Order, rows []uint32) (kg.Keyset, error) {
	s, t := sel.snapshot, sel.table()
	list := kg.Keyset{
		Size: len(rows), Descending: order.Direction == kg.Descending, Query: []any{sel.query, order},
		Rest: func(i int) (string, kg.ID) { return "", t.id(rows[i]) },
	}
	byText := func(text func(row uint32) string) {
		list.Rest = func(i int) (string, kg.ID) { return text(rows[i]), t.id(rows[i]) }
	}
	switch isTerm := t == s.terms.table; {
	case order.Field == kg.ByID:
		byText(func(row uint32) string { return string(t.id(row)) })
	case isTerm && order.Field == kg.ByWineCount:
		list.Number = func(i int) float64 { return float64(s.wineCount(rows[i])) }
	case isTerm:
		byText(s.terms.names.at)
	case order.Field == kg.ByTitle && sel.kind == kg.KindWine:
		byText(s.wines.titles.at)
	case order.Field == kg.ByTitle && sel.kind == kg.KindOffer:
		byText(func(row uint32) string { return s.wines.titles.at(s.offers.wineOf.at(row)) })
	case order.Field == kg.ByTitle:
		byText(func(row uint32) string { return s.wines.titles.at(s.reviews.wineOf.at(row)) })
	default:
		of, err := sel.measureOf(order.Field, order.Task)
		if err != nil {
			return list, err
		}
		list.Number = func(i int) float64 { return of(rows[i]) }
	}
	return list, nil
}

func (sel *Selection) defaultOrder() *kg.Order {
	switch {
	case sel.kind == kg.KindWine:
		return &kg.Order{Field: kg.ByPoints, Direction: kg.Descending}
	case sel.kind == kg.KindReview:
		return &kg.Order{Field: kg.ByDate, Direction: kg.Descending}
	case sel.kind == kg.KindOffer:
		return &kg.Order{Field: kg.ByPrice, Direction: kg.Ascending}
	case sel.table() == sel.snapshot.terms.table:
		return &kg.Order{Field: kg.ByName, Direction: kg.Ascending}
	}
	return &kg.Order{Field: kg.ByID, Direction: kg.Ascending}
}
