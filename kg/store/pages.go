package store

import (
	"context"
	"time"

	"github.com/winegraph/winegraph/kg"
)

// PageByAge pages through the documents of a kind whose properties have the given values,
// newest first. Where a property or a value is a list, one of its items must match.
func (r Reader) PageByAge(ctx context.Context, kind kg.Kind, where Params, window kg.Window) (kg.Page, error) {
	if where == nil {
		where = Params{}
	}
	ages, err := collect(ctx, r,
		matchAll(kind)+` AND all(name IN keys($where) WHERE any(value IN [] + n[name] WHERE value IN [] + $where[name])) RETURN n.id, n.createdAt`,
		Params{"where": where},
		func(row []any) kg.Age { return kg.Age{ID: firstID(row), CreatedAt: as[time.Time](row[1])} })
	if err != nil {
		return kg.Page{}, err
	}
	return kg.NewestFirst(ages, []any{kind, where}).Page(window)
}
