//go:build torch

package torch

import (
	"cmp"
	"slices"

	"github.com/winegraph/winegraph/ml/neural/protocol"
	"github.com/winegraph/winegraph/ml/torch/tensor"
)

// sequences describes runs of items that lie end to end, such as the words of all sentences in a
// batch. No network here computes on padding.
type sequences struct {
	lengths, starts []int32
	items           int
}

func newSequences(lengths []int32) sequences {
	q := sequences{lengths: lengths, starts: make([]int32, len(lengths))}
	for i, length := range lengths {
		q.starts[i] = int32(q.items)
		q.items += int(length)
	}
	return q
}

// wholeTexts lays the documents' tokens end to end, one sequence for each document.
func wholeTexts(documents []protocol.Document) ([]int32, sequences) {
	lengths := make([]int32, len(documents))
	for i, document := range documents {
		lengths[i] = int32(len(document.Tokens))
	}
	texts := newSequences(lengths)
	tokens := make([]int32, 0, texts.items)
	for _, document := range documents {
		tokens = append(tokens, document.Tokens...)
	}
	return tokens, texts
}

// pool combines the rows of each sequence.
func (q sequences) pool(s *tensor.Scope, pooling tensor.Pooling, rows, weights tensor.Tensor) tensor.Tensor {
	return s.Pool(pooling, rows, s.Indices(counting(q.items)), s.Indices(q.starts), weights)
}

// softmax normalises a score for each item within its sequence.
func (q sequences) softmax(s *tensor.Scope, scores tensor.Tensor) tensor.Tensor {
	width := slices.Max(q.lengths)
	grid := slices.Repeat([]int32{int32(q.items)}, len(q.lengths)*int(width))
	cells := make([]int32, q.items)
	for i, start := range q.starts {
		for offset := range q.lengths[i] {
			cell := int32(i)*width + offset
			grid[cell], cells[start+offset] = start+offset, cell
		}
	}
	padded := s.Elements(s.Join(0, scores, s.Constant(tensor.MinusInfinity())), s.Indices(grid))
	weights := s.Softmax(s.Reshape(padded, -1, int(width)))
	return s.Elements(s.Reshape(weights, -1), s.Indices(cells))
}

// longestFirst orders the sequences.
func (q sequences) longestFirst() []int32 {
	order := counting(len(q.lengths))
	slices.SortFunc(order, func(a, b int32) int { return cmp.Or(cmp.Compare(q.lengths[b], q.lengths[a]), cmp.Compare(a, b)) })
	return order
}

func counting(count int) []int32 {
	numbers := make([]int32, count)
	for i := range numbers {
		numbers[i] = int32(i)
	}
	return numbers
}
