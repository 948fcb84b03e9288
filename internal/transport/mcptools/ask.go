package mcptools

import (
	"context"

	"github.com/winegraph/winegraph/internal/search"
	"github.com/winegraph/winegraph/kg"
)

type askInput struct {
	Question string   `json:"question"`
	Earlier  []string `json:"earlierQuestions,omitempty" jsonschema:"for a follow-up such as 'cheaper', the questions before it, oldest first; 10 at most"`
	Within   filter   `json:"within,omitzero" jsonschema:"limits the wines, whatever the questions say"`
	Meaning  weight   `json:"meaning,omitempty"`
	Limit    size     `json:"limit,omitempty"`
}

type askOutput struct {
	Understood []string `json:"understood"`
	Ignored    []string `json:"ignored" jsonschema:"parts of the question that did not narrow the answer; tell the user"`
	TotalCount int      `json:"totalCount" jsonschema:"wines that meet what was understood"`
	Hits       []hit    `json:"hits"`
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
		Understood: append([]string{}, answer.Understood...), Ignored: append([]string{}, answer.Ignored...),
		TotalCount: answer.Wines.Count(), Hits: quotedHits(ctx, view, answer.Hits),
	}, nil
}
