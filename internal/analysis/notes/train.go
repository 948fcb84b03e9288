package notes

import (
	"context"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml/nlp/senses"
)

// Training is a sense model trained on a user's sentences, beside the built-in one.
type Training struct {
	F1        kg.Senses `json:"f1"`
	BuiltInF1 kg.Senses `json:"builtInF1"`
	// Job reads the graph's notes with the new model, once that is installed.
	Job   *kg.Job       `json:"-"`
	Model *senses.Model `json:"-"`
}

// Train fits and cross-validates a sense model. With a topN of 0, cross-validation chooses it.
func Train(ctx context.Context, sentences []senses.Sentence, topN int) (*Training, error) {
	options := senses.Options{TopN: topN}
	model, err := senses.Train(ctx, sentences, options)
	if err != nil {
		return nil, err
	}
	results, err := senses.CrossValidate(ctx, sentences, options)
	if err != nil {
		return nil, err
	}
	return &Training{F1: senses.F1(results), BuiltInF1: senses.F1(senses.Default().Test(sentences)), Model: model}, nil
}
