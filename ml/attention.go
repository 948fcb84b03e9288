package ml

import (
	"context"

	"github.com/winegraph/winegraph/kg"
)

// Attentive is a Model that may say where in a note it looked.
type Attentive interface {
	Model
	HasAttention() bool
	Attention(ctx context.Context, records []kg.Record) ([][]kg.SentenceAttention, error)
}

// HasAttention reports whether Attention can answer.
func (t *Trained) HasAttention() bool {
	attentive, ok := t.model.(Attentive)
	return ok && attentive.HasAttention()
}

// Attention lists, for each record, the sentences that the model read.
func (t *Trained) Attention(ctx context.Context, records []kg.Record) ([][]kg.SentenceAttention, error) {
	if !t.HasAttention() {
		return nil, kg.InvalidField("model", "this %s model has no attention; han, spectral-han and han-glove have", t.Card.Spec.Family)
	}
	return t.model.(Attentive).Attention(ctx, records)
}
