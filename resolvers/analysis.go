package resolvers

import (
	"context"

	"github.com/winegraph/winegraph/graph"
	"github.com/winegraph/winegraph/graph/model"
	"github.com/winegraph/winegraph/kg"
)

type analysisResolver struct{ *Resolver }

func (r *Resolver) Analysis() graph.AnalysisResolver { return analysisResolver{r} }

func (r queryResolver) Analyze(ctx context.Context, text string, vintage *int, date *kg.Date) (*model.Analysis, error) {
	if len(text) > kg.MaxTextBytes {
		return nil, kg.Errorf(kg.LimitExceeded, "the text has %d bytes, and the limit is %d", len(text), kg.MaxTextBytes)
	}
	tagger, err := r.Tagging.At(ctx, viewOf(ctx).Epoch)
	if err != nil {
		return nil, err
	}
	record := kg.Record{WineFacts: kg.WineFacts{Vintage: vintage}, ReviewFacts: kg.ReviewFacts{Text: text, Date: date}}
	return &model.Analysis{Record: record, Reading: tagger.Analysers.Read(&record)}, nil
}

func (r analysisResolver) Mentions(ctx context.Context, analysis *model.Analysis) ([]*model.Mention, error) {
	return r.mentionsIn(ctx, analysis.Record.Text)
}

func (r *Resolver) mentionsIn(ctx context.Context, text string) ([]*model.Mention, error) {
	tagger, err := r.Tagging.At(ctx, viewOf(ctx).Epoch)
	if err != nil {
		return nil, err
	}
	var mentions []*model.Mention
	for _, m := range tagger.Wheel.Match(text) {
		descriptor := (*kg.Descriptor)(tagger.Descriptor(m.Descriptor))
		mentions = append(mentions, &model.Mention{Start: m.Start, End: m.End, Negated: m.Negated, Descriptor: descriptor})
	}
	return mentions, nil
}

func (r analysisResolver) Foods(ctx context.Context, analysis *model.Analysis) ([]string, error) {
	tagger, err := r.Tagging.At(ctx, viewOf(ctx).Epoch)
	if err != nil {
		return nil, err
	}
	return tagger.Wheel.Foods(analysis.Record.Text), nil
}

func (r analysisResolver) Predictions(ctx context.Context, analysis *model.Analysis, name *string) ([]*kg.Prediction, error) {
	return r.predict(ctx, analysis.Record, name)
}
