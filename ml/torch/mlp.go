//go:build torch

package torch

import (
	"github.com/winegraph/winegraph/ml/neural/protocol"
	"github.com/winegraph/winegraph/ml/torch/tensor"
)

// mlp is the network of paper 001: three ReLU layers over a wine's attributes.
type mlp struct {
	// The first layer's weight has a row for each attribute, since a wine has few of them.
	first   linear
	rest    []linear
	dropout float64
}

func (b *builder) mlp() mlp {
	return mlp{
		first: linear{
			weight: b.parameter("layers.0.weight", fanIn(b.Vocabulary), b.Vocabulary, b.Hidden),
			bias:   b.parameter("layers.0.bias", fanIn(b.Vocabulary), b.Hidden),
		},
		rest:    []linear{b.linear("layers.1", b.Hidden, b.Hidden), b.linear("layers.2", b.Hidden, b.Hidden)},
		dropout: b.Architecture.Dropout,
	}
}

func (m mlp) encode(s *tensor.Scope, documents []protocol.Document) encoding {
	attributes, wines := wholeTexts(documents)
	values := make([]float32, 0, len(attributes))
	for _, document := range documents {
		values = append(values, document.Values...)
	}
	sums := s.Pool(tensor.Sum, m.first.weight, s.Indices(attributes), s.Indices(wines.starts), s.Floats(values))
	units := s.Relu(s.Add(sums, m.first.bias))
	for _, layer := range m.rest {
		units = s.Relu(layer.apply(s, s.Dropout(units, m.dropout)))
	}
	return encoding{vectors: units}
}
