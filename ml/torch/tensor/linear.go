//go:build torch

package tensor

import (
	"github.com/sugarme/gotch/libtch"
	"golang.org/x/sys/cpu"
)

// Linear is x·weightᵀ + bias, for a matrix x.
func (s *Scope) Linear(x, weight, bias Tensor) Tensor {
	const manyRows, manyWeights = 256, 128 * 128
	if s.Device == CPU && cpu.X86.HasAVX512F && Type(libtch.AtScalarType(x)) == Float32 {
		if rows, shape := Shape(x)[0], Shape(weight); rows >= manyRows && shape[0]*shape[1] >= manyWeights {
			return s.linearByConvolution(x, weight, bias, rows, shape[1], shape[0])
		}
	}
	return s.ternary(libtch.AtgLinear, x, weight, bias)
}

// linearByConvolution is twice as fast on AMD processors. libtorch gives a product to MKL, which uses
// AVX-512 only on Intel's, but a convolution over 16 or more images to oneDNN, which uses it on all.
func (s *Scope) linearByConvolution(x, weight, bias Tensor, rows, inputs, outputs int) Tensor {
	// oneDNN compiles a kernel for each shape that it meets, so rows are rounded up.
	const images, rowStep = 16, 64
	if missing := -rows & (rowStep - 1); missing > 0 {
		x = s.Join(0, x, s.Reshape(s.Floats(make([]float32, missing*inputs)), missing, inputs))
	}
	pixels := s.Permute(s.Reshape(x, images, 1, -1, inputs), 0, 3, 1, 2)
	libtch.AtgConv2d(&s.out[0], pixels, s.Reshape(weight, outputs, inputs, 1, 1), bias, []int64{1}, 1, []int64{0}, 1, []int64{1}, 1, 1)
	return s.Head(s.Reshape(s.Permute(s.take(), 0, 2, 3, 1), -1, outputs), 0, rows)
}
