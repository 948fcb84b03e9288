package registry

import (
	"context"

	"github.com/winegraph/winegraph/internal/mirror"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/store"
	"github.com/winegraph/winegraph/loaders"
)

// Predict asks the named model about one record, or else the promoted ones.
func (s *Service) Predict(ctx context.Context, view *mirror.View, record kg.Record, name *string) (_ []kg.Prediction, err error) {
	var predictions [][]kg.Prediction
	if name == nil {
		predictions, err = s.PredictPromoted(ctx, view.Epoch, []kg.Record{record})
	} else {
		var assignments Assignments
		if assignments, err = Named(view.Models(), *name); err != nil {
			return nil, err
		}
		loaders.NoteWait(ctx)
		predictions, err = s.Ask(ctx, assignments, []kg.Record{record})
	}
	if err != nil {
		return nil, err
	}
	for i := range predictions[0] {
		predictions[0][i].Subject = &record
	}
	return predictions[0], nil
}

// PredictionsOf is Predict for a review of the graph, whose stored predictions spare the work.
func (s *Service) PredictionsOf(ctx context.Context, view *mirror.View, review *kg.Review, name *string) ([]kg.Prediction, error) {
	if name == nil {
		return view.PromotedAmong(review.StoredPredictions), nil
	}
	assignments, err := Named(view.Models(), *name)
	if err != nil {
		return nil, err
	}
	if found, complete := assignments.Among(review.StoredPredictions); complete {
		return found, nil
	}
	_, records, err := view.Records(ctx, []kg.ID{review.ID})
	if err != nil || len(records) == 0 {
		return nil, err
	}
	predictions, err := s.Predict(ctx, view, records[0], name)
	for i := range predictions {
		predictions[i].ReviewID = review.ID
	}
	return predictions, err
}

// ModelBehind is the model that made a prediction, which may be newer than the view.
func (s *Service) ModelBehind(ctx context.Context, view *mirror.View, prediction *kg.Prediction) (*kg.Model, error) {
	if model := view.Model(string(prediction.ModelID)); model != nil {
		return model, nil
	}
	return store.Get[kg.Model](ctx, s.parts.Store.Reader, kg.KindModel, prediction.ModelID)
}

// Drivers are the features that moved a prediction most.
func (s *Service) Drivers(ctx context.Context, view *mirror.View, prediction *kg.Prediction, first int) ([]kg.Driver, error) {
	if err := kg.CheckPageSize("first", first); err != nil {
		return nil, err
	}
	model, err := s.ModelBehind(ctx, view, prediction)
	if err != nil {
		return nil, err
	}
	subject := prediction.Subject
	if subject == nil {
		_, records, err := view.Records(ctx, []kg.ID{prediction.ReviewID})
		if err != nil || len(records) == 0 {
			return nil, err
		}
		subject = &records[0]
	}
	return s.Explain(ctx, model, prediction.Task, *subject, first)
}
