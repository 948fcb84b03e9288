package papers

import (
	"context"
	"os"

	"github.com/winegraph/winegraph/kg"
	files "github.com/winegraph/winegraph/kg/ingest/table"
	"github.com/winegraph/winegraph/ml/eval/table"
	"github.com/winegraph/winegraph/ml/nlp/senses"
	"github.com/winegraph/winegraph/ml/nlp/sentiment"
)

// LabelledAmong reads those of the files that hold labelled sentences, and returns the other paths.
func LabelledAmong(ctx context.Context, paths []string, encoding string) (sentences []senses.Sentence, others []string, err error) {
	for _, path := range paths {
		if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
			others = append(others, path)
			continue
		}
		read, err := senses.ReadSentences(ctx, path, encoding)
		switch {
		case files.IsForeign(err):
			others = append(others, path)
		case err != nil:
			return nil, nil, err
		}
		sentences = append(sentences, read...)
	}
	return sentences, others, nil
}

// Senses repeats the paper on sensory viewpoints: its models on labelled sentences, and its
// regions on reviews. Either may be missing.
func Senses(ctx context.Context, sentences []senses.Sentence, records []kg.Record) (tables []table.Table, err error) {
	builtIn := senses.Default()
	if len(sentences) > 0 {
		if tables, err = senses.PaperTables(ctx, sentences); err != nil {
			return nil, err
		}
		tables = append(tables, senses.ResultsTable("The built-in models, which were not trained on these sentences", builtIn.Test(sentences)))
	}
	if len(records) > 0 {
		tables = append(tables, builtIn.RegionsTable(records))
		if len(sentences) == 0 {
			tables[0].Notef("Tables 1 and 2 need a file with the columns sentence, vision, smell, taste and touch.")
		}
	}
	return tables, nil
}

// Sentiment repeats the comparison of sentiment analysers on reviews, and measures them on the
// sentences that have a polarity. Either may be missing.
func Sentiment(sentences []senses.Sentence, records []kg.Record) (tables []table.Table) {
	analyzer, vader := sentiment.New(), sentiment.NewVader()
	if len(records) > 0 {
		tables = analyzer.PaperTables(vader, records)
	}
	var texts []string
	var labels []kg.Polarity
	for _, sentence := range sentences {
		if sentence.Polarity != "" {
			texts, labels = append(texts, sentence.Text), append(labels, sentence.Polarity)
		}
	}
	if len(texts) > 0 {
		tables = append(tables, analyzer.PolarityTable(vader, texts, labels))
	}
	return tables
}
