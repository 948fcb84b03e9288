package analysis

import (
	"context"

	"github.com/winegraph/winegraph/internal/analysis/tagging"
	"github.com/winegraph/winegraph/internal/mirror"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml/nlp/sentiment"
)

// Note is a tasting note that is not in the graph, read as the graph's are.
type Note struct {
	Record kg.Record
	kg.Reading

	tagger *tagging.Tagger
}

// Analyze reads a note. The vintage and date settle a drinking window such as "for ten years".
func (s *Service) Analyze(ctx context.Context, view *mirror.View, text string, vintage *int, date *kg.Date) (*Note, error) {
	if len(text) > kg.MaxTextBytes {
		return nil, kg.Errorf(kg.LimitExceeded, "the text has %d bytes, and the limit is %d", len(text), kg.MaxTextBytes)
	}
	tagger, err := s.tagging.At(ctx, view.Epoch)
	if err != nil {
		return nil, err
	}
	record := kg.Record{WineFacts: kg.WineFacts{Vintage: vintage}, ReviewFacts: kg.ReviewFacts{Text: text, Date: date}}
	return &Note{Record: record, Reading: tagger.Analysers.Read(&record), tagger: tagger}, nil
}

// Foods are those that the note recommends.
func (n *Note) Foods() []string { return n.tagger.Wheel.Foods(n.Record.Text) }

// Mentions are the note's descriptors, in order.
func (n *Note) Mentions() []*Mention { return mentionsIn(n.tagger, n.Record.Text) }

// Mention is a descriptor in a text.
type Mention struct {
	Start, End int
	Negated    bool
	Descriptor *kg.Descriptor
}

// Mentions finds the descriptors in a review's text.
func (s *Service) Mentions(ctx context.Context, view *mirror.View, text string) ([]*Mention, error) {
	tagger, err := s.tagging.At(ctx, view.Epoch)
	if err != nil {
		return nil, err
	}
	return mentionsIn(tagger, text), nil
}

func mentionsIn(tagger *tagging.Tagger, text string) (mentions []*Mention) {
	for _, m := range tagger.Wheel.Match(text) {
		descriptor := (*kg.Descriptor)(tagger.Descriptor(m.Descriptor))
		mentions = append(mentions, &Mention{Start: m.Start, End: m.End, Negated: m.Negated, Descriptor: descriptor})
	}
	return mentions
}

// Sentiment scores sentences and aspects.
func (s *Service) Sentiment() *sentiment.Analyzer { return s.sentiment() }

// Vader is a text's sentiment by VADER, or nil for no text.
func (s *Service) Vader(text string) *kg.Sentiment {
	if text == "" {
		return nil
	}
	return new(s.vader().Review(text))
}
