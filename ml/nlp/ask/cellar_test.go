package ask_test

import (
	"context"
	"sync"

	"github.com/winegraph/winegraph/internal/analysis/inmemory"
	"github.com/winegraph/winegraph/internal/analysis/tagging"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/gazetteer"
	"github.com/winegraph/winegraph/kg/ingest"
	"github.com/winegraph/winegraph/ml/eval"
	"github.com/winegraph/winegraph/ml/nlp/ask"
	"github.com/winegraph/winegraph/ml/nlp/senses"
	"github.com/winegraph/winegraph/ml/nlp/wheel"
)

var parser = sync.OnceValue(func() *ask.Parser { return ask.NewParser(wheel.Default()) })

// cellar is a small graph of invented wines.
var cellar = sync.OnceValue(func() inmemory.Graph {
	corpus, err := eval.ReadFiles(context.Background(), []string{"testdata/cellar.csv"}, ingest.Options{})
	if err != nil {
		panic(err)
	}
	return inmemory.New(corpus.Records, tagging.NewTagger(wheel.Default(), tagging.NewAnalysers(senses.Default())))
})

func asked(text string, previous *kg.WineFilter) ask.Question {
	return ask.Question{Text: text, Previous: previous, Graph: cellar().Snapshot, Among: cellar().AllWines(), Gazetteer: gazetteer.BuiltIn(), Year: 2026}
}
