package resolvers

import (
	"cmp"
	"context"

	"github.com/winegraph/winegraph/graph/model"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml/nlp/aging"
	"github.com/winegraph/winegraph/ml/nlp/sentiment"
)

func (analysisResolver) Aging(_ context.Context, analysis *model.Analysis) (*model.Aging, error) {
	return &model.Aging{Life: aging.Measure(analysis.DrinkingWindow, analysis.Record.Vintage)}, nil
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

func (r analysisResolver) Sentences(_ context.Context, analysis *model.Analysis) ([]*sentiment.Passage, error) {
	return pointers(r.Opinions.Sentences(analysis.Record.Text)), nil
}

func (r reviewResolver) Sentences(_ context.Context, review *kg.Review) ([]*sentiment.Passage, error) {
	return pointers(r.Opinions.Sentences(review.Text)), nil
}

func (r analysisResolver) Aspects(_ context.Context, analysis *model.Analysis) ([]*sentiment.AspectSentiment, error) {
	return pointers(r.Opinions.Aspects(analysis.Record.Text)), nil
}

func (r reviewResolver) Aspects(_ context.Context, review *kg.Review) ([]*sentiment.AspectSentiment, error) {
	return pointers(r.Opinions.Aspects(review.Text)), nil
}

func (r analysisResolver) Vader(_ context.Context, analysis *model.Analysis) (*kg.Sentiment, error) {
	return r.vaderOf(analysis.Record.Text), nil
}

func (r reviewResolver) Vader(_ context.Context, review *kg.Review) (*kg.Sentiment, error) {
	return r.vaderOf(review.Text), nil
}

func (r *Resolver) vaderOf(note string) *kg.Sentiment {
	if note == "" {
		return nil
	}
	return new(r.LoadVader().Review(note))
}
