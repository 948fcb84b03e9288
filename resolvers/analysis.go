package resolvers

import (
	"context"

	"github.com/winegraph/winegraph/graph"
	"github.com/winegraph/winegraph/internal/analysis"
	"github.com/winegraph/winegraph/internal/registry"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/loaders"
)

type analysisResolver struct{ *Resolver }

func (r *Resolver) Analysis() graph.AnalysisResolver { return analysisResolver{r} }

func (r queryResolver) Analyze(ctx context.Context, text string, vintage *int, date *kg.Date) (*analysis.Note, error) {
	return r.services.Analysis.Analyze(ctx, viewOf(ctx), text, vintage, date)
}

func (r analysisResolver) Predictions(ctx context.Context, note *analysis.Note, name *string) ([]*kg.Prediction, error) {
	predictions, err := r.services.Registry.Predict(ctx, viewOf(ctx), note.Record, name)
	return pointers(predictions), err
}

func (r analysisResolver) Attention(ctx context.Context, note *analysis.Note, name *string) ([]*kg.SentenceAttention, error) {
	return r.attention(ctx, note.Record, name)
}

func (r reviewResolver) Attention(ctx context.Context, review *kg.Review, name *string) ([]*kg.SentenceAttention, error) {
	_, records, err := viewOf(ctx).Records(ctx, []kg.ID{review.ID})
	if err != nil || len(records) == 0 {
		return nil, err
	}
	// The offsets must fit the text that this response shows, should the review have just been edited.
	records[0].Text = review.Text
	return r.attention(ctx, records[0], name)
}

func (r *Resolver) attention(ctx context.Context, record kg.Record, name *string) ([]*kg.SentenceAttention, error) {
	by, err := registry.Attentive(viewOf(ctx).Models(), name)
	if err != nil {
		return nil, err
	}
	loaders.NoteWait(ctx)
	sentences, err := r.services.Registry.Attention(ctx, by, record)
	return pointers(sentences), err
}
