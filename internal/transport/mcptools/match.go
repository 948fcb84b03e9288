package mcptools

import (
	"context"

	"github.com/winegraph/winegraph/internal/search"
	"github.com/winegraph/winegraph/kg"
)

type matchInput struct {
	Title   string `json:"title" jsonschema:"the wine's whole name"`
	Winery  string `json:"winery,omitempty"`
	Vintage *int   `json:"vintage,omitempty" jsonschema:"taken from the title if left out"`
	Limit   size   `json:"limit,omitempty"`
}

type matchOutput struct {
	Candidates []candidate `json:"candidates"`
}

type candidate struct {
	hit
	Confidence float64 `json:"confidence" jsonschema:"the probability that this is the wine; if all are low, the graph lacks it"`
	Reason     string  `json:"reason" jsonschema:"the weightiest difference between the names"`
}

func (t *Tools) match(ctx context.Context, in matchInput) (matchOutput, error) {
	view, sought := t.Mirror.View(), kg.Record{WineFacts: kg.WineFacts{Title: in.Title, Vintage: in.Vintage}, Winery: in.Winery}
	// All wines compete, so that one in stock gains no confidence from the absence of a likelier one.
	found, err := t.Search.MatchWine(ctx, view, sought, search.MaxCandidates)
	out := matchOutput{[]candidate{}}
	for _, c := range found {
		offer, err := stocked(ctx, view, c.Wine.ID)
		if err != nil {
			return out, err
		}
		if len(out.Candidates) < in.Limit.orDefault() && (offer != nil || stockOf(ctx) == nil) {
			out.Candidates = append(out.Candidates, candidate{hitOf(ctx, view, c.Wine, offer), c.Confidence, c.Reason})
		}
	}
	return out, err
}
