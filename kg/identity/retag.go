package identity

import (
	"context"
	"reflect"
	"slices"

	"github.com/winegraph/winegraph/kg"
)

// Retag plans each review to have the tags beside it, where it has others.
func Retag(ctx context.Context, graph Graph, reviews []*kg.Review, tags []Tags) (*Plan, error) {
	var ids []kg.ID
	for i := range tags {
		ids = append(ids, kg.IDsOf(tags[i].Terms)...)
	}
	terms, err := graph.Terms(ctx, kg.Distinct(ids))
	if err != nil {
		return nil, err
	}
	p := newPlanner(nil, "")
	for _, term := range terms {
		p.knowTerm(term)
	}
	for i, review := range reviews {
		if t := &tags[i]; !slices.Equal(review.MentionIDs, t.MentionIDs) || !slices.Equal(review.LackIDs, t.LackIDs) ||
			!slices.Equal(review.FoodIDs, t.FoodIDs) || !reflect.DeepEqual(review.Reading, t.Reading) {
			p.Reviews.update(review)
			p.tag(review, t)
		}
	}
	return &p.Plan, nil
}
