package resolvers

import (
	"context"

	"github.com/winegraph/winegraph/graph/model"
	"github.com/winegraph/winegraph/internal/access"
	"github.com/winegraph/winegraph/internal/registry"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/loaders"
)

func (r mutationResolver) EmbedReviews(ctx context.Context) (*kg.Job, error) {
	if err := access.Require(ctx, access.Train); err != nil {
		return nil, err
	}
	return r.Meaning.Submit(ctx)
}

func (r analysisResolver) Attention(ctx context.Context, analysis *model.Analysis, name *string) ([]*kg.SentenceAttention, error) {
	return r.attention(ctx, analysis.Record, name)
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
	sentences, err := r.Registry.Attention(ctx, by, record)
	return pointers(sentences), err
}

func (modelResolver) CurveSVG(_ context.Context, trained *kg.Model) (*string, error) {
	svg, err := registry.CurvesSVG(trained)
	if kg.CodeOf(err) == kg.Invalid {
		return nil, nil
	}
	return &svg, err
}
