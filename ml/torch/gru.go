//go:build torch

package torch

import "github.com/winegraph/winegraph/ml/torch/tensor"

// gru is a bidirectional GRU with PyTorch's equations. The reset and update gates are computed
// together; the candidate's weights are doubled for tanh.ofHalf.
type gru struct {
	input                               projection
	gates, candidate, candidateBias, h0 tensor.Tensor
	tanh                                tanh
	hidden                              int
	learning                            bool
}

func (b *builder) gru(name string, inputs int) gru {
	cut := func(weight tensor.Tensor) (gates, candidate tensor.Tensor) {
		parts := b.Split(weight, 1, 2*b.Hidden, b.Hidden)
		return parts[0], b.Scale(parts[1], 2)
	}
	weights := b.recurrentWeights(name, 3, inputs)
	inputGates, inputCandidate := cut(weights.input)
	inputGatesBias, inputCandidateBias := cut(weights.inputBias)
	gates, candidate := cut(weights.hidden)
	gatesBias, candidateBias := cut(weights.hiddenBias)
	return gru{
		input: projection{
			b.inputLayer(inputGates, b.Add(inputGatesBias, gatesBias), inputs),
			b.inputLayer(inputCandidate, inputCandidateBias, inputs),
		},
		gates:         b.stateWeight(gates),
		candidate:     b.stateWeight(candidate),
		candidateBias: b.Reshape(candidateBias, directions, 1, b.Hidden),
		h0:            b.Constant(0),
		tanh:          b.tanh(),
		hidden:        b.Hidden,
		learning:      b.learning,
	}
}

// run returns a state for each item. The tables come from g.input, and numbers point into them.
func (g gru) run(s *tensor.Scope, q sequences, tables []tensor.Tensor, numbers []int32) tensor.Tensor {
	plan := newSchedule(s, q, numbers)
	inputGates, inputCandidate := plan.feed(s, tables[0], g.learning), plan.feed(s, tables[1], g.learning)
	states := make([]tensor.Tensor, len(plan.slots))
	for step := range states {
		mark := s.Mark()
		state, gates, recalled := g.h0, inputGates(step), g.candidateBias
		if step == 0 {
			gates = s.Sigmoid(gates)
		} else {
			state = plan.running(s, states[step-1], step)
			gates = s.SigmoidInPlace(s.AddBatchMatMul(gates, state, g.gates))
			recalled = s.AddBatchMatMul(recalled, state, g.candidate)
		}
		resetAndUpdate := s.Split(gates, 2, g.hidden, g.hidden)
		candidate := g.tanh.ofHalf(s, s.AddMul(inputCandidate(step), resetAndUpdate[0], recalled))
		states[step] = s.Lerp(candidate, state, resetAndUpdate[1])
		s.Release(mark, states[step])
	}
	return plan.collect(s, states, g.hidden)
}
