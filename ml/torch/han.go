//go:build torch

package torch

import (
	"slices"

	"github.com/winegraph/winegraph/ml/neural/protocol"
	"github.com/winegraph/winegraph/ml/torch/tensor"
)

// han is the hierarchical attention network of paper 000: it reads each sentence word by word, and
// then the review sentence by sentence.
type han struct {
	tables                           wordTables
	words, sentences                 gru
	wordAttention, sentenceAttention attention
}

func (b *builder) han() han {
	words := b.gru("words", b.Embedding)
	return han{
		tables:            b.wordTables(words.input),
		words:             words,
		wordAttention:     b.attention("word_attention"),
		sentences:         b.gru("sentences", directions*b.Hidden),
		sentenceAttention: b.attention("sentence_attention"),
	}
}

func (h han) encode(s *tensor.Scope, documents []protocol.Document) encoding {
	var wordCounts, sentenceCounts []int32
	for _, document := range documents {
		wordCounts = append(wordCounts, document.Sentences...)
		sentenceCounts = append(sentenceCounts, int32(len(document.Sentences)))
	}
	tokens, _ := wholeTexts(documents)
	sentences, reviews := newSequences(wordCounts), newSequences(sentenceCounts)

	tables, numbers := h.tables.lookUp(s, tokens)
	states := h.words.run(s, sentences, tables, numbers)
	sentenceVectors, alpha := h.wordAttention.pool(s, sentences, states)

	states = h.sentences.run(s, reviews, h.sentences.input.tables(s, sentenceVectors), counting(reviews.items))
	reviewVectors, beta := h.sentenceAttention.pool(s, reviews, states)
	return encoding{vectors: reviewVectors, wordAttention: alpha, sentenceAttention: beta}
}

// attention scores a state h as tanh(Wh + b)·u. It computes σ(2Wh + 2b)·2u, which differs from that
// by a constant, and softmax ignores constants.
type attention struct {
	layer   linear
	context tensor.Tensor
}

func (b *builder) attention(name string) attention {
	width := directions * b.Hidden
	layer := b.linear(name, width, width)
	context := b.parameter(name+".context", fanIn(width), 1, width)
	return attention{
		layer:   linear{b.Scale(b.normalised(layer.weight), 2), b.Scale(layer.bias, 2)},
		context: b.Reshape(b.Scale(b.normalised(context), 2), width),
	}
}

func (a attention) pool(s *tensor.Scope, q sequences, states tensor.Tensor) (vectors, weights tensor.Tensor) {
	weights = q.softmax(s, s.MatMul(s.SigmoidInPlace(a.layer.apply(s, states)), a.context))
	return q.pool(s, tensor.Sum, states, weights), weights
}

const powerIterations = 20

// normalised divides a weight of a spectral network by its largest singular value, as algorithm 1 of
// paper 000 does. The iteration starts from ones and not at random, so that predictions repeat.
func (b *builder) normalised(weight tensor.Tensor) tensor.Tensor {
	if !b.Spectral {
		return weight
	}
	unit := func(x tensor.Tensor) tensor.Tensor { return b.Div(x, b.Norm(x)) }
	fixed := b.Detach(weight)
	var right tensor.Tensor
	left := b.Floats(slices.Repeat([]float32{1}, tensor.Shape(weight)[0]))
	for range powerIterations {
		right = unit(b.MatMul(left, fixed))
		left = unit(b.MatMul(fixed, right))
	}
	return b.Div(weight, b.MatMul(left, b.MatMul(weight, right)))
}
