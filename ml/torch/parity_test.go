//go:build torch

package torch_test

import (
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/ml/neural/pretrained"
	"github.com/winegraph/winegraph/ml/neural/protocol"
	"github.com/winegraph/winegraph/ml/torch"
	"github.com/winegraph/winegraph/ml/torch/tensor"
)

// parityCase is what bench/neural/parity.py saw PyTorch compute.
type parityCase struct {
	Name, Encoder                            string
	Architecture                             protocol.Architecture
	Documents                                [][][]int32
	Rate                                     float64
	Steps                                    int
	Targets, Before, After, Words, Sentences []float32
}

type miniLMCase struct {
	Texts          []string
	Uncased, Cased [][]int32
	Vectors        []float32
}

func TestParityWithPyTorch(t *testing.T) {
	miniLM, err := pretrained.Hub{}.Encoder(t.Context(), pretrained.MiniLM)
	require.NoError(t, err)
	config, err := pretrained.Hub{}.Path(t.Context(), pretrained.MiniLM, "config.json")
	require.NoError(t, err)
	folder := t.TempDir()
	output, err := exec.CommandContext(t.Context(), "../../bench/neural/pytorch", "../../bench/neural/parity.py", folder, filepath.Dir(config)).CombinedOutput()
	require.NoError(t, err, string(output))
	var expected struct {
		Cases  []parityCase
		MiniLM miniLMCase
	}
	require.NoError(t, json.Unmarshal(read(t, folder, "expected.json"), &expected))
	require.Len(t, expected.Cases, 7)

	engine := newEngine(t)
	for _, c := range expected.Cases {
		t.Run(c.Name, func(t *testing.T) { c.check(t, engine, folder) })
	}
	t.Run("MiniLM", func(t *testing.T) { expected.MiniLM.check(t, engine, miniLM) })
}

func (c parityCase) check(t *testing.T, engine *torch.Engine, folder string) {
	network := c.network(t, folder)
	documents := make([]protocol.Document, len(c.Documents))
	for i, sentences := range c.Documents {
		tokens := slices.Concat(sentences...)
		documents[i] = protocol.Document{Tokens: tokens, Values: slices.Repeat([]float32{1}, len(tokens))}
		for _, sentence := range sentences {
			documents[i].Sentences = append(documents[i].Sentences, int32(len(sentence)))
		}
	}
	require.NoError(t, engine.Load(network))
	answer, err := engine.Predict(protocol.Query{Documents: documents, Attention: c.Words != nil})
	require.NoError(t, err)
	assertClose(t, "outputs", c.Before, answer.Outputs)
	if c.Words != nil {
		var words, sentences []float32
		for _, looked := range answer.Attention {
			words, sentences = append(words, looked.Words...), append(sentences, looked.Sentences...)
		}
		assertClose(t, "attention", slices.Concat(c.Words, c.Sentences), slices.Concat(words, sentences))
	}

	network.Training = &protocol.Training{}
	require.NoError(t, engine.Load(network))
	batch := protocol.Batch{Documents: documents, Targets: c.Targets, Rate: c.Rate}
	_, err = engine.Train(protocol.Lesson{Batches: slices.Repeat([]protocol.Batch{batch}, c.Steps)})
	require.NoError(t, err)
	answer, err = engine.Predict(protocol.Query{Documents: documents})
	require.NoError(t, err)
	assertClose(t, "outputs after training", c.After, answer.Outputs)
}

func (c parityCase) network(t *testing.T, folder string) protocol.Network {
	network := protocol.Network{Architecture: c.Architecture, Weights: read(t, folder, c.Name+".safetensors")}
	if c.Encoder == "" {
		return network
	}
	encoder, err := pretrained.Hub{Folder: folder}.Encoder(t.Context(), c.Encoder)
	require.NoError(t, err)
	weights, err := protocol.ParseWeights(encoder.Weights)
	require.NoError(t, err)
	outputLayer, err := protocol.ParseWeights(network.Weights)
	require.NoError(t, err)
	maps.Copy(weights, outputLayer)
	network.Weights, err = weights.File()
	require.NoError(t, err)
	network.Architecture = encoder.Architecture
	network.Architecture.Outputs = c.Architecture.Outputs
	return network
}

func (c miniLMCase) check(t *testing.T, engine *torch.Engine, encoder pretrained.Encoder) {
	uncased, err := pretrained.NewWordPiece(encoder.Pieces, true)
	require.NoError(t, err)
	cased, err := pretrained.NewWordPiece(encoder.Pieces, false)
	require.NoError(t, err)
	var documents []protocol.Document
	for i, text := range c.Texts {
		assert.Equal(t, c.Uncased[i], uncased.Encode(text, 256), text)
		assert.Equal(t, c.Cased[i], cased.Encode(text, 256), text)
		documents = append(documents, protocol.Document{Tokens: c.Uncased[i]})
	}
	require.NoError(t, engine.Load(protocol.Network{Architecture: encoder.Architecture, Weights: encoder.Weights}))
	answer, err := engine.Predict(protocol.Query{Documents: documents})
	require.NoError(t, err)
	assertClose(t, "vectors", c.Vectors, answer.Outputs)
}

func assertClose(t *testing.T, what string, expected, actual []float32) {
	t.Helper()
	require.Len(t, actual, len(expected))
	var largest float32
	for i := range expected {
		largest = max(largest, expected[i]-actual[i], actual[i]-expected[i])
	}
	t.Logf("%s differ by at most %.1e", what, largest)
	assert.LessOrEqual(t, float64(largest), torch.Tolerance, what)
}

func newEngine(t *testing.T) *torch.Engine {
	device := tensor.CPU
	if tensor.Probe(tensor.CUDA) == nil {
		device = tensor.CUDA
	}
	engine := torch.NewEngine(device, 2, 1)
	t.Cleanup(engine.Close)
	return engine
}

func read(t *testing.T, folder, name string) []byte {
	file, err := os.ReadFile(filepath.Join(folder, name))
	require.NoError(t, err)
	return file
}
