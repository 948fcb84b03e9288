package registry

import (
	"context"
	"slices"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml"
	"github.com/winegraph/winegraph/ml/neural"
)

// CurvesSVG charts how the models learnt. One that does not learn in epochs is a kg.Invalid error.
func CurvesSVG(models ...*kg.Model) (string, error) {
	curves := make([]neural.Curve, len(models))
	for i, model := range models {
		card, err := CardOf(model)
		if err != nil {
			return "", err
		}
		if len(card.Curve) == 0 {
			return "", kg.Errorf(kg.Invalid, "model %s does not learn in epochs, so it has no learning curve", model.Name)
		}
		curves[i] = neural.Curve{Name: model.Label(), Epochs: card.Curve}
	}
	return neural.CurvesSVG(curves...), nil
}

// Attentive is the named model. With no name it is a promoted attention network, or else the newest.
func Attentive(registry []*kg.Model, name *string) (chosen *kg.Model, err error) {
	if name != nil {
		assignments, err := Named(registry, *name)
		if err != nil {
			return nil, err
		}
		return assignments[0].Model, nil
	}
	for _, model := range registry {
		attends := slices.Contains(neural.AttentionFamilies(), model.Name) && !slices.ContainsFunc(model.Tasks, ml.IsAging)
		if attends && (chosen == nil || len(chosen.PromotedFor) == 0 || len(model.PromotedFor) > 0) {
			chosen = model
		}
	}
	if chosen == nil {
		return nil, kg.Errorf(kg.NotFound, "no attention network has been trained; run `winegraph train --model han`")
	}
	return chosen, nil
}

// Attention says where a model looks in a record's note.
func (s *Service) Attention(ctx context.Context, model *kg.Model, record kg.Record) ([]kg.SentenceAttention, error) {
	trained, err := s.Load(ctx, model)
	if err != nil {
		return nil, err
	}
	sentences, err := trained.Attention(ctx, []kg.Record{record})
	if err != nil {
		return nil, err
	}
	return sentences[0], nil
}
