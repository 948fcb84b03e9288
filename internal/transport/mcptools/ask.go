package mcptools

import (
	"context"

	"github.com/winegraph/winegraph/internal/search"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml/nlp/ask"
)

type askInput struct {
	Question string   `json:"question"`
	Earlier  []string `json:"earlierQuestions,omitempty" jsonschema:"for a follow-up such as 'cheaper', the questions before it, oldest first; 10 at most"`
	Within   filter   `json:"within,omitzero" jsonschema:"limits the wines, whatever the questions say"`
	Meaning  weight   `json:"meaning,omitempty"`
	Limit    size     `json:"limit,omitempty"`
}

type askOutput struct {
	Intent     ask.Intent `json:"intent" jsonschema:"FIND, SIMILAR, EXPLAIN, or NONE if it is not about wine"`
	Text       string     `json:"text" jsonschema:"the explanation, what was found, or why nothing was"`
	Unmet      []string   `json:"unmet" jsonschema:"demands that the graph cannot check; offer no wine for them"`
	Understood []string   `json:"understood"`
	Ignored    []string   `json:"ignored" jsonschema:"parts of the question that did not narrow the answer; tell the user"`
	TotalCount int        `json:"totalCount" jsonschema:"wines that meet what was understood"`
	Hits       []hit      `json:"hits"`
}

func (t *Tools) ask(ctx context.Context, in askInput) (out askOutput, _ error) {
	const maxEarlier = 10
	if len(in.Earlier) > maxEarlier {
		return out, kg.Errorf(kg.LimitExceeded, "give at most %d earlier questions", maxEarlier)
	}
	view := t.Mirror.View()
	within, err := in.Within.wines(ctx, view)
	if err != nil {
		return out, err
	}
	request := search.Request{Within: within, First: in.Limit.orDefault(), Meaning: float64(in.Meaning)}
	answer, err := t.Search.Ask(ctx, view, append(in.Earlier, in.Question), request)
	if err != nil {
		return out, err
	}
	return askOutput{
		Intent: answer.Intent, Text: answer.Text, Unmet: answer.Unmet, Understood: answer.Understood, Ignored: answer.Ignored,
		TotalCount: answer.Wines.Count(), Hits: quotedHits(ctx, view, answer.Hits),
	}, nil
}
