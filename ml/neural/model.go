package neural

import (
	"context"
	"encoding/gob"
	"io"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml"
	"github.com/winegraph/winegraph/ml/neural/protocol"
	"github.com/winegraph/winegraph/ml/neural/worker"
	"github.com/winegraph/winegraph/ml/nlp/text"
)

// model is any one network behind ml.Model.
type model struct {
	runtime  *Runtime
	seed     uint64
	schedule schedule
	reader   reader
	target   target

	device       string
	architecture protocol.Architecture
	weights      []byte
	network      *worker.Network
}

func (m *model) open(architecture protocol.Architecture, weights []byte) {
	m.architecture, m.weights = architecture, weights
	m.network = m.runtime.host.Open(protocol.Network{Architecture: architecture, Weights: weights})
}

func (m *model) Device() string { return m.device }

func (m *model) Close() error {
	if m.network != nil {
		m.network.Close()
	}
	return nil
}

func (m *model) Predict(ctx context.Context, records []kg.Record) ([][]kg.Estimate, error) {
	estimates := make([][]kg.Estimate, len(records))
	err := m.run(ctx, records, false, func(i int, row []float32, _ protocol.Attention) {
		estimates[i] = m.target.estimates(row)
	})
	return estimates, err
}

// run passes the results for each readable record to use, which is called from several goroutines.
// Records go in chunks, so that one is being tokenised while the worker has the others.
func (m *model) run(ctx context.Context, records []kg.Record, attention bool, use func(i int, row []float32, looked protocol.Attention)) error {
	const chunksAtOnce = 4
	size := 1024
	if m.architecture.Kind == protocol.BERT {
		size = 256
	}
	chunk := func(ctx context.Context, start int) error {
		var tokenizer text.Tokenizer
		var documents []protocol.Document
		var indexes []int
		for i := start; i < min(start+size, len(records)); i++ {
			if document := m.reader.read(&tokenizer, &records[i]); len(document.Tokens) > 0 {
				documents, indexes = append(documents, document), append(indexes, i)
			}
		}
		answer, err := m.network.Predict(ctx, documents, attention)
		if err != nil {
			return err
		}
		for n, row := range rows(answer.Outputs, len(documents)) {
			var looked protocol.Attention
			if attention {
				looked = answer.Attention[n]
			}
			use(indexes[n], row, looked)
		}
		return nil
	}
	if len(records) <= size {
		return chunk(ctx, 0)
	}
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(chunksAtOnce)
	for start := 0; start < len(records); start += size {
		group.Go(func() error {
			if err := running.Err(); err != nil {
				return err
			}
			return chunk(running, start)
		})
	}
	return group.Wait()
}

// Explain weighs each term by how far the answer moves when the term is left out.
func (m *model) Explain(ctx context.Context, record kg.Record, task kg.Task) ([]kg.Driver, error) {
	if !slices.Contains(m.target.Tasks, task) {
		return nil, kg.InvalidField("task", "the model was not trained for %s", task)
	}
	documents := []protocol.Document{m.reader.read(new(text.Tokenizer), &record)}
	if len(documents[0].Tokens) == 0 {
		return nil, nil
	}
	var drivers []kg.Driver
	for _, omitted := range m.reader.omissions(&record) {
		if len(omitted.document.Tokens) > 0 && !slices.Equal(omitted.document.Tokens, documents[0].Tokens) {
			documents, drivers = append(documents, omitted.document), append(drivers, kg.Driver{Term: omitted.term})
		}
	}
	answer, err := m.network.Predict(ctx, documents, false)
	if err != nil {
		return nil, err
	}
	outputs := rows(answer.Outputs, len(documents))
	whole := outputs[0]
	for i := range drivers {
		drivers[i].Weight = m.target.support(whole, whole) - m.target.support(outputs[i+1], whole)
	}
	return ml.Strongest(drivers), nil
}

// savedModel is followed by the reader. The weights are float32 safetensors, whatever device made them.
type savedModel struct {
	Architecture protocol.Architecture
	Target       target
	Weights      []byte
}

func (m *model) Save(w io.Writer) error {
	encoder := gob.NewEncoder(w)
	if err := encoder.Encode(savedModel{m.architecture, m.target, m.weights}); err != nil {
		return err
	}
	return encoder.Encode(m.reader)
}

// Load needs no worker, so a server without one still starts and says what is missing when asked.
func (m *model) Load(r io.Reader) error {
	var saved savedModel
	decoder := gob.NewDecoder(r)
	if err := decoder.Decode(&saved); err != nil {
		return err
	}
	if err := decoder.Decode(m.reader); err != nil {
		return err
	}
	if len(saved.Weights) == 0 || !slices.Equal(saved.Target.Tasks, m.target.Tasks) {
		return ml.ErrIncomplete
	}
	m.target = saved.Target
	m.open(saved.Architecture, saved.Weights)
	return m.reader.index()
}
