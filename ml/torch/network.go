//go:build torch

// Package torch holds winegraph's networks and the engine that runs them, on libtorch through gotch.
// It builds only with the tag torch; `make torch` does that.
package torch

import (
	"fmt"

	"github.com/winegraph/winegraph/ml/neural/protocol"
	"github.com/winegraph/winegraph/ml/torch/tensor"
)

// encoder turns each document into a vector.
type encoder interface {
	encode(s *tensor.Scope, documents []protocol.Document) encoding
}

type encoding struct {
	vectors tensor.Tensor
	// Only a HAN has attention.
	wordAttention, sentenceAttention tensor.Tensor
}

// network is an encoder with an output layer. It is read-only, so goroutines share it.
type network struct {
	encoder encoder
	dropout float64
	output  *linear
}

// builder derives a network from its parameters. Inference builds once, and training at each step,
// so whatever depends on the weights alone is computed here and not in encode.
type builder struct {
	*tensor.Scope
	protocol.Architecture
	parameters *parameters
	learning   bool
	reduced    bool
}

func (b *builder) build() network {
	if !b.learning {
		b.Architecture.Dropout, b.WordDropout = 0, 0
	}
	net := network{dropout: b.Architecture.Dropout}
	var width int
	switch b.Kind {
	case protocol.HAN:
		net.encoder, width = b.han(), 2*b.Hidden
	case protocol.LSTM:
		net.encoder, width = b.lstm(), 2*b.Hidden
	case protocol.CNN:
		net.encoder, width = b.cnn(), (widestFilter-narrowestFilter+1)*b.Hidden
	case protocol.MLP:
		// Paper 001 drops units only between hidden layers.
		net.encoder, width, net.dropout = b.mlp(), b.Hidden, 0
	case protocol.BERT:
		net.encoder, width = b.bert(), b.Embedding
	default:
		tensor.Fail(fmt.Errorf("there is no network of the kind %q", b.Kind))
	}
	if b.Outputs > 0 {
		net.output = &linear{
			weight: b.normalised(b.parameter("output.weight", xavier(width, b.Outputs), b.Outputs, width)),
			bias:   b.parameter("output.bias", 0, b.Outputs),
		}
	}
	return net
}

func (n network) forward(s *tensor.Scope, documents []protocol.Document) encoding {
	result := n.encoder.encode(s, documents)
	if n.output != nil {
		result.vectors = n.output.apply(s, s.Dropout(result.vectors, n.dropout))
	}
	return result
}

// parameter is the named weight; a new one is drawn evenly from ±bound.
func (b *builder) parameter(name string, bound float64, shape ...int) tensor.Tensor {
	return b.parameters.get(name, bound, shape)
}

// embedding starts as algorithm 3 of paper 000 starts the words that GloVe lacks.
func (b *builder) embedding() tensor.Tensor {
	return b.parameter(protocol.EmbeddingWeight, protocol.EmbeddingBound, b.Vocabulary, b.Embedding)
}

type linear struct{ weight, bias tensor.Tensor }

func (b *builder) linear(name string, inputs, outputs int) linear {
	return linear{
		weight: b.parameter(name+".weight", fanIn(inputs), outputs, inputs),
		bias:   b.parameter(name+".bias", fanIn(inputs), outputs),
	}
}

func (l linear) apply(s *tensor.Scope, x tensor.Tensor) tensor.Tensor {
	return s.Linear(x, l.weight, l.bias)
}

// tanh computes tanh x as 2σ(2x) - 1. libtorch's own goes through MKL, and takes ten times as long
// on AMD processors.
type tanh struct{ minusOne, two tensor.Tensor }

func (b *builder) tanh() tanh { return tanh{b.Constant(-1), b.Constant(2)} }

// ofHalf is tanh(x/2), and overwrites x. The doubling is best folded into the weights behind x.
func (t tanh) ofHalf(s *tensor.Scope, x tensor.Tensor) tensor.Tensor {
	return s.AddMul(t.minusOne, s.SigmoidInPlace(x), t.two)
}
