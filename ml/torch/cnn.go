//go:build torch

package torch

import (
	"fmt"

	"github.com/winegraph/winegraph/ml/neural/protocol"
	"github.com/winegraph/winegraph/ml/torch/tensor"
)

const narrowestFilter, widestFilter = 3, 5

// cnn slides filters of three widths over the words, and keeps each filter's strongest response.
type cnn struct {
	embedding, padding tensor.Tensor
	filters            []linear
	dropout            float64
}

func (b *builder) cnn() cnn {
	c := cnn{embedding: b.embedding(), padding: b.Reshape(b.Floats(make([]float32, b.Embedding)), 1, -1), dropout: b.WordDropout}
	for width := narrowestFilter; width <= widestFilter; width++ {
		c.filters = append(c.filters, b.linear(fmt.Sprint("filters.", width), width*b.Embedding, b.Hidden))
	}
	return c
}

func (c cnn) encode(s *tensor.Scope, documents []protocol.Document) encoding {
	tokens, texts := wholeTexts(documents)
	vectors := s.Join(0, s.Dropout(s.Rows(c.embedding, s.Indices(tokens)), c.dropout), c.padding)
	strongest := make([]tensor.Tensor, len(c.filters))
	for i, filter := range c.filters {
		inputs := s.Reshape(s.Rows(vectors, s.Indices(windows(texts, narrowestFilter+i))), texts.items, -1)
		strongest[i] = texts.pool(s, tensor.Max, filter.apply(s, inputs), nil)
	}
	return encoding{vectors: s.Relu(s.Join(1, strongest...))}
}

// windows lists, for each item, itself and those after it. Past its sequence's end they are q.items.
func windows(q sequences, width int) []int32 {
	items := make([]int32, 0, q.items*width)
	for i, start := range q.starts {
		end := start + q.lengths[i]
		for first := start; first < end; first++ {
			for item := first; item < first+int32(width); item++ {
				if item < end {
					items = append(items, item)
				} else {
					items = append(items, int32(q.items))
				}
			}
		}
	}
	return items
}
