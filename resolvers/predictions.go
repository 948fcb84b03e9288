package resolvers

import (
	"cmp"
	"context"
	"encoding/json"
	"math"
	"slices"

	"github.com/winegraph/winegraph/graph"
	"github.com/winegraph/winegraph/graph/model"
	"github.com/winegraph/winegraph/internal/catalog"
	"github.com/winegraph/winegraph/internal/registry"
	"github.com/winegraph/winegraph/kg"
)

type (
	predictionResolver struct{ *Resolver }
	modelResolver      struct{ *Resolver }
)

func (r *Resolver) Prediction() graph.PredictionResolver { return predictionResolver{r} }
func (r *Resolver) Model() graph.ModelResolver           { return modelResolver{r} }

func (queryResolver) Models(ctx context.Context, first *int, after *string, last *int, before *string) (*model.ModelConnection, error) {
	view := viewOf(ctx)
	var ages []kg.Age
	for _, trained := range view.Models() {
		ages = append(ages, kg.Age{ID: trained.ID, CreatedAt: trained.CreatedAt})
	}
	page, err := kg.NewestFirst(ages, kg.KindModel).Page(window(first, after, last, before))
	return model.NewConnection(page, func(_ context.Context, ids []kg.ID) (models []*kg.Model, _ error) {
		for _, id := range ids {
			models = append(models, view.Model(string(id)))
		}
		return models, nil
	}), err
}

func (queryResolver) Predictions(
	ctx context.Context, filter kg.PredictionFilter, orderBy *kg.Order, first *int, after *string, last *int, before *string,
) (*model.PredictionConnection, error) {
	return predictionConnection(ctx, filter, orderBy, window(first, after, last, before))
}

func (modelResolver) Predictions(
	ctx context.Context, trained *kg.Model, task *kg.Task, orderBy *kg.Order, first *int, after *string, last *int, before *string,
) (*model.PredictionConnection, error) {
	filter := kg.PredictionFilter{Task: *cmp.Or(task, &trained.Tasks[0]), Model: new(string(trained.ID))}
	return predictionConnection(ctx, filter, orderBy, window(first, after, last, before))
}

// predictionConnection pages through reviews, each of which has one such prediction.
func predictionConnection(ctx context.Context, filter kg.PredictionFilter, order *kg.Order, w kg.Window) (*model.PredictionConnection, error) {
	view := viewOf(ctx)
	sel, err := view.Reviews(&kg.ReviewFilter{Prediction: &filter})
	if err != nil {
		return nil, err
	}
	by, _ := view.ModelFor(filter.Task, filter.Model) // the filter has checked the name
	connection, err := model.Select(sel, order, w, func(ctx context.Context, ids []kg.ID) (found []*kg.Prediction, err error) {
		reviews, err := view.Loaders.Reviews.LoadAll(ctx, ids)
		for _, review := range reviews {
			found = append(found, stored(review, func(p *kg.Prediction) bool { return p.ModelID == by.ID && p.Task == filter.Task })...)
		}
		return found, err
	})
	if err == nil {
		connection.ListedUnder(func(p *kg.Prediction) kg.ID { return p.ReviewID })
	}
	return connection, err
}

func stored(review *kg.Review, keep func(*kg.Prediction) bool) []*kg.Prediction {
	return slices.DeleteFunc(pointers(review.StoredPredictions), func(p *kg.Prediction) bool { return !keep(p) })
}

func (r reviewResolver) Predictions(ctx context.Context, review *kg.Review, name *string) ([]*kg.Prediction, error) {
	predictions, err := r.services.Registry.PredictionsOf(ctx, viewOf(ctx), review, name)
	return pointers(predictions), err
}

func (reviewResolver) PredictedWindow(ctx context.Context, review *kg.Review) (*model.PredictedWindow, error) {
	if stated := review.DrinkingWindow; stated != nil && (stated.From != nil || stated.Until != nil || stated.FromNow) {
		return nil, nil
	}
	view := viewOf(ctx)
	var years model.PredictedWindow
	for _, prediction := range view.PromotedAmong(review.StoredPredictions) {
		switch prediction.Task {
		case kg.TaskDrinkFrom:
			years.From = prediction.Value
		case kg.TaskDrinkUntil:
			years.Until = prediction.Value
		}
	}
	if years.From == nil && years.Until == nil {
		return nil, nil
	}
	wine, err := view.Loaders.Wines.Load(ctx, review.WineID)
	if wine != nil {
		years.FromYear, years.UntilYear = yearAfter(wine.Vintage, years.From), yearAfter(wine.Vintage, years.Until)
	}
	return &years, err
}

func yearAfter(vintage *int, years *float64) *int {
	if vintage == nil || years == nil {
		return nil
	}
	return new(*vintage + int(math.Round(*years)))
}

func (r queryResolver) Predict(ctx context.Context, input model.AddReviewInput, name *string) ([]*kg.Prediction, error) {
	if err := input.Check(); err != nil {
		return nil, err
	}
	var draft catalog.Draft
	input.ApplyTo(&draft)
	record, err := r.services.Catalog.Resolve(ctx, draft)
	if err != nil {
		return nil, err
	}
	predictions, err := r.services.Registry.Predict(ctx, viewOf(ctx), record, name)
	return pointers(predictions), err
}

func (r predictionResolver) Drivers(ctx context.Context, prediction *kg.Prediction, first int) ([]*kg.Driver, error) {
	drivers, err := r.services.Registry.Drivers(ctx, viewOf(ctx), prediction, first)
	return pointers(drivers), err
}

func (modelResolver) Card(_ context.Context, trained *kg.Model) (card *model.ModelCard, err error) {
	err = json.Unmarshal([]byte(trained.Card), &card)
	return card, err
}

func (modelResolver) CurveSVG(_ context.Context, trained *kg.Model) (*string, error) {
	svg, err := registry.CurvesSVG(trained)
	if kg.CodeOf(err) == kg.Invalid {
		return nil, nil
	}
	return &svg, err
}

func (r predictionResolver) Model(ctx context.Context, prediction *kg.Prediction) (*kg.Model, error) {
	return r.services.Registry.ModelBehind(ctx, viewOf(ctx), prediction)
}

func (predictionResolver) Review(ctx context.Context, prediction *kg.Prediction) (*kg.Review, error) {
	return viewOf(ctx).Loaders.Reviews.Load(ctx, prediction.ReviewID)
}
