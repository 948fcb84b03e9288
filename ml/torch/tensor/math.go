//go:build torch

package tensor

import "github.com/sugarme/gotch/libtch"

func (s *Scope) unary(operator func(*Tensor, Tensor), x Tensor) Tensor {
	operator(&s.out[0], x)
	return s.take()
}

func (s *Scope) binary(operator func(*Tensor, Tensor, Tensor), x, y Tensor) Tensor {
	operator(&s.out[0], x, y)
	return s.take()
}

func (s *Scope) ternary(operator func(*Tensor, Tensor, Tensor, Tensor), x, y, z Tensor) Tensor {
	operator(&s.out[0], x, y, z)
	return s.take()
}

// Add is x + y.
func (s *Scope) Add(x, y Tensor) Tensor { return s.binary(libtch.AtgAdd, x, y) }

// Mul is x ⊙ y.
func (s *Scope) Mul(x, y Tensor) Tensor { return s.binary(libtch.AtgMul, x, y) }

// Div is x / y.
func (s *Scope) Div(x, y Tensor) Tensor { return s.binary(libtch.AtgDiv, x, y) }

// AddMul is x + y ⊙ z.
func (s *Scope) AddMul(x, y, z Tensor) Tensor { return s.ternary(libtch.AtgAddcmul, x, y, z) }

// Lerp is from + share ⊙ (to - from).
func (s *Scope) Lerp(from, to, share Tensor) Tensor {
	return s.ternary(libtch.AtgLerpTensor, from, to, share)
}

// Scale is factor · x.
func (s *Scope) Scale(x Tensor, factor float64) Tensor {
	libtch.AtgMulScalar(&s.out[0], x, s.scalar(factor))
	return s.take()
}

// Sigmoid is the logistic function.
func (s *Scope) Sigmoid(x Tensor) Tensor { return s.unary(libtch.AtgSigmoid, x) }

// SigmoidInPlace is Sigmoid, and overwrites x.
func (s *Scope) SigmoidInPlace(x Tensor) Tensor { return s.unary(libtch.AtgSigmoid_, x) }

// Relu is max(x, 0).
func (s *Scope) Relu(x Tensor) Tensor { return s.unary(libtch.AtgRelu, x) }

// Norm is the Euclidean length of all of x.
func (s *Scope) Norm(x Tensor) Tensor { return s.unary(libtch.AtgNorm, x) }

// Softmax works along the last axis.
func (s *Scope) Softmax(x Tensor) Tensor {
	libtch.AtgSoftmax(&s.out[0], x, -1, int32(Float32))
	return s.take()
}

// MatMul multiplies matrices or vectors.
func (s *Scope) MatMul(x, y Tensor) Tensor { return s.binary(libtch.AtgMatmul, x, y) }

// AddBatchMatMul is x + y·z, for stacks of matrices.
func (s *Scope) AddBatchMatMul(x, y, z Tensor) Tensor {
	libtch.AtgBaddbmm(&s.out[0], x, y, z, s.scalar(1), s.scalar(1))
	return s.take()
}

// LayerNorm normalises the last axis, which has that size.
func (s *Scope) LayerNorm(x, weight, bias Tensor, size int, epsilon float64) Tensor {
	libtch.AtgLayerNorm(&s.out[0], x, []int64{int64(size)}, 1, weight, bias, epsilon, 1)
	return s.take()
}

// Attend is scaled dot-product attention, with mask added to the scores.
func (s *Scope) Attend(query, key, value, mask Tensor) Tensor {
	libtch.AtgScaledDotProductAttention(&s.out[0], query, key, value, mask, 0, 0, 0, 1)
	return s.take()
}
