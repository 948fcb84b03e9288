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
	"github.com/winegraph/winegraph/kg/store"
	"github.com/winegraph/winegraph/loaders"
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
	view := viewOf(ctx)
	if name == nil {
		return pointers(view.PromotedAmong(review.StoredPredictions)), nil
	}
	panel, err := registry.Named(view.Models(), *name)
	if err != nil {
		return nil, err
	}
	if found, complete := panel.Among(review.StoredPredictions); complete {
		return pointers(found), nil
	}
	_, records, err := view.Records(ctx, []kg.ID{review.ID})
	if err != nil || len(records) == 0 {
		return nil, err
	}
	predictions, err := r.predict(ctx, records[0], name)
	for _, prediction := range predictions {
		prediction.ReviewID = review.ID
	}
	return predictions, err
}

func (reviewResolver) PredictedWindow(ctx context.Context, review *kg.Review) (*model.PredictedWindow, error) {
	if review.DrinkingWindow != nil {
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
	record, err := draft.Resolve(ctx, r.Store.Reader)
	if err != nil {
		return nil, err
	}
	return r.predict(ctx, record, name)
}

// predict asks the named model, or else the promoted ones.
func (r *Resolver) predict(ctx context.Context, record kg.Record, name *string) (_ []*kg.Prediction, err error) {
	view := viewOf(ctx)
	var predictions [][]kg.Prediction
	if name == nil {
		predictions, err = r.Registry.PredictPromoted(ctx, view.Epoch, []kg.Record{record})
	} else {
		var panel registry.Assignments
		if panel, err = registry.Named(view.Models(), *name); err != nil {
			return nil, err
		}
		loaders.NoteWait(ctx)
		predictions, err = r.Registry.Ask(ctx, panel, []kg.Record{record})
	}
	if err != nil {
		return nil, err
	}
	for i := range predictions[0] {
		predictions[0][i].Subject = &record
	}
	return pointers(predictions[0]), nil
}

func (r predictionResolver) Drivers(ctx context.Context, prediction *kg.Prediction, first int) ([]*kg.Driver, error) {
	if err := kg.CheckPageSize("first", first); err != nil {
		return nil, err
	}
	by, err := r.Model(ctx, prediction)
	if err != nil {
		return nil, err
	}
	subject := prediction.Subject
	if subject == nil {
		_, records, err := viewOf(ctx).Records(ctx, []kg.ID{prediction.ReviewID})
		if err != nil || len(records) == 0 {
			return nil, err
		}
		subject = &records[0]
	}
	drivers, err := r.Registry.Explain(ctx, by, prediction.Task, *subject, first)
	return pointers(drivers), err
}

func (modelResolver) Card(_ context.Context, trained *kg.Model) (card *model.ModelCard, err error) {
	err = json.Unmarshal([]byte(trained.Card), &card)
	return card, err
}

func (r predictionResolver) Model(ctx context.Context, prediction *kg.Prediction) (*kg.Model, error) {
	if by := viewOf(ctx).Model(string(prediction.ModelID)); by != nil {
		return by, nil
	}
	return store.Get[kg.Model](ctx, r.Store.Reader, kg.KindModel, prediction.ModelID)
}

func (predictionResolver) Review(ctx context.Context, prediction *kg.Prediction) (*kg.Review, error) {
	return viewOf(ctx).Loaders.Reviews.Load(ctx, prediction.ReviewID)
}
