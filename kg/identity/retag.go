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
		t := &tags[i]
		if mentions, lacks := t.correctedFor(review); !slices.Equal(review.MentionIDs, mentions) || !slices.Equal(review.LackIDs, lacks) ||
			!slices.Equal(review.FoodIDs, t.FoodIDs) || !reflect.DeepEqual(review.Reading, t.Reading) {
			if review.Impression != t.Impression {
				p.Derive = append(p.Derive, review.WineID)
			}
			p.Reviews.update(review)
			p.tag(review, t)
		}
	}
	return &p.Plan, nil
}

// correctedFor are the descriptors that a review mentions and denies, after a curator's corrections.
func (t *Tags) correctedFor(review *kg.Review) (mentions, lacks []kg.ID) {
	added, removed := review.AddedDescriptorIDs, review.RemovedDescriptorIDs
	if len(added)+len(removed) == 0 {
		return t.MentionIDs, t.LackIDs
	}
	return kg.Distinct(append(kg.Without(t.MentionIDs, removed...), added...)), kg.Without(t.LackIDs, slices.Concat(added, removed)...)
}
