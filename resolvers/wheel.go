package resolvers

import (
	"context"

	"github.com/winegraph/winegraph/graph"
	"github.com/winegraph/winegraph/graph/model"
	"github.com/winegraph/winegraph/internal/analysis/notes"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml/nlp/wheel"
)

// These keep the wheel's measures within the time of one request; `winegraph wheel` reads more.
const (
	maxSurveyedNotes = 5000
	maxLabelledNotes = 1000
)

type (
	wheelResolver         struct{ *Resolver }
	wheelCoverageResolver struct{ *Resolver }
)

func (r *Resolver) Wheel() graph.WheelResolver                 { return wheelResolver{r} }
func (r *Resolver) WheelCoverage() graph.WheelCoverageResolver { return wheelCoverageResolver{r} }

func (r queryResolver) Wheel(ctx context.Context) (*model.Wheel, error) {
	current, err := r.services.Analysis.Wheel(ctx, viewOf(ctx))
	return &model.Wheel{Wheel: current}, err
}

func (wheelResolver) Coverage(ctx context.Context, w *model.Wheel, filter *kg.ReviewFilter) (*wheel.Coverage, error) {
	reviews, err := viewOf(ctx).Reviews(filter)
	if err != nil {
		return nil, err
	}
	sample, err := notes.Sample(ctx, viewOf(ctx), reviews, maxSurveyedNotes)
	if err != nil {
		return nil, err
	}
	survey := w.NewSurvey()
	for _, note := range sample {
		survey.Add(note)
	}
	return new(survey.Coverage(kg.MaxPageSize)), nil
}

func (wheelCoverageResolver) Missed(_ context.Context, coverage *wheel.Coverage, first int) ([]*wheel.Count, error) {
	if err := kg.CheckPageSize("first", first); err != nil {
		return nil, err
	}
	return pointers(coverage.Missed[:min(len(coverage.Missed), first)]), nil
}

func (wheelResolver) Extraction(_ context.Context, w *model.Wheel, given []*wheel.Labelled) (*wheel.Extraction, error) {
	if len(given) > maxLabelledNotes {
		return nil, kg.Errorf(kg.LimitExceeded, "a request takes %d notes; `winegraph wheel --labels` takes more", maxLabelledNotes)
	}
	labelled := make([]wheel.Labelled, len(given))
	for i, note := range given {
		if err := note.Check(); err != nil {
			return nil, kg.Errorf(kg.CodeOf(err), "note %d: %v", i+1, err)
		}
		labelled[i] = *note
	}
	return new(w.Extraction(labelled)), nil
}
