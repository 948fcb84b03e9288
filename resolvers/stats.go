package resolvers

import (
	"cmp"
	"context"

	"github.com/winegraph/winegraph/graph"
	"github.com/winegraph/winegraph/graph/model"
	"github.com/winegraph/winegraph/internal/search"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/index"
)

type (
	wineConnectionResolver   struct{ *Resolver }
	reviewConnectionResolver struct{ *Resolver }
	statsResolver            struct{ *Resolver }
	distinctionResolver      struct{ *Resolver }
)

func (r *Resolver) WineConnection() graph.WineConnectionResolver { return wineConnectionResolver{r} }
func (r *Resolver) ReviewConnection() graph.ReviewConnectionResolver {
	return reviewConnectionResolver{r}
}
func (r *Resolver) Stats() graph.StatsResolver             { return statsResolver{r} }
func (r *Resolver) Distinction() graph.DistinctionResolver { return distinctionResolver{r} }

func (queryResolver) ReviewStats(
	ctx context.Context, filter *kg.ReviewFilter, groupBy kg.Dimension, within *string, level *kg.Level, task *kg.Task,
	orderBy *search.StatsOrder, minCount, first int,
) ([]*search.Stats, error) {
	reviews, err := viewOf(ctx).Reviews(filter)
	if err != nil {
		return nil, err
	}
	return search.GroupStats(reviews, kg.Grouping{By: groupBy, Within: within, Level: level, Task: task}, orderBy, first, minCount)
}

func (statsResolver) Groups(
	_ context.Context, stats *search.Stats, groupBy kg.Dimension, within *string, level *kg.Level, task *kg.Task,
	orderBy *search.StatsOrder, minCount, first int,
) ([]*search.Stats, error) {
	return search.GroupStats(stats.Reviews, kg.Grouping{By: groupBy, Within: within, Level: level, Task: task}, orderBy, first, minCount)
}

func (wineResolver) Consensus(ctx context.Context, wine *kg.Wine) (*index.Consensus, error) {
	return viewOf(ctx).Consensus(wine.ID), nil
}

func (wineConnectionResolver) Stats(_ context.Context, wines *model.WineConnection) (*search.Stats, error) {
	return search.StatsOfWines(wines.Facets.Selection), nil
}

func (reviewConnectionResolver) Stats(_ context.Context, reviews *model.ReviewConnection) (*search.Stats, error) {
	return &search.Stats{Reviews: reviews.Selection}, nil
}

func (statsResolver) Node(_ context.Context, stats *search.Stats) (kg.AnyTerm, error) {
	return stats.Term.Typed(), nil
}

func (wineConnectionResolver) Distinctive(
	ctx context.Context, wines *model.WineConnection, first int, minSupport *int, baseline *kg.WineFilter, adjusted bool,
) ([]*index.Distinction, error) {
	return distinctive(wines.Facets.Selection, viewOf(ctx).Wines, baseline, first, minSupport, adjusted)
}

func (reviewConnectionResolver) Distinctive(
	ctx context.Context, reviews *model.ReviewConnection, first int, minSupport *int, baseline *kg.ReviewFilter, adjusted bool,
) ([]*index.Distinction, error) {
	return distinctive(reviews.Selection, viewOf(ctx).Reviews, baseline, first, minSupport, adjusted)
}

func (statsResolver) Distinctive(
	ctx context.Context, stats *search.Stats, first int, minSupport *int, baseline *kg.ReviewFilter, adjusted bool,
) ([]*index.Distinction, error) {
	return distinctive(stats.Reviews, viewOf(ctx).Reviews, baseline, first, minSupport, adjusted)
}

func distinctive[F any](
	sel *index.Selection, selectBy func(*F) (*index.Selection, error), baseline *F, first int, minSupport *int, adjusted bool,
) ([]*index.Distinction, error) {
	around, err := selectBy(baseline)
	if err := cmp.Or(err, kg.CheckPageSize("first", first)); err != nil {
		return nil, err
	}
	return pointers(sel.Distinctive(around, first, minSupport, adjusted)), nil
}

func (distinctionResolver) Descriptor(_ context.Context, distinction *index.Distinction) (*kg.Descriptor, error) {
	return (*kg.Descriptor)(distinction.Descriptor), nil
}
