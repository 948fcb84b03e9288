package mcptools

import (
	"context"

	"github.com/winegraph/winegraph/internal/search/asking"
	"github.com/winegraph/winegraph/kg"
)

type askInput struct {
	Question string   `json:"question"`
	Earlier  []string `json:"earlierQuestions,omitempty" jsonschema:"for a follow-up such as 'cheaper', the questions before it, oldest first; 10 at most"`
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
	var previous *kg.WineFilter
	for _, question := range append(in.Earlier, in.Question) {
		answer, err := t.Asking.Ask(ctx, view, asking.Request{Question: question, Previous: previous, First: in.Limit.orDefault()})
		if err != nil {
			return out, err
		}
		previous = &answer.Filter
		out = askOutput{append([]string{}, answer.Understood...), append([]string{}, answer.Ignored...), answer.Wines.Count(), []hit{}}
		for _, h := range answer.Hits {
			out.Hits = append(out.Hits, hitOf(ctx, view, h.Wine, h.Review, h.Snippet))
		}
	}
	return out, nil
}
