//go:build torch

package tensor

import "runtime"

// Probe returns nil if the device can compute. It runs one of libtorch's own kernels and one of
// its BLAS library's, and waits for the result. It needs no Claim.
func Probe(device Device) error {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	s := NewScope(device)
	defer s.Free()
	return Catch(func() {
		x := s.Reshape(s.Floats([]float32{1, 2, 3, 4}), 2, 2)
		Values(s.MatMul(s.Add(x, x), x))
	})
}
