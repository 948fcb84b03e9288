package device_test

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/ml/torch/device"
)

func TestAGPUThatFailsItsTestIsExplained(t *testing.T) {
	for message, reason := range map[string]string{
		"Could not run 'aten::add' with arguments from the 'CUDA' backend.":  "this build has no CUDA",
		"Found no NVIDIA driver on your system.":                             "there is no NVIDIA driver",
		"The NVIDIA driver on your system is too old (found version 12040).": "580",
		"No CUDA GPUs are available":                                         "CUDA_VISIBLE_DEVICES",
		"CUDA error: no kernel image is available for execution":             "7.5",
		"CUDA error: out of memory":                                          "out of memory",
	} {
		probe := func() error { return errors.New(message) }
		choice, err := device.Choose("auto", probe)
		require.NoError(t, err)
		assert.False(t, choice.GPU, message)
		assert.Contains(t, choice.Reason, reason)

		_, err = device.Choose("cuda", probe)
		assert.ErrorContains(t, err, reason)
	}
}

func TestAGPUThatPassesItsTestIsUsed(t *testing.T) {
	for _, asked := range []string{"auto", "cuda"} {
		choice, err := device.Choose(asked, func() error { return nil })
		require.NoError(t, err)
		assert.True(t, choice.GPU, asked)
	}
}

func TestOtherNamesLeaveTheGPUAlone(t *testing.T) {
	choice, err := device.Choose("cpu", nil)
	require.NoError(t, err)
	assert.False(t, choice.GPU)
	_, err = device.Choose("tpu", nil)
	assert.ErrorContains(t, err, "auto, cpu or cuda")
}
