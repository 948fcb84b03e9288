package store

import (
	"context"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/facts"
	"github.com/winegraph/winegraph/kg/identity"
)

// Wines reads those of the wines that exist, in any order.
func (r Reader) Wines(ctx context.Context, ids []kg.ID) ([]*kg.Wine, error) {
	return byID[*kg.Wine](ctx, r, kg.KindWine, ids)
}

// WinesByKey reads the wines that have one of the keys.
func (r Reader) WinesByKey(ctx context.Context, keys []string) ([]*kg.Wine, error) {
	if len(keys) == 0 {
		return nil, nil
	}
	return read[*kg.Wine](ctx, r, shapes[kg.KindWine], "UNWIND $keys AS key "+seek(kg.KindWine, "key", "key"), Params{"keys": keys})
}

// Reviewed reads those of the wines that exist, each with what its reviews say of it. Rounding keeps
// a mean of exactly 90 from coming out a hair below.
func (r Reader) Reviewed(ctx context.Context, ids []kg.ID) ([]identity.Reviewed, error) {
	wines := shapes[kg.KindWine]
	return collect(ctx, r, matchIDs(kg.KindWine)+`
		CALL (n) {
			MATCH (n)<-[:REVIEWS]-(r)
			RETURN round(avg(toFloatOrNull(r.points)), 9) AS points, round(avg(toFloatOrNull(r.price)), 9) AS price, collect(r.stated) AS stated
		}
		RETURN points, price, stated, [(n)<-[:REVIEWS]-()<-[:ABOUT]-(p)-[:BY_MODEL]->(m)
			WHERE p.task IN $tasks AND p.probability >= $sure AND p.task IN m.promotedFor | [p.task, p.label]], `+wines.projection,
		Params{"ids": plain(distinct(ids)), "tasks": plain(facts.PredictedTasks()), "sure": facts.Sure},
		func(row []any) identity.Reviewed {
			reviewed := identity.Reviewed{Wine: wines.decode(row[4:]).(*kg.Wine), Points: number(row[0]), Price: number(row[1])}
			for _, encoded := range texts[string](row[2]) {
				if statement, ok := kg.DecodeStatement(encoded); ok {
					reviewed.Statements = append(reviewed.Statements, statement)
				}
			}
			for _, item := range as[[]any](row[3]) {
				pair := as[[]any](item)
				reviewed.Predicted = append(reviewed.Predicted, kg.Estimate{Task: kg.Task(as[string](pair[0])), Label: as[string](pair[1])})
			}
			return reviewed
		})
}
