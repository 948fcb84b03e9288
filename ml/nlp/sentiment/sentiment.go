// Package sentiment scores how favourable a tasting note is. It reads words as wine critics mean
// them: "crushed", "smoke" and "tar" are no blame, and "flabby" and "lacks depth" are.
package sentiment

import (
	"math"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml/eval/metrics"
	"github.com/winegraph/winegraph/ml/nlp/text"
)

const (
	// A sum of weights of this size scores about 0.7.
	scale = 5.0
	// Sums between these two are neutral: even a plain description calls fruit "ripe".
	positiveFrom = 0.9
	negativeFrom = -0.8
)

// Analyzer scores notes. It is safe for concurrent use.
type Analyzer struct{ lexicon lexicon }

// New builds an Analyzer, in about a millisecond.
func New() *Analyzer { return &Analyzer{lexicon: newLexicon()} }

// Version changes with the lexicon.
func Version() string { return kg.Digest(opinions) }

// Review is the sentiment of a whole note.
func (a *Analyzer) Review(note string) kg.Sentiment {
	var buffer [32]finding
	total := 0.0
	for tokens := range text.BySentence(note) {
		total += sum(a.weigh(buffer[:0], note, tokens))
	}
	return sentimentOf(total)
}

// Passage is a part of a note with its sentiment. Start and End count code points.
type Passage struct {
	Text  string `json:"text"`
	Start int    `json:"start"`
	End   int    `json:"end"`
	kg.Sentiment
}

// Sentences scores each sentence of a note.
func (a *Analyzer) Sentences(note string) []Passage {
	spans, offsets := text.Sentences(note), text.NewOffsets(note)
	passages := make([]Passage, 0, len(spans))
	for tokens := range text.BySentence(note) {
		passages = append(passages, passage(note, spans[len(passages)], &offsets, sum(a.weigh(nil, note, tokens))))
	}
	return passages
}

func passage(note string, span text.Span, offsets *text.Offsets, weight float64) Passage {
	return Passage{span.Of(note), offsets.CodePoint(span.Start), offsets.CodePoint(span.End), sentimentOf(weight)}
}

func sum(found []finding) (total float64) {
	for _, each := range found {
		total += each.weight
	}
	return total
}

func sentimentOf(weight float64) kg.Sentiment {
	return kg.Sentiment{Score: metrics.Round(weight / math.Hypot(weight, scale)), Polarity: polarityOf(weight, negativeFrom, positiveFrom)}
}

func polarityOf(value, negativeFrom, positiveFrom float64) kg.Polarity {
	switch {
	case value >= positiveFrom:
		return kg.Positive
	case value <= negativeFrom:
		return kg.Negative
	}
	return kg.Neutral
}
