//go:build torch

package torch

import (
	"errors"
	"math/rand/v2"
	"sync"

	"golang.org/x/sys/cpu"

	"github.com/winegraph/winegraph/ml/neural/protocol"
	"github.com/winegraph/winegraph/ml/torch/tensor"
)

// model is a loaded network. Predictions hold its lock for reading, and all else for writing.
type model struct {
	sync.RWMutex
	architecture protocol.Architecture
	reduced      bool
	// owned holds the parameters, and derived what the network computed from them.
	owned, derived *tensor.Scope
	// parameters are those that predict, and nil once the model is freed.
	parameters *parameters
	network    network
	trainer    *trainer
}

type trainer struct {
	// parameters are the model's own, unless those are an average of these.
	parameters *parameters
	optimiser  tensor.Optimiser
	averaging  float64
	steps      int
}

func newModel(device tensor.Device, architecture protocol.Architecture, reduced bool) *model {
	return &model{
		architecture: architecture,
		reduced:      reduced && (device == tensor.CUDA || cpu.X86.HasAVX512BF16),
		owned:        tensor.NewScope(device),
		derived:      tensor.NewScope(device),
	}
}

func (m *model) load(weights protocol.Weights, training *protocol.Training) {
	m.parameters = &parameters{scope: m.owned, given: weights, byName: map[string]tensor.Tensor{}}
	if training != nil {
		m.parameters.random = rand.New(rand.NewPCG(training.Seed, 0))
	}
	m.derive()
	m.parameters.given = nil
	if training == nil {
		return
	}
	learnt := m.parameters
	if training.Averaging > 0 {
		m.parameters = learnt.clone()
	}
	var trainable []tensor.Tensor
	for _, name := range learnt.names {
		if name != bertWords {
			trainable = append(trainable, learnt.byName[name])
		}
	}
	m.trainer = &trainer{
		parameters: learnt,
		optimiser:  m.owned.NewOptimiser(trainable, training.WeightDecay),
		averaging:  training.Averaging,
	}
}

func (m *model) build(s *tensor.Scope, p *parameters, learning bool) network {
	return (&builder{Scope: s, Architecture: m.architecture, parameters: p, learning: learning, reduced: m.reduced}).build()
}

func (m *model) derive() {
	m.derived.Free()
	m.network = m.build(m.derived, m.parameters, false)
}

// learn takes one step, and returns the outputs from before it.
func (m *model) learn(s *tensor.Scope, batch protocol.Batch) (outputs []float32) {
	t := m.trainer
	if t == nil {
		tensor.Fail(errors.New("the network was not loaded for training"))
	}
	s.Random = t.parameters.random
	t.optimiser.Step(s, batch.Rate, func() (tensor.Tensor, tensor.Tensor) {
		result := m.build(s, t.parameters, true).forward(s, batch.Documents).vectors
		outputs = tensor.Values(result)
		_, gradient := protocol.Loss(outputs, batch.Targets)
		return result, s.Floats(gradient)
	})
	if t.steps++; t.averaging > 0 {
		// Early steps weigh more, or the random start would linger in the average.
		share := max(t.averaging, 9/float64(t.steps+9))
		for name, average := range m.parameters.byName {
			s.MoveToward(average, t.parameters.byName[name], share)
		}
	}
	return outputs
}

func (m *model) free() {
	m.Lock()
	defer m.Unlock()
	if m.trainer != nil {
		m.trainer.optimiser.Free()
	}
	m.derived.Free()
	m.owned.Free()
	m.parameters, m.trainer = nil, nil
}
