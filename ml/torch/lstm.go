//go:build torch

package torch

import (
	"github.com/winegraph/winegraph/ml/neural/protocol"
	"github.com/winegraph/winegraph/ml/torch/tensor"
)

// lstm is algorithm 2 of paper 000, in both directions: the mean of an LSTM's states over the review.
type lstm struct {
	tables        wordTables
	weight, cell0 tensor.Tensor
	tanh          tanh
	hidden        int
	learning      bool
}

func (b *builder) lstm() lstm {
	weights := b.recurrentWeights("words", 4, b.Embedding)
	input := b.inputLayer(weights.input, b.Add(weights.inputBias, weights.hiddenBias), b.Embedding)
	return lstm{
		tables:   b.wordTables(projection{input}),
		weight:   b.stateWeight(weights.hidden),
		cell0:    b.Constant(0),
		tanh:     b.tanh(),
		hidden:   b.Hidden,
		learning: b.learning,
	}
}

func (l lstm) encode(s *tensor.Scope, documents []protocol.Document) encoding {
	tokens, texts := wholeTexts(documents)
	tables, numbers := l.tables.lookUp(s, tokens)
	plan := newSchedule(s, texts, numbers)
	input := plan.feed(s, tables[0], l.learning)
	states, cell := make([]tensor.Tensor, len(plan.slots)), l.cell0
	for step := range states {
		mark := s.Mark()
		sums := input(step)
		if step > 0 {
			sums = s.AddBatchMatMul(sums, plan.running(s, states[step-1], step), l.weight)
			cell = plan.running(s, cell, step)
		}
		gates := s.Split(sums, 2, l.hidden, l.hidden, l.hidden, l.hidden)
		admit, retain, emit := s.Sigmoid(gates[0]), s.Sigmoid(gates[1]), s.Sigmoid(gates[3])
		cell = s.AddMul(s.Mul(retain, cell), admit, l.tanh.ofHalf(s, s.Scale(gates[2], 2)))
		states[step] = s.Mul(emit, l.tanh.ofHalf(s, s.Scale(cell, 2)))
		s.Release(mark, states[step], cell)
	}
	return encoding{vectors: texts.pool(s, tensor.Mean, plan.collect(s, states, l.hidden), nil)}
}
