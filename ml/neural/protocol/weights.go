package protocol

import (
	"encoding/binary"

	"github.com/nlpodyssey/safetensors"
)

// Weights are tensors by name.
type Weights map[string]safetensors.TensorView

// ParseWeights reads safetensors. The result shares the file's bytes.
func ParseWeights(file []byte) (Weights, error) {
	weights := Weights{}
	if len(file) == 0 {
		return weights, nil
	}
	parsed, err := safetensors.Deserialize(file)
	if err != nil {
		return nil, err
	}
	for _, tensor := range parsed.Tensors() {
		weights[tensor.Name] = tensor.TensorView
	}
	return weights, nil
}

// Put adds a float32 tensor.
func (w Weights) Put(name string, values []float32, shape ...int) error {
	data, err := binary.Append(nil, binary.LittleEndian, values)
	if err != nil {
		return err
	}
	sizes := make([]uint64, len(shape))
	for i, size := range shape {
		sizes[i] = uint64(size)
	}
	w[name], err = safetensors.NewTensorView(safetensors.F32, sizes, data)
	return err
}

// File writes the weights as safetensors.
func (w Weights) File() ([]byte, error) { return safetensors.Serialize(w, nil) }

// The word vectors of HAN, LSTM and CNN have this name, and start evenly spread within ±EmbeddingBound.
const (
	EmbeddingWeight = "embedding.weight"
	EmbeddingBound  = 0.25
)
