// Package meaning embeds the graph's reviews, and tells searches how near each is to what they seek.
package meaning

import (
	"context"
	"log/slog"
	"slices"

	"github.com/winegraph/winegraph/internal/jobs"
	"github.com/winegraph/winegraph/internal/mirror"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/index"
	"github.com/winegraph/winegraph/kg/store"
	"github.com/winegraph/winegraph/ml/neural"
)

// Service is safe for concurrent use.
type Service struct {
	store    *store.Store
	jobs     *jobs.Runner
	neural   *neural.Runtime
	embedder *neural.Embedder
	log      *slog.Logger
	follower follower
}

// New makes the service, and has the runner do its jobs.
func New(graph *store.Store, runner *jobs.Runner, runtime *neural.Runtime, log *slog.Logger) *Service {
	s := &Service{store: graph, jobs: runner, neural: runtime, embedder: runtime.Embedder(), log: log}
	s.follower = follower{store: graph, turn: make(chan struct{}, 1)}
	runner.Handle(Job, s.run)
	return s
}

// OfText seeks what a text means. It returns nil for a weight of 0, at no cost.
func (s *Service) OfText(ctx context.Context, view *mirror.View, text string, weight float64) (*index.Meaning, error) {
	table, err := s.tableFor(ctx, view, weight)
	if table == nil {
		return nil, err
	}
	embedded, err := s.embedder.Embed(ctx, []string{text[:min(len(text), kg.MaxTextBytes)]})
	if err != nil {
		return nil, err
	}
	return &index.Meaning{Weight: weight, Likeness: table.likenessTo(quantise(embedded[0]))}, nil
}

// OfWine seeks what a wine's notes mean. It returns nil for a weight of 0, and needs no worker.
func (s *Service) OfWine(ctx context.Context, view *mirror.View, wine kg.ID, weight float64) (*index.Meaning, error) {
	table, err := s.tableFor(ctx, view, weight)
	if table == nil {
		return nil, err
	}
	// Sorted, the sum rounds alike on every replica.
	reviews := slices.Sorted(slices.Values(view.Linked(wine, kg.KindReview).IDs()))
	return &index.Meaning{Weight: weight, Likeness: table.likenessTo(table.mean(reviews))}, nil
}

// HasEmbeddings reports whether a search can go by meaning.
func (s *Service) HasEmbeddings(ctx context.Context, view *mirror.View) (bool, error) {
	table, err := s.follower.reach(ctx, view.Version())
	return table != nil, err
}

func (s *Service) tableFor(ctx context.Context, view *mirror.View, weight float64) (*vectors, error) {
	if weight == 0 {
		return nil, nil
	}
	if inRange := weight > 0 && weight <= 1; !inRange {
		return nil, kg.InvalidField("meaning", "meaning must be from 0 to 1, not %g", weight)
	}
	table, err := s.follower.reach(ctx, view.Version())
	if err == nil && table == nil {
		err = kg.Errorf(kg.Unavailable, "searching by meaning needs every review's embedding; run `winegraph embed` or the mutation embedReviews, and let it finish")
	}
	return table, err
}
