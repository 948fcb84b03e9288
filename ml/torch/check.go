//go:build torch

package torch

import (
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/winegraph/winegraph/ml/neural/protocol"
	"github.com/winegraph/winegraph/ml/torch/tensor"
)

// Tolerance is how far a GPU's outputs may lie from the CPU's.
const Tolerance = 1e-4

// Measurement is how one network does on a device, on random tokens of the length of reviews.
type Measurement struct {
	Network protocol.Kind `json:"network"`
	Device  string        `json:"device"`
	// Difference is the largest between the device's outputs and the CPU's, for weights trained on the
	// device. It is nil if the device is the CPU.
	Difference *float64 `json:"difference"`
	// Trained and Predicted count reviews a second.
	Trained   float64 `json:"trainedPerSecond"`
	Predicted float64 `json:"predictedPerSecond"`
}

// Architectures has one network of each kind, at the size that winegraph trains.
func Architectures() []protocol.Architecture {
	return []protocol.Architecture{
		{Kind: protocol.HAN, Vocabulary: 6461, Embedding: 100, Hidden: 64, Dropout: 0.5, Outputs: 1},
		{Kind: protocol.LSTM, Vocabulary: 6461, Embedding: 100, Hidden: 64, Dropout: 0.5, Outputs: 1},
		{Kind: protocol.CNN, Vocabulary: 6461, Embedding: 100, Hidden: 100, Dropout: 0.5, Outputs: 1},
		{Kind: protocol.MLP, Vocabulary: 985, Hidden: 985, Dropout: 0.2, Outputs: 1},
		{
			Kind: protocol.BERT, Vocabulary: 30522, Embedding: 384, Hidden: 1536, Outputs: 1,
			Layers: 6, AttentionHeads: 12, Positions: 512, Segments: 2, Epsilon: 1e-12,
		},
	}
}

// Measure trains a network on the engine's device and then predicts with it, each for about that long.
func (e *Engine) Measure(architecture protocol.Architecture, duration time.Duration) (Measurement, error) {
	const id, batchSize = 1, 64
	result := Measurement{Network: architecture.Kind, Device: e.device.String()}
	documents := randomDocuments(architecture.Vocabulary, e.lanes*e.tokensPerChunk(architecture.Kind)/8)
	lesson := protocol.Lesson{ID: id}
	for batch := range slices.Chunk(documents[:min(len(documents), 16*batchSize)], batchSize) {
		lesson.Batches = append(lesson.Batches, protocol.Batch{Documents: batch, Targets: make([]float32, len(batch)), Rate: 1e-4})
	}
	network := protocol.Network{ID: id, Architecture: architecture, Reduced: true, Training: &protocol.Training{Seed: 1}}
	err := e.Load(network)
	if err != nil {
		return result, err
	}
	defer func() { _ = e.Unload(id) }()
	if result.Trained, err = rate(duration, func() (protocol.Answer, error) { return e.Train(lesson) }); err != nil {
		return result, err
	}

	network.Reduced, network.Training = false, nil
	if network.Weights, err = e.Export(id); err != nil {
		return result, err
	}
	if err = e.Load(network); err != nil {
		return result, err
	}
	query := protocol.Query{ID: id, Documents: documents}
	result.Predicted, err = rate(duration, func() (protocol.Answer, error) { return e.Predict(query) })
	if err == nil && e.device != tensor.CPU {
		result.Difference, err = e.differenceFromCPU(network, protocol.Query{ID: id, Documents: documents[:batchSize]})
	}
	return result, err
}

func (e *Engine) differenceFromCPU(network protocol.Network, query protocol.Query) (*float64, error) {
	reference := NewEngine(tensor.CPU, 1, 1)
	defer reference.Close()
	if err := reference.Load(network); err != nil {
		return nil, err
	}
	expected, err := reference.Predict(query)
	if err != nil {
		return nil, err
	}
	actual, err := e.Predict(query)
	difference := 0.0
	for i, output := range actual.Outputs {
		difference = max(difference, math.Abs(float64(output-expected.Outputs[i])))
	}
	return &difference, err
}

// rate counts outputs a second, after one call to warm up.
func rate(duration time.Duration, call func() (protocol.Answer, error)) (float64, error) {
	_, err := call()
	count, start := 0, time.Now()
	for err == nil && (count == 0 || time.Since(start) < duration) {
		var answer protocol.Answer
		answer, err = call()
		count += len(answer.Outputs)
	}
	return float64(count) / time.Since(start).Seconds(), err
}

// randomDocuments have two to four sentences of 3 to 16 words, of which a few are common.
func randomDocuments(vocabulary, count int) []protocol.Document {
	random := rand.New(rand.NewPCG(1, 1))
	words := rand.NewZipf(random, 1.1, 8, uint64(vocabulary-1))
	documents := make([]protocol.Document, count)
	for i := range documents {
		document := &documents[i]
		for range 2 + random.IntN(3) {
			length := 3 + random.Int32N(14)
			document.Sentences = append(document.Sentences, length)
			for range length {
				document.Tokens = append(document.Tokens, int32(words.Uint64()))
				document.Values = append(document.Values, 1)
			}
		}
	}
	return documents
}
