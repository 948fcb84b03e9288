package neural

import (
	"context"
	"slices"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml"
	"github.com/winegraph/winegraph/ml/model/attributes"
	"github.com/winegraph/winegraph/ml/neural/protocol"
	"github.com/winegraph/winegraph/ml/nlp/text"
	"github.com/winegraph/winegraph/ml/nlp/wheel"
)

// attributeReader reads the wheel's feature sets.
type attributeReader struct {
	wheel   *wheel.Wheel
	task    kg.Task
	options attributes.Options
	// hidden is the units of each layer, or zero for as many as there are features, as in paper 001.
	hidden  int
	dropout float64

	Reader  *attributes.Reader
	Scaling *attributes.Scaling
}

func (a *attributeReader) learn(_ context.Context, records []*kg.Record, _ uint64) (protocol.Network, error) {
	sourced := make([]kg.Record, len(records))
	for i, record := range records {
		sourced[i].Descriptors = record.Descriptors
	}
	a.Reader = attributes.NewReader(a.wheel, sourced)
	a.Scaling = attributes.FitScaling(a.Reader, a.options, a.Reader.ReadAll(a.task, records))
	features := len(a.Scaling.Names)
	architecture := protocol.Architecture{Kind: protocol.MLP, Vocabulary: features + 1, Hidden: a.hidden, Dropout: a.dropout}
	if a.hidden == 0 {
		architecture.Hidden = min(max(features, minHidden), maxHidden)
	}
	return protocol.Network{Architecture: architecture}, nil
}

func (a *attributeReader) index() error {
	if a.Reader == nil || a.Scaling == nil {
		return ml.ErrIncomplete
	}
	return nil
}

func (a *attributeReader) readable(record *kg.Record) bool { return attributes.Readable(record) }

// read starts with a token of no value, so that a note without any attribute still gets an answer.
func (a *attributeReader) read(_ *text.Tokenizer, record *kg.Record) (document protocol.Document) {
	if !a.readable(record) {
		return document
	}
	document.Tokens, document.Values = []int32{int32(len(a.Scaling.Names))}, []float32{0}
	for _, entry := range a.Scaling.Append(nil, a.Reader.Read(a.task, record)) {
		document.Tokens, document.Values = append(document.Tokens, int32(entry.Column)), append(document.Values, entry.Value)
	}
	return document
}

func (a *attributeReader) omissions(record *kg.Record) (omissions []omission) {
	whole := a.read(nil, record)
	for i := 1; i < len(whole.Tokens); i++ {
		omissions = append(omissions, omission{a.Scaling.Names[whole.Tokens[i]], protocol.Document{
			Tokens: slices.Concat(whole.Tokens[:i], whole.Tokens[i+1:]),
			Values: slices.Concat(whole.Values[:i], whole.Values[i+1:]),
		}})
	}
	return omissions
}
