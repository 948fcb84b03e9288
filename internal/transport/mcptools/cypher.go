package mcptools

import (
	"context"
	"slices"
	"strings"

	"github.com/winegraph/winegraph/internal/analysis/cookbook"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/cypher"
	"github.com/winegraph/winegraph/kg/store"
)

const (
	cypherRows  = 200
	cypherBytes = 32 << 10
)

type cypherInput struct {
	Statement  string         `json:"statement"`
	Parameters map[string]any `json:"parameters,omitempty"`
}

type cypherOutput struct {
	Columns   []string `json:"columns"`
	Rows      [][]any  `json:"rows"`
	Truncated bool     `json:"truncated" jsonschema:"the result was cut at 200 rows or 32 KiB; aggregate, or return less"`
	Warnings  []string `json:"warnings,omitempty"`
	Plan      string   `json:"plan,omitempty"`
}

func (t *Tools) cypher(ctx context.Context, in cypherInput) (cypherOutput, error) {
	result, err := t.Cypher.Collect(ctx, cypher.Query{
		Statement: in.Statement, Parameters: in.Parameters,
		Limits: cypher.Limits{Rows: cypherRows, Bytes: cypherBytes},
	})
	if err != nil {
		return cypherOutput{}, err
	}
	out := cypherOutput{Columns: result.Columns, Rows: result.Rows, Truncated: result.Truncated, Warnings: result.Warnings}
	if result.Plan != nil {
		out.Plan = result.Plan.String()
	}
	return out, nil
}

type schemaInput struct {
	Example string `json:"example,omitempty" jsonschema:"one of moreExamples, to see its statement"`
}

type schemaOutput struct {
	Labels        map[string][]string `json:"labels" jsonschema:"each with its properties"`
	Relationships []string            `json:"relationships"`
	Notes         []string            `json:"notes"`
	Examples      []example           `json:"examples"`
	MoreExamples  []string            `json:"moreExamples"`
}

type example struct {
	Title      string `json:"title"`
	Statement  string `json:"statement"`
	Parameters any    `json:"parameters"`
}

func (t *Tools) schema(_ context.Context, in schemaInput) (schemaOutput, error) {
	schema := store.GraphSchema()
	out := schemaOutput{Labels: schema.Labels, Relationships: schema.Patterns(), Notes: []string{
		"A wine links to its narrowest region; follow WITHIN*0.. for a wider one, and take DISTINCT wines, since there may be several ways. Region.level is COUNTRY, PROVINCE or AREA.",
		"Follow CLONE_OF*0.. to count Prugnolo Gentile as Sangiovese, as a filter does. A Variety may have no wines: a region is KNOWN_FOR it, or a blend is a BLEND_OF it.",
		"Names match exactly, with case and accents; find_names gives the spelling. Descriptors are in lower case.",
		"MENTIONS never includes 'no oak'; that is LACKS. Follow KIND_OF*0.. to count toasty oak as oak.",
		"Unknown is null, and nulls sort first in a descending order. Wine.points is the mean of its reviews, of which it may have none. " +
			"Wine.price is its lowest in stock, or else its reviews' mean. " +
			"Leave out a Review.price where Review.priceSuspect is true, and the points and descriptors where Review.flawed is.",
		"A Seller SELLS an Offer, which OFFERS a wine at its shelf price. Leave out those where Offer.withdrawn is true.",
		"Return Review.id beside any text, so that it can be cited.",
	}}
	wanted := []string{"Rank regions", "Chart a grape by vintage", "Search the notes"}
	if in.Example != "" {
		wanted = []string{in.Example}
	}
	for _, recipe := range cookbook.Recipes() {
		if slices.ContainsFunc(wanted, func(title string) bool { return strings.EqualFold(title, recipe.Title) }) {
			out.Examples = append(out.Examples, example{recipe.Title, recipe.Statement, recipe.Parameters})
		} else {
			out.MoreExamples = append(out.MoreExamples, recipe.Title)
		}
	}
	if len(out.Examples) == 0 {
		return out, kg.Errorf(kg.NotFound, "the examples are %q", out.MoreExamples)
	}
	return out, nil
}
