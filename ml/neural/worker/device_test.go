package worker

import (
	"errors"
	"os"
	"testing"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/internal/testkit/torchworker"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml/neural/protocol"
)

// TestMain makes this program a worker with a fragileGPU, if it is started as one.
func TestMain(m *testing.M) {
	if handshake := protocol.Handshake(); os.Getenv(handshake.MagicCookieKey) == handshake.MagicCookieValue {
		plugin.Serve(&plugin.ServeConfig{HandshakeConfig: handshake, Plugins: protocol.Plugins(&fragileGPU{}), Logger: hclog.NewNullLogger()})
		return
	}
	m.Run()
}

// fragileGPU does no more work once it has met a token that is out of range, like CUDA.
type fragileGPU struct {
	protocol.Engine
	loaded, lost bool
}

func (*fragileGPU) Device() (string, error)       { return "cuda", nil }
func (*fragileGPU) DeviceReason() (string, error) { return "it is a test", nil }

func (g *fragileGPU) Load(protocol.Network) error {
	g.loaded = true
	return nil
}

func (g *fragileGPU) Predict(query protocol.Query) (protocol.Answer, error) {
	g.lost = g.lost || query.Documents[0].Tokens[0] >= vocabulary
	switch {
	case g.lost:
		return protocol.Answer{}, errors.New(protocol.DeviceLost + ": device-side assert triggered")
	case !g.loaded:
		return protocol.Answer{}, errors.New("not loaded")
	default:
		return protocol.Answer{Outputs: []float32{1}}, nil
	}
}

func TestAWorkerThatLosesItsDeviceIsReplaced(t *testing.T) {
	host := NewHost(Config{Path: os.Args[0]})
	defer host.Close()
	network := host.Open(protocol.Network{})
	_, err := network.Predict(t.Context(), []protocol.Document{sentence(vocabulary, 1)}, false)
	assert.Equal(t, kg.Unavailable, kg.CodeOf(err))
	assert.ErrorContains(t, err, "try again")
	_, err = predictOne(t, network)
	require.NoError(t, err)
}

func TestCheckDevice(t *testing.T) {
	path := torchworker.Path(t)
	assert.Equal(t, Device{Name: "cpu", Reason: "it was asked for"}, Config{Path: path, Device: "cpu"}.CheckDevice())

	t.Setenv("CUDA_VISIBLE_DEVICES", "")
	automatic := Config{Path: path}.CheckDevice()
	assert.Equal(t, "cpu", automatic.Name)
	assert.Regexp(t, "no CUDA|no NVIDIA driver|no GPU is visible|too old", automatic.Reason)

	insisting := Config{Path: path, Device: "cuda"}.CheckDevice()
	assert.Empty(t, insisting.Name)
	assert.Contains(t, insisting.Reason, "cuda was asked for, but "+automatic.Reason)

	assert.Contains(t, Config{Path: path + "-absent"}.CheckDevice().Reason, "make torch")
}
