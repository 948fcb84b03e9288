package resolvers

import (
	"context"

	"github.com/winegraph/winegraph/graph/model"
	"github.com/winegraph/winegraph/internal/analysis/cookbook"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/cypher"
)

func (r queryResolver) Cypher(ctx context.Context, statement string, parameters any, maxRows int) (*model.CypherResult, error) {
	named, isObject := parameters.(map[string]any)
	if parameters != nil && !isObject {
		return nil, kg.InvalidField("parameters", `the parameters are an object, such as {"points": 90}`)
	}
	if maxRows < 1 || maxRows > cypher.DefaultRows {
		return nil, kg.InvalidField("maxRows", "maxRows is from 1 to %d; POST /cypher streams more", cypher.DefaultRows)
	}
	result, err := r.services.Cypher.Collect(ctx, cypher.Query{Statement: statement, Parameters: named, Limits: cypher.Limits{Rows: maxRows}})
	if err != nil {
		return nil, err
	}
	answer := &model.CypherResult{Columns: result.Columns, Rows: result.Rows, Truncated: result.Truncated, Warnings: result.Warnings}
	if result.Plan != nil {
		answer.Plan = result.Plan
	}
	return answer, nil
}

func (queryResolver) CypherCookbook(context.Context) (recipes []*model.CypherRecipe, _ error) {
	for _, r := range cookbook.Recipes() {
		recipes = append(recipes, &model.CypherRecipe{Title: r.Title, Description: r.Description, Statement: r.Statement, Parameters: r.Parameters})
	}
	return recipes, nil
}
