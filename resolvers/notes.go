package resolvers

import (
	"cmp"
	"context"

	"github.com/winegraph/winegraph/graph/model"
	"github.com/winegraph/winegraph/internal/analysis"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml/nlp/aging"
	"github.com/winegraph/winegraph/ml/nlp/sentiment"
)

func (analysisResolver) Aging(_ context.Context, note *analysis.Note) (*model.Aging, error) {
	return &model.Aging{Life: aging.Measure(note.DrinkingWindow, note.Record.Vintage)}, nil
}

func (r reviewResolver) Aging(ctx context.Context, review *kg.Review) (*model.Aging, error) {
	if review.DrinkingWindow == nil {
		return &model.Aging{}, nil
	}
	wine, err := r.Wine(ctx, review)
	if err != nil {
		return nil, err
	}
	return &model.Aging{Life: aging.Measure(review.DrinkingWindow, cmp.Or(wine, &kg.Wine{}).Vintage)}, nil
}

func (r analysisResolver) Sentences(_ context.Context, note *analysis.Note) ([]*sentiment.Passage, error) {
	return pointers(r.services.Analysis.Sentiment().Sentences(note.Record.Text)), nil
}

func (r reviewResolver) Sentences(_ context.Context, review *kg.Review) ([]*sentiment.Passage, error) {
	return pointers(r.services.Analysis.Sentiment().Sentences(review.Text)), nil
}

func (r analysisResolver) Aspects(_ context.Context, note *analysis.Note) ([]*sentiment.AspectSentiment, error) {
	return pointers(r.services.Analysis.Sentiment().Aspects(note.Record.Text)), nil
}

func (r reviewResolver) Aspects(_ context.Context, review *kg.Review) ([]*sentiment.AspectSentiment, error) {
	return pointers(r.services.Analysis.Sentiment().Aspects(review.Text)), nil
}

func (r analysisResolver) Vader(_ context.Context, note *analysis.Note) (*kg.Sentiment, error) {
	return r.services.Analysis.Vader(note.Record.Text), nil
}

func (r reviewResolver) Vader(_ context.Context, review *kg.Review) (*kg.Sentiment, error) {
	return r.services.Analysis.Vader(review.Text), nil
}
