package tagging

import (
	"context"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/store"
	"github.com/winegraph/winegraph/ml/aging"
)

// Analysers are what reads a note besides the wheel.
type Analysers struct{}

// LoadAnalysers makes those that the graph is set to use.
func LoadAnalysers(context.Context, store.Reader) (*Analysers, error) { return &Analysers{}, nil }

// Version changes whenever Read would give another result, which has the graph re-tagged.
func (*Analysers) Version() string { return "1" }

// Read analyses one record.
func (*Analysers) Read(record *kg.Record) kg.Reading {
	return kg.Reading{DrinkingWindow: aging.Window(record.Text, record.Vintage, record.Date)}
}
