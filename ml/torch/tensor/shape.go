//go:build torch

package tensor

import (
	"unsafe"

	"github.com/sugarme/gotch/libtch"
)

// Reshape gives x a new shape, in which one size may be -1.
func (s *Scope) Reshape(x Tensor, shape ...int) Tensor {
	libtch.AtgReshape(&s.out[0], x, int64s(shape), len(shape))
	return s.take()
}

// Permute reorders x's axes.
func (s *Scope) Permute(x Tensor, axes ...int) Tensor {
	libtch.AtgPermute(&s.out[0], x, int64s(axes), len(axes))
	return s.take()
}

// Contiguous lays x out row by row.
func (s *Scope) Contiguous(x Tensor) Tensor { return s.unary(libtch.AtgContiguous, x) }

// Head is the first count slices of x along an axis.
func (s *Scope) Head(x Tensor, axis, count int) Tensor {
	libtch.AtgNarrow(&s.out[0], x, int64(axis), 0, int64(count))
	return s.take()
}

// Split cuts x along an axis. Its gradient costs one pass over x, however many parts there are.
func (s *Scope) Split(x Tensor, axis int, sizes ...int) []Tensor {
	block := libtch.AtgSplitWithSizes(x, int64s(sizes), len(sizes), int64(axis))
	if block == nil {
		check()
	}
	defer free(unsafe.Pointer(block))
	parts := make([]Tensor, len(sizes))
	for i, part := range unsafe.Slice(block, len(sizes)) {
		parts[i] = s.own(part)
	}
	return parts
}

// Join concatenates parts along an axis.
func (s *Scope) Join(axis int, parts ...Tensor) Tensor {
	libtch.AtgCat(&s.out[0], parts, len(parts), int64(axis))
	return s.take()
}

// Rows gathers rows of a matrix.
func (s *Scope) Rows(matrix, indices Tensor) Tensor {
	libtch.AtgEmbedding(&s.out[0], matrix, indices, -1, 0, 0)
	return s.take()
}

// Elements gathers elements of a vector.
func (s *Scope) Elements(vector, indices Tensor) Tensor {
	libtch.AtgIndexSelect(&s.out[0], vector, 0, indices)
	return s.take()
}

// Pooling is how Pool combines rows.
type Pooling int64

// The poolings.
const (
	Sum Pooling = iota
	Mean
	Max
)

// Pool gathers rows of a matrix and combines each run of them; starts says where the runs begin in
// indices. Weights may be nil, and must be unless the rows are summed.
func (s *Scope) Pool(pooling Pooling, matrix, indices, starts, weights Tensor) Tensor {
	libtch.AtgEmbeddingBag(&s.out[0], matrix, indices, starts, 0, int64(pooling), 0, weights, 0)
	return s.take()
}

// Cast converts x's elements.
func (s *Scope) Cast(x Tensor, elements Type) Tensor {
	libtch.AtgTotype(&s.out[0], x, int32(elements))
	return s.take()
}
