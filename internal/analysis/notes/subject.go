package notes

import (
	"cmp"
	"context"
	"fmt"

	"github.com/winegraph/winegraph/internal/mirror"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml/nlp/senses"
)

// Profiler makes profiles from one view of the graph. For texts alone it needs no View.
type Profiler struct {
	View  *mirror.View
	Model *senses.Model
}

// Subject is what to profile: one of a node, a text and a filter.
type Subject struct {
	Name   string
	ID     *kg.ID
	Text   *string
	Filter *kg.ReviewFilter
}

// OfSubjects profiles what one chart can hold. A subject with no notes is an error.
func (p Profiler) OfSubjects(ctx context.Context, subjects []*Subject) ([]*Profile, error) {
	if len(subjects) > senses.MaxRadarProfiles {
		return nil, kg.Errorf(kg.LimitExceeded, "at most %d profiles can be compared, not %d", senses.MaxRadarProfiles, len(subjects))
	}
	profiles := make([]*Profile, len(subjects))
	for i, subject := range subjects {
		place := fmt.Sprintf("Profile %d", i+1)
		profile, err := p.ofSubject(ctx, subject, place)
		if err != nil {
			return nil, err
		}
		if profile == nil {
			return nil, kg.Errorf(kg.NotFound, "%.80q has no tasting notes", cmp.Or(subject.Name, place))
		}
		profile.Name, profiles[i] = cmp.Or(subject.Name, profile.Name), profile
	}
	return profiles, nil
}

func (p Profiler) ofSubject(ctx context.Context, s *Subject, place string) (*Profile, error) {
	switch hasID, hasText, hasFilter := s.ID != nil, s.Text != nil, s.Filter != nil; {
	case len(s.Name) > kg.MaxNameBytes:
		return nil, kg.Errorf(kg.LimitExceeded, "%s: a name has at most %d bytes", place, kg.MaxNameBytes)
	case hasID && !hasText && !hasFilter:
		return p.OfNode(ctx, *s.ID)
	case hasText && !hasID && !hasFilter:
		if len(*s.Text) > kg.MaxTextBytes {
			return nil, kg.Errorf(kg.LimitExceeded, "%s: a text has at most %d bytes", place, kg.MaxTextBytes)
		}
		return p.OfText("", *s.Text), nil
	case hasFilter && !hasID && !hasText:
		reviews, err := p.View.Reviews(s.Filter)
		if err != nil {
			return nil, err
		}
		return p.OfReviews(place, reviews), nil
	}
	return nil, kg.InvalidField("profiles", "%s needs exactly one of id, text and filter", place)
}

// OfNode profiles a review, or the reviews of a wine or a term. It is nil if they have no notes.
func (p Profiler) OfNode(ctx context.Context, id kg.ID) (*Profile, error) {
	if term := p.View.Term(id); term != nil {
		return p.OfReviews(term.Name, p.View.Linked(id, kg.KindReview)), nil
	}
	nodes, err := p.View.Nodes(ctx, []kg.ID{id})
	if err != nil {
		return nil, err
	}
	switch node := nodes[0].(type) {
	case *kg.Wine:
		return p.OfReviews(node.Title, p.View.Linked(id, kg.KindReview)), nil
	case *kg.Review:
		return p.OfText("", node.Text), nil
	}
	return nil, kg.Errorf(kg.NotFound, "no wine, review or term has the ID %.40q", id)
}
