package tagging

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/store"
	"github.com/winegraph/winegraph/ml/nlp/aging"
	"github.com/winegraph/winegraph/ml/nlp/palate"
	"github.com/winegraph/winegraph/ml/nlp/senses"
	"github.com/winegraph/winegraph/ml/nlp/sentiment"
)

// settingSenses holds a user's sense model. Like the wheel it is in the graph, since no review can
// be written without it.
const settingSenses = "senses"

// rulesRevision goes up with any change to the code that changes how a review is tagged.
// Changes to the analysers' words and sentences are noticed without it.
const rulesRevision = "5"

// Analysers are what reads a note besides the wheel.
type Analysers struct {
	Senses    *senses.Model
	Sentiment *sentiment.Analyzer
	version   string
}

// NewAnalysers uses the given sense model, and needs no graph.
func NewAnalysers(model *senses.Model) *Analysers {
	return &Analysers{Senses: model, Sentiment: sentiment.New(), version: kg.Digest(rulesRevision, model.Version(), sentiment.Version(), palate.Version())}
}

// loadAnalysers makes those that the graph is set to use.
func loadAnalysers(ctx context.Context, graph store.Reader) (*Analysers, error) {
	saved, err := graph.Setting(ctx, settingSenses)
	if err != nil {
		return nil, err
	}
	if saved == "" {
		return NewAnalysers(senses.Default()), nil
	}
	model, err := senses.Load(strings.NewReader(saved))
	if err != nil {
		return nil, fmt.Errorf("the graph's sense model, which `winegraph senses reset` removes: %w", err)
	}
	return NewAnalysers(model), nil
}

// InstallSenses makes a sense model the graph's, or the built-in one if it is nil. Reviews that
// the graph has already need Retag afterwards.
func (s *Service) InstallSenses(ctx context.Context, model *senses.Model) error {
	var saved strings.Builder
	if model != nil {
		if err := model.Save(&saved); err != nil {
			return err
		}
	}
	_, err := s.store.Write(ctx, func(tx *store.Tx) error {
		return cmp.Or(tx.SetSettings(ctx, map[string]string{settingSenses: saved.String()}), tx.NextEpoch(ctx))
	})
	return err
}

// Version changes whenever Read would give another result, which has the graph re-tagged.
func (a *Analysers) Version() string { return a.version }

// Read analyses one record. A drinking window that the source gave overrules the note's.
func (a *Analysers) Read(record *kg.Record) (reading kg.Reading) {
	if record.Text != "" {
		reading = kg.Reading{
			DrinkingWindow: aging.Window(record.Text, record.Vintage, record.Date),
			Senses:         new(a.Senses.Probabilities(record.Text)),
			Sentiment:      new(a.Sentiment.Review(record.Text)),
		}
	}
	if record.SourceDrinkFrom != nil || record.SourceDrinkUntil != nil {
		reading.DrinkingWindow = &kg.DrinkingWindow{From: record.SourceDrinkFrom, Until: record.SourceDrinkUntil}
	}
	return reading
}
