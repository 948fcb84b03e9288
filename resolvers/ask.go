package resolvers

import (
	"context"

	"github.com/winegraph/winegraph/graph"
	"github.com/winegraph/winegraph/graph/model"
	"github.com/winegraph/winegraph/internal/search"
	"github.com/winegraph/winegraph/kg"
)

type answerResolver struct{ *Resolver }

func (r *Resolver) Answer() graph.AnswerResolver { return answerResolver{r} }

func (r queryResolver) Ask(
	ctx context.Context, question string, within, filter *kg.WineFilter, first, skip int, weight float64,
) (*model.Answer, error) {
	request := search.Request{Within: within, Filter: filter, First: first, Skip: skip, Meaning: weight}
	answer, err := r.services.Search.Ask(ctx, viewOf(ctx), []string{question}, request)
	if err != nil {
		return nil, err
	}
	return &model.Answer{
		Intent: answer.Intent, Text: answer.Text, Understood: answer.Understood, Ignored: answer.Ignored, Unmet: answer.Unmet,
		Filter: answer.Filter, TotalCount: answer.Wines.Count(), Hits: answer.Hits,
		Facets: &model.Facets{Selection: answer.Wines, Filter: &answer.Filter, Reselect: answer.Refilter},
	}, nil
}

func (answerResolver) Wines(
	ctx context.Context, answer *model.Answer, orderBy *kg.Order, first *int, after *string, last *int, before *string,
) (*model.WineConnection, error) {
	return facetedConnection(ctx, answer.Facets, orderBy, window(first, after, last, before))
}
