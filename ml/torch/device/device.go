// Package device decides whether the worker uses the GPU, and says why. It needs no libtorch.
package device

import (
	"fmt"
	"strings"
)

// Choice is whether to use the GPU, with the reason for an operator.
type Choice struct {
	GPU    bool
	Reason string
}

// Choose takes "auto", "cpu" or "cuda". A GPU counts only if probe has run kernels on it, since
// libtorch also lists cards for which it has none.
func Choose(asked string, probe func() error) (Choice, error) {
	if asked == "cpu" {
		return Choice{Reason: "it was asked for"}, nil
	}
	if asked != "auto" && asked != "cuda" {
		return Choice{}, fmt.Errorf("the device is %q, but must be auto, cpu or cuda", asked)
	}
	err := probe()
	switch {
	case err == nil:
		return Choice{GPU: true, Reason: "a test kernel ran on the GPU"}, nil
	case asked == "cuda":
		return Choice{}, fmt.Errorf("cuda was asked for, but %s", explain(err))
	default:
		return Choice{Reason: explain(err)}, nil
	}
}

// explain reads libtorch's message, since gotch passes on no code. The limits are those of the
// wheel that toolchain/with-libtorch installs.
func explain(err error) string {
	says := func(words string) bool { return strings.Contains(err.Error(), words) }
	switch {
	case says("with arguments from the 'CUDA' backend"):
		return "this build has no CUDA; `make torch` builds with it where nvidia-smi lists a GPU"
	case says("no NVIDIA driver"):
		return "there is no NVIDIA driver"
	case says("driver on your system is too old"):
		return "the NVIDIA driver is too old; this build needs version 580 or later"
	case says("No CUDA GPUs"):
		return "no GPU is visible; see nvidia-smi and CUDA_VISIBLE_DEVICES"
	case says("no kernel image"):
		return "this build has no kernels for the GPU; it needs compute capability 7.5 (T4, RTX 20) or later"
	default:
		return "a test kernel failed on the GPU: " + err.Error()
	}
}
