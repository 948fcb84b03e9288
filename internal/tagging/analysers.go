package tagging

import (
	"context"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/blob"
	"github.com/winegraph/winegraph/kg/store"
	"github.com/winegraph/winegraph/ml/aging"
	"github.com/winegraph/winegraph/ml/senses"
	"github.com/winegraph/winegraph/ml/sentiment"
)

// Analysers are what reads a note besides the wheel.
type Analysers struct {
	Senses    *senses.Model
	Sentiment *sentiment.Analyzer
}

// LoadAnalysers makes those that the graph is set to use.
func LoadAnalysers(context.Context, store.Reader, *blob.Store) (*Analysers, error) {
	return &Analysers{Senses: senses.Default(), Sentiment: sentiment.New()}, nil
}

// Version changes whenever Read would give another result, which has the graph re-tagged.
func (*Analysers) Version() string { return "1" }

// Read analyses one record. A review without a note has no reading.
func (a *Analysers) Read(record *kg.Record) kg.Reading {
	if record.Text == "" {
		return kg.Reading{}
	}
	return kg.Reading{
		DrinkingWindow: aging.Window(record.Text, record.Vintage, record.Date),
		Senses:         new(a.Senses.Chances(record.Text)),
		Sentiment:      new(a.Sentiment.Review(record.Text)),
	}
}
