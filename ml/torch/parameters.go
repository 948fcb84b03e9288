//go:build torch

package torch

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/nlpodyssey/safetensors"

	"github.com/winegraph/winegraph/ml/neural/protocol"
	"github.com/winegraph/winegraph/ml/torch/tensor"
)

// parameters are a network's weights. Each comes into being when the network first asks for it.
type parameters struct {
	scope *tensor.Scope
	given protocol.Weights
	// random draws the weights that were not given. It is nil where all must be.
	random *rand.Rand

	names  []string
	byName map[string]tensor.Tensor
}

func (p *parameters) get(name string, bound float64, shape []int) tensor.Tensor {
	if known, ok := p.byName[name]; ok {
		return known
	}
	var flat tensor.Tensor
	if given, ok := p.given[name]; ok {
		flat = p.read(name, given, shape)
	} else if p.random != nil {
		flat = p.draw(bound, shape)
	} else {
		tensor.Fail(fmt.Errorf("the weights lack %s", name))
	}
	p.names = append(p.names, name)
	p.byName[name] = p.scope.Detach(p.scope.Reshape(flat, shape...))
	return p.byName[name]
}

func (p *parameters) read(name string, given safetensors.TensorView, shape []int) tensor.Tensor {
	if !slices.EqualFunc(given.Shape(), shape, func(a uint64, b int) bool { return a == uint64(b) }) {
		tensor.Fail(fmt.Errorf("%s has the shape %v, where the network needs %v", name, given.Shape(), shape))
	}
	elements, ok := map[safetensors.DType]tensor.Type{
		safetensors.F32: tensor.Float32, safetensors.F16: tensor.Float16, safetensors.BF16: tensor.BFloat16,
	}[given.DType()]
	if !ok {
		tensor.Fail(fmt.Errorf("%s holds %s, where the network needs floats", name, given.DType()))
	}
	return p.scope.Cast(p.scope.Bytes(given.Data(), elements, int(given.DType().Size())), tensor.Float32)
}

// draw works in Go, so that a seed gives the same start on every device.
func (p *parameters) draw(bound float64, shape []int) tensor.Tensor {
	values := make([]float32, tensor.Count(shape))
	for i := range values {
		values[i] = float32(bound * (2*p.random.Float64() - 1))
	}
	return p.scope.Floats(values)
}

// clone copies the weights within their scope.
func (p *parameters) clone() *parameters {
	copied := &parameters{names: p.names, byName: map[string]tensor.Tensor{}}
	for name, weight := range p.byName {
		copied.byName[name] = p.scope.Scale(weight, 1)
	}
	return copied
}

func (p *parameters) export() []byte {
	weights := protocol.Weights{}
	for name, weight := range p.byName {
		if err := weights.Put(name, tensor.Values(weight), tensor.Shape(weight)...); err != nil {
			tensor.Fail(err)
		}
	}
	file, err := weights.File()
	if err != nil {
		tensor.Fail(err)
	}
	return file
}

// fanIn is the bound within which PyTorch starts a layer.
func fanIn(inputs int) float64 { return 1 / math.Sqrt(float64(inputs)) }

func xavier(inputs, outputs int) float64 { return math.Sqrt(6 / float64(inputs+outputs)) }
