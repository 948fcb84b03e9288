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
	view := t.Mirror.View()
	note, err := t.Analysis.Analyze(ctx, view, in.Text, in.Vintage, nil)
	if err != nil {
		return out, err
	}
	predictions, err := t.Registry.Predict(ctx, view, note.Record, nil)
	if err != nil {
		return out, err
	}
	out = reading{Foods: note.Foods(), Reading: note.Reading, Predictions: predictionsOf(view, predictions)}
	for _, mention := range note.Mentions() {
		list := &out.Descriptors
		if mention.Negated {
			list = &out.Lacks
		}
		if name := mention.Descriptor.Name; !slices.Contains(*list, name) {
			*list = append(*list, name)
		}
	}
	return out, nil
}
