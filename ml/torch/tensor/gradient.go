//go:build torch

package tensor

import "github.com/sugarme/gotch/libtch"

// Detach is x, cut off from its gradient.
func (s *Scope) Detach(x Tensor) Tensor { return s.unary(libtch.AtgDetach, x) }

// MoveToward changes x in place by that share of its distance from target.
func (s *Scope) MoveToward(x, target Tensor, share float64) {
	libtch.AtgLerp_(&s.out[0], x, target, s.scalar(share))
	s.take()
}

// Optimiser is AdamW.
type Optimiser struct{ handle libtch.Coptimizer }

// NewOptimiser makes the parameters trainable, and trains them.
func (s *Scope) NewOptimiser(parameters []Tensor, weightDecay float64) Optimiser {
	optimiser := Optimiser{libtch.AtoAdamW(0, 0.9, 0.999, weightDecay)}
	for _, parameter := range parameters {
		libtch.AtgSetRequiresGrad(&s.out[0], parameter, 1)
		s.take()
		libtch.AtoAddParameter(optimiser.handle, parameter, 0)
	}
	check()
	return optimiser
}

// Step records forward, which returns some outputs and the loss's gradient for them, and descends.
func (o Optimiser) Step(s *Scope, rate float64, forward func() (outputs, gradient Tensor)) {
	libtch.AtGradSetEnabled(1)
	defer libtch.AtGradSetEnabled(0)
	libtch.AtoZeroGrad(o.handle)
	outputs, gradient := forward()
	libtch.AtBackward(s.MatMul(s.Reshape(outputs, -1), gradient), 0, 0)
	check()
	libtch.AtoSetLearningRate(o.handle, rate)
	libtch.AtoStep(o.handle)
	check()
}

// Free frees the optimiser's moments.
func (o Optimiser) Free() { libtch.AtoFree(o.handle) }

// Dropout zeroes that share of x at random, and scales the rest up. The mask is drawn in Go, which is
// faster than libtorch and gives a seed the same masks on every device.
func (s *Scope) Dropout(x Tensor, share float64) Tensor {
	if share == 0 {
		return x
	}
	shape := Shape(x)
	mask := make([]float32, Count(shape))
	outcomes, threshold := [2]float32{float32(1 / (1 - share)), 0}, uint64(share*(1<<16))
	var bits uint64
	for i := range mask {
		if bits >>= 16; i%4 == 0 {
			bits = s.Random.Uint64()
		}
		mask[i] = outcomes[(bits&0xffff-threshold)>>63]
	}
	return s.Mul(x, s.Reshape(s.Floats(mask), shape...))
}
