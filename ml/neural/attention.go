package neural

import (
	"context"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml"
	"github.com/winegraph/winegraph/ml/neural/protocol"
	"github.com/winegraph/winegraph/ml/nlp/text"
)

// HasAttention is false for the aging tasks too: they read a cut note, whose offsets are not the original's.
func (m *model) HasAttention() bool {
	return m.architecture.Kind == protocol.HAN && !ml.IsAging(m.target.Source)
}

func (m *model) Attention(ctx context.Context, records []kg.Record) ([][]kg.SentenceAttention, error) {
	sentences := make([][]kg.SentenceAttention, len(records))
	err := m.run(ctx, records, true, func(i int, _ []float32, looked protocol.Attention) {
		sentences[i] = m.reader.(*wordReader).locate(&records[i], looked)
	})
	return sentences, err
}

// locate lays the weights over the record's text.
func (w *wordReader) locate(record *kg.Record, looked protocol.Attention) (sentences []kg.SentenceAttention) {
	whole := w.of(record)
	if facts := len(factWords(whole.facts)); facts > 0 {
		looked.Words, looked.Sentences = looked.Words[facts:], looked.Sentences[1:]
	}
	var total float64
	for _, weight := range looked.Sentences {
		total += float64(weight)
	}
	offsets := text.NewOffsets(whole.text)
	attended := func(span text.Span, weight float64) kg.Attended {
		return kg.Attended{Text: span.Of(whole.text), Start: offsets.CodePoint(span.Start), End: offsets.CodePoint(span.End), Weight: weight}
	}
	spans, words := text.Sentences(whole.text), 0
	w.walk(new(text.Tokenizer), whole.text, func(token *text.Token, opens bool) {
		if opens {
			for spans[0].End <= token.Start {
				spans = spans[1:]
			}
			sentences = append(sentences, kg.SentenceAttention{Attended: attended(spans[0], float64(looked.Sentences[len(sentences)])/total)})
		}
		sentence := &sentences[len(sentences)-1]
		sentence.Words = append(sentence.Words, attended(text.Span{Start: token.Start, End: token.End}, float64(looked.Words[words])))
		words++
	})
	return sentences
}

// AttentionFamilies names the families whose models have attention. A best has it if it kept one of them.
func AttentionFamilies() []string { return []string{"han", "spectral-han", "han-glove"} }
