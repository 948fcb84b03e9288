//go:build torch

// Package tensor is the part of libtorch that winegraph's networks use. It calls gotch's libtch layer,
// since the ts layer above it costs a lock, a finalizer and a leaked block for each tensor.
//
// An operator that fails panics, so that networks read like their formulas; Catch makes that an error.
package tensor

import (
	"math"
	"math/rand/v2"
	"slices"
	"unsafe"

	"github.com/sugarme/gotch/libtch"
)

// Tensor is a handle, valid until the Scope that made it frees it.
type Tensor = libtch.Ctensor

// Type is the type of a tensor's elements, by libtorch's numbering.
type Type int32

// The types.
const (
	Int32    Type = 3
	Float16  Type = 5
	Float32  Type = 6
	BFloat16 Type = 15
)

// Scope owns the tensors that its operators make. Only one goroutine uses it at a time, after Claim.
type Scope struct {
	Device Device
	// Random draws the masks of Dropout.
	Random *rand.Rand

	tensors []Tensor
	scalars map[float64]libtch.Cscalar
	// out receives an operator's results. cgo requires that it be an allocation of its own.
	out *[4]Tensor
}

// NewScope makes tensors on the device.
func NewScope(device Device) *Scope {
	return &Scope{Device: device, scalars: map[float64]libtch.Cscalar{}, out: new([4]Tensor)}
}

// Free frees all that the scope holds. The scope can be used again.
func (s *Scope) Free() {
	s.Release(0)
	for _, scalar := range s.scalars {
		libtch.AtsFree(scalar)
	}
	clear(s.scalars)
}

// Mark is a point to Release back to.
func (s *Scope) Mark() int { return len(s.tensors) }

// Release frees the tensors made since mark, but for those in keep, so that the next step of a loop
// reuses memory that is still in the processor's cache.
func (s *Scope) Release(mark int, keep ...Tensor) {
	kept := s.tensors[:mark]
	for _, t := range s.tensors[mark:] {
		if slices.Contains(keep, t) {
			kept = append(kept, t)
		} else {
			libtch.AtFree(t)
		}
	}
	s.tensors = kept
}

func (s *Scope) own(t Tensor) Tensor {
	if t == nil {
		check()
	}
	s.tensors = append(s.tensors, t)
	return t
}

// take owns all results of the last operator, and returns the first.
func (s *Scope) take() Tensor {
	results := *s.out
	clear(s.out[:])
	for _, t := range results[1:] {
		if t != nil {
			s.own(t)
		}
	}
	return s.own(results[0])
}

func (s *Scope) scalar(value float64) libtch.Cscalar {
	scalar, known := s.scalars[value]
	if !known {
		scalar = libtch.AtsFloat(value)
		s.scalars[value] = scalar
	}
	return scalar
}

// Floats copies values to the device, as a vector.
func (s *Scope) Floats(values []float32) Tensor {
	return s.upload(unsafe.Pointer(unsafe.SliceData(values)), len(values), 4, Float32)
}

// Indices copies indices to the device, as a vector.
func (s *Scope) Indices(indices []int32) Tensor {
	return s.upload(unsafe.Pointer(unsafe.SliceData(indices)), len(indices), 4, Int32)
}

// Bytes copies elements of that type and size to the device, as a vector.
func (s *Scope) Bytes(data []byte, elements Type, size int) Tensor {
	return s.upload(unsafe.Pointer(unsafe.SliceData(data)), len(data)/size, size, elements)
}

func (s *Scope) upload(data unsafe.Pointer, count, size int, elements Type) Tensor {
	t := s.own(libtch.AtTensorOfData(data, []int64{int64(count)}, 1, uint(size), int(elements)))
	if s.Device == CPU {
		return t
	}
	libtch.AtgTo(&s.out[0], t, int32(s.Device))
	return s.take()
}

// Constant is a vector of one element, which broadcasts.
func (s *Scope) Constant(value float32) Tensor { return s.Floats([]float32{value}) }

// MinusInfinity is the score that a softmax ignores.
func MinusInfinity() float32 { return float32(math.Inf(-1)) }

// Shape lists a tensor's sizes.
func Shape(t Tensor) []int {
	sizes := make([]int, libtch.AtDim(t))
	libtch.AtShape(t, unsafe.Pointer(unsafe.SliceData(sizes)))
	return sizes
}

// Count is the number of elements of a shape.
func Count(shape []int) int {
	count := 1
	for _, size := range shape {
		count *= size
	}
	return count
}

// Values copies a float32 tensor's elements out, row by row.
func Values(t Tensor) []float32 {
	count := Count(Shape(t))
	values := make([]float32, count)
	libtch.AtCopyData(t, unsafe.Pointer(unsafe.SliceData(values)), uint(count), 4)
	check()
	return values
}

func int64s(values []int) []int64 {
	wide := make([]int64, len(values))
	for i, value := range values {
		wide[i] = int64(value)
	}
	return wide
}
