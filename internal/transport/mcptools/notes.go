package mcptools

import (
	"context"
	"fmt"
	"slices"

	"github.com/winegraph/winegraph/internal/mirror"
	"github.com/winegraph/winegraph/kg"
)

type reading struct {
	Descriptors []string `json:"descriptors,omitempty"`
	Lacks       []string `json:"lacks,omitempty" jsonschema:"what the note denies, as in 'no oak'"`
	Foods       []string `json:"foods,omitempty"`
	kg.Reading
	Predictions []prediction `json:"predictions,omitempty" jsonschema:"from the words alone; low and high bound a 90% interval"`
}

type prediction struct {
	kg.Estimate
	Model string `json:"model"`
}

func predictionsOf(view *mirror.View, predictions []kg.Prediction) (shown []prediction) {
	for _, p := range predictions {
		named := prediction{p.Estimate, string(p.ModelID)}
		if model := view.Model(named.Model); model != nil {
			named.Model = fmt.Sprintf("%s, version %d", model.Name, model.Version)
		}
		shown = append(shown, named)
	}
	return shown
}

type analyzeInput struct {
	Text    string `json:"text"`
	Vintage *int   `json:"vintage,omitempty" jsonschema:"settles a drinking window such as 'for ten years'"`
}

func (t *Tools) analyze(ctx context.Context, in analyzeInput) (out reading, _ error) {
	if len(in.Text) > kg.MaxTextBytes {
		return out, kg.Errorf(kg.LimitExceeded, "the text has %d bytes, and the limit is %d", len(in.Text), kg.MaxTextBytes)
	}
	view := t.Mirror.View()
	tagger, err := t.Tagging.At(ctx, view.Epoch)
	if err != nil {
		return out, err
	}
	record := kg.Record{WineFacts: kg.WineFacts{Vintage: in.Vintage}, ReviewFacts: kg.ReviewFacts{Text: in.Text}}
	predictions, err := t.Models.PredictPromoted(ctx, view.Epoch, []kg.Record{record})
	if err != nil {
		return out, err
	}
	out = reading{Foods: tagger.Wheel.Foods(in.Text), Reading: tagger.Analysers.Read(&record), Predictions: predictionsOf(view, predictions[0])}
	for _, mention := range tagger.Wheel.Match(in.Text) {
		list := &out.Descriptors
		if mention.Negated {
			list = &out.Lacks
		}
		if name := tagger.Descriptor(mention.Descriptor).Name; !slices.Contains(*list, name) {
			*list = append(*list, name)
		}
	}
	return out, nil
}
