//go:build torch

package torch

import (
	"fmt"
	"slices"

	"github.com/winegraph/winegraph/ml/neural/protocol"
	"github.com/winegraph/winegraph/ml/torch/tensor"
)

// bertWords is the one weight that fine-tuning leaves alone: it is half of MiniLM, and a corpus of
// tasting notes touches few of its rows.
const bertWords = "embeddings.word_embeddings.weight"

// bert is a BERT or DistilBERT encoder, whose last states are averaged. Weights have BertModel's names.
type bert struct {
	words, positions tensor.Tensor
	norm             layerNorm
	layers           []bertLayer
	elements         tensor.Type
}

type bertLayer struct {
	queryKeyValue, mix, widen, narrow linear
	attentionNorm, outputNorm         layerNorm
	heads, width                      int
}

type layerNorm struct {
	weight, bias tensor.Tensor
	width        int
	epsilon      float64
}

func (b *builder) bert() bert {
	elements := tensor.Float32
	if b.reduced {
		elements = tensor.BFloat16
	}
	dense := func(name string, inputs, outputs int) linear {
		layer := b.linear(name, inputs, outputs)
		return linear{b.Cast(layer.weight, elements), b.Cast(layer.bias, elements)}
	}
	norm := func(name string) layerNorm {
		weight, bias := b.parameter(name+".weight", 1, b.Embedding), b.parameter(name+".bias", 0, b.Embedding)
		return layerNorm{b.Cast(weight, elements), b.Cast(bias, elements), b.Embedding, b.Epsilon}
	}
	encoder := bert{
		words:     b.parameter(bertWords, 1, b.Vocabulary, b.Embedding),
		positions: b.parameter("embeddings.position_embeddings.weight", 1, b.Positions, b.Embedding),
		norm:      norm("embeddings.LayerNorm"),
		elements:  elements,
	}
	if b.Segments > 0 {
		// Every text is a first segment.
		segments := b.parameter("embeddings.token_type_embeddings.weight", 1, b.Segments, b.Embedding)
		encoder.positions = b.Add(encoder.positions, b.Head(segments, 0, 1))
	}
	for i := range b.Layers {
		prefix := fmt.Sprintf("encoder.layer.%d.", i)
		query := dense(prefix+"attention.self.query", b.Embedding, b.Embedding)
		key := dense(prefix+"attention.self.key", b.Embedding, b.Embedding)
		value := dense(prefix+"attention.self.value", b.Embedding, b.Embedding)
		encoder.layers = append(encoder.layers, bertLayer{
			queryKeyValue: linear{b.Join(0, query.weight, key.weight, value.weight), b.Join(0, query.bias, key.bias, value.bias)},
			mix:           dense(prefix+"attention.output.dense", b.Embedding, b.Embedding),
			attentionNorm: norm(prefix + "attention.output.LayerNorm"),
			widen:         dense(prefix+"intermediate.dense", b.Embedding, b.Hidden),
			narrow:        dense(prefix+"output.dense", b.Hidden, b.Embedding),
			outputNorm:    norm(prefix + "output.LayerNorm"),
			heads:         b.AttentionHeads,
			width:         b.Embedding,
		})
	}
	return encoder
}

func (e bert) encode(s *tensor.Scope, documents []protocol.Document) encoding {
	_, texts := wholeTexts(documents)
	batch := newShelves(s, documents, texts)
	states := s.Add(s.Rows(e.words, s.Indices(batch.tokens)), s.Rows(e.positions, s.Indices(batch.positions)))
	states = e.norm.apply(s, s.Cast(states, e.elements))
	mark := s.Mark()
	for _, layer := range e.layers {
		states = layer.attentionNorm.apply(s, s.Add(states, layer.mix.apply(s, layer.attend(s, states, batch, e.elements))))
		states = layer.outputNorm.apply(s, s.Add(states, layer.narrow.apply(s, s.Gelu(layer.widen.apply(s, states)))))
		s.Release(mark, states)
	}
	return encoding{vectors: s.Pool(tensor.Mean, s.Cast(states, tensor.Float32), s.Indices(batch.rows), s.Indices(texts.starts), nil)}
}

func (l bertLayer) attend(s *tensor.Scope, states tensor.Tensor, batch shelves, elements tensor.Type) tensor.Tensor {
	parts := s.Split(s.Cast(l.queryKeyValue.apply(s, states), tensor.Float32), 0, batch.sizes...)
	for i, part := range parts {
		byHead := s.Permute(s.Reshape(part, batch.texts[i], -1, 3*l.heads, l.width/l.heads), 0, 2, 1, 3)
		queryKeyValue := s.Split(byHead, 1, l.heads, l.heads, l.heads)
		attended := s.Attend(queryKeyValue[0], queryKeyValue[1], queryKeyValue[2], batch.masks[i])
		parts[i] = s.Reshape(s.Permute(attended, 0, 2, 1, 3), -1, l.width)
	}
	return s.Cast(s.Join(0, parts...), elements)
}

func (n layerNorm) apply(s *tensor.Scope, x tensor.Tensor) tensor.Tensor {
	return s.LayerNorm(x, n.weight, n.bias, n.width, n.epsilon)
}

// shelves lay a batch out in groups of texts of like length, each padded only to its own longest.
// So a training batch can be a fair sample, where sorting by length would sort it by points as well.
type shelves struct {
	tokens, positions []int32
	// rows lists where each document's tokens went.
	rows []int32
	// For each shelf: its rows, its texts, and what hides its padding from attention.
	sizes, texts []int
	masks        []tensor.Tensor
}

func newShelves(s *tensor.Scope, documents []protocol.Document, texts sequences) shelves {
	// Lengths are rounded up because oneDNN compiles a kernel for each shape that it meets.
	const lengthStep = 4
	textsPerShelf := 4
	if s.Device == tensor.CUDA {
		textsPerShelf = 128
	}
	batch := shelves{rows: make([]int32, texts.items)}
	for shelf := range slices.Chunk(texts.longestFirst(), textsPerShelf) {
		length := (texts.lengths[shelf[0]] + lengthStep - 1) / lengthStep * lengthStep
		var mask []float32
		for _, text := range shelf {
			for position, token := range documents[text].Tokens {
				batch.rows[int(texts.starts[text])+position] = int32(len(batch.tokens))
				batch.tokens, batch.positions = append(batch.tokens, token), append(batch.positions, int32(position))
				mask = append(mask, 0)
			}
			for range length - texts.lengths[text] {
				batch.tokens, batch.positions = append(batch.tokens, 0), append(batch.positions, 0)
				mask = append(mask, tensor.MinusInfinity())
			}
		}
		batch.sizes, batch.texts = append(batch.sizes, len(mask)), append(batch.texts, len(shelf))
		batch.masks = append(batch.masks, s.Reshape(s.Floats(mask), len(shelf), 1, 1, -1))
	}
	return batch
}
