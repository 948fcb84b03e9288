//go:build torch

package torch_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/ml/neural/protocol"
	"github.com/winegraph/winegraph/ml/torch"
	"github.com/winegraph/winegraph/ml/torch/tensor"
)

func smallHAN() protocol.Architecture {
	return protocol.Architecture{Kind: protocol.HAN, Vocabulary: 50, Embedding: 8, Hidden: 8, Outputs: 1}
}

func TestWeightsMustFitTheNetwork(t *testing.T) {
	engine := newEngine(t)
	require.NoError(t, engine.Load(protocol.Network{Architecture: smallHAN(), Training: &protocol.Training{}}))
	weights, err := engine.Export(0)
	require.NoError(t, err)

	wider := smallHAN()
	wider.Hidden++
	assert.ErrorContains(t, engine.Load(protocol.Network{Architecture: wider, Weights: weights}), "has the shape")
	assert.ErrorContains(t, engine.Load(protocol.Network{Architecture: smallHAN()}), "the weights lack")
	assert.ErrorContains(t, engine.Load(protocol.Network{Architecture: smallHAN(), Weights: weights[:100]}), "damaged")

	require.NoError(t, engine.Unload(0))
	_, err = engine.Predict(protocol.Query{})
	assert.ErrorContains(t, err, "not loaded")
}

func TestADeviceThatFailsItsProbeIsReportedLost(t *testing.T) {
	const absent = tensor.Device(99)
	require.NoError(t, tensor.Probe(tensor.CPU))
	engine := torch.NewEngine(absent, 1, 1)
	defer engine.Close()
	err := engine.Load(protocol.Network{Architecture: smallHAN(), Training: &protocol.Training{}})
	require.Error(t, err)
	assert.Regexp(t, "^"+protocol.DeviceLost, err.Error())
}

func TestMeasure(t *testing.T) {
	measured, err := newEngine(t).Measure(smallHAN(), 0)
	require.NoError(t, err)
	assert.Positive(t, measured.Trained)
	assert.Positive(t, measured.Predicted)
}

func TestGPUAgreesWithCPU(t *testing.T) {
	if err := tensor.Probe(tensor.CUDA); err != nil {
		t.Skip("needs a GPU:", err)
	}
	engine := newEngine(t)
	for _, architecture := range torch.Architectures() {
		measured, err := engine.Measure(architecture, 0)
		require.NoError(t, err)
		assert.LessOrEqual(t, *measured.Difference, torch.Tolerance, architecture.Kind)
	}
}
