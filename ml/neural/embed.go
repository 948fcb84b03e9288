package neural

import (
	"context"
	"math"
	"sync"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml/neural/pretrained"
	"github.com/winegraph/winegraph/ml/neural/protocol"
)

// The embeddings are MiniLM's.
const (
	EmbeddingModel      = pretrained.MiniLM
	EmbeddingDimensions = 384
)

// Embedder turns texts into vectors whose dot product is their likeness in meaning. It is safe for
// concurrent use, and fetches its encoder when first asked.
type Embedder struct {
	runtime *Runtime
	mutex   sync.Mutex
	encoder *model
}

// Embedder shares the Runtime's worker.
func (r *Runtime) Embedder() *Embedder { return &Embedder{runtime: r} }

// Embed returns a vector of length one for each text, or nil for a text with no word.
func (e *Embedder) Embed(ctx context.Context, texts []string) ([][]float32, error) {
	encoder, err := e.open(ctx)
	if err != nil {
		return nil, err
	}
	records := make([]kg.Record, len(texts))
	for i, text := range texts {
		records[i].Text = text
	}
	vectors := make([][]float32, len(texts))
	err = encoder.run(ctx, records, false, func(i int, row []float32, _ protocol.Attention) { vectors[i] = normalised(row) })
	return vectors, err
}

func (e *Embedder) open(ctx context.Context) (*model, error) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	if e.encoder != nil {
		return e.encoder, nil
	}
	if err := e.runtime.Available(); err != nil {
		return nil, err
	}
	reader := &pieceReader{hub: e.runtime.config.Hub, encoder: EmbeddingModel}
	network, err := reader.learn(ctx, nil, 0)
	if err != nil {
		return nil, err
	}
	e.encoder = &model{reader: reader, architecture: network.Architecture, network: e.runtime.host.Open(network)}
	return e.encoder, nil
}

func normalised(vector []float32) []float32 {
	var squares float64
	for _, value := range vector {
		squares += float64(value) * float64(value)
	}
	scale := float32(1 / math.Sqrt(squares))
	for i := range vector {
		vector[i] *= scale
	}
	return vector
}
