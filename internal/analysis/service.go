// Package analysis reads tasting notes with the graph's wheel and models, for GraphQL, MCP and the commands.
package analysis

import (
	"context"
	"sync"

	"github.com/winegraph/winegraph/internal/analysis/notes"
	"github.com/winegraph/winegraph/internal/analysis/tagging"
	"github.com/winegraph/winegraph/internal/jobs"
	"github.com/winegraph/winegraph/internal/mirror"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml/nlp/senses"
	"github.com/winegraph/winegraph/ml/nlp/sentiment"
	"github.com/winegraph/winegraph/ml/nlp/wheel"
)

// Service is safe for concurrent use.
type Service struct {
	tagging *tagging.Service
	jobs    *jobs.Runner
	// These are built on first use, since few clients ask for them.
	sentiment func() *sentiment.Analyzer
	vader     func() *sentiment.Vader
}

// New makes the service.
func New(taggers *tagging.Service, runner *jobs.Runner) *Service {
	return &Service{tagging: taggers, jobs: runner, sentiment: sync.OnceValue(sentiment.New), vader: sync.OnceValue(sentiment.NewVader)}
}

// Wheel is the one that the view's reviews are tagged with.
func (s *Service) Wheel(ctx context.Context, view *mirror.View) (*wheel.Wheel, error) {
	tagger, err := s.tagging.At(ctx, view.Epoch)
	if err != nil {
		return nil, err
	}
	return tagger.Wheel, nil
}

// Profiler uses the sense model that the view's reviews are read with.
func (s *Service) Profiler(ctx context.Context, view *mirror.View) (notes.Profiler, error) {
	tagger, err := s.tagging.At(ctx, view.Epoch)
	if err != nil {
		return notes.Profiler{}, err
	}
	return notes.Profiler{View: view, Model: tagger.Analysers.Senses}, nil
}

// Radar draws the senses of the subjects over one another, as SVG.
func (s *Service) Radar(ctx context.Context, view *mirror.View, subjects []*notes.Subject, scale notes.Scale) (string, error) {
	profiler, err := s.Profiler(ctx, view)
	if err != nil {
		return "", err
	}
	profiles, err := profiler.OfSubjects(ctx, subjects)
	if err != nil {
		return "", err
	}
	return notes.Radar(ctx, scale, profiles...)
}

// InstallSenses makes a sense model the graph's, or the built-in one if it is nil. It returns the
// job that reads the notes again, or nil if they need none.
func (s *Service) InstallSenses(ctx context.Context, model *senses.Model) (*kg.Job, error) {
	if err := s.tagging.InstallSenses(ctx, model); err != nil {
		return nil, err
	}
	return s.Retag(ctx)
}

// Retag returns the job that brings the reviews in step with the wheel and analysers, or nil if they are.
func (s *Service) Retag(ctx context.Context) (*kg.Job, error) {
	if needed, err := s.tagging.NeedsRetag(ctx); err != nil || !needed {
		return nil, err
	}
	return s.jobs.SubmitOnce(ctx, tagging.RetagJob, nil)
}
