package app

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"github.com/winegraph/winegraph/internal/catalog"
	"github.com/winegraph/winegraph/internal/catalog/sample"
	"github.com/winegraph/winegraph/internal/registry"
	"github.com/winegraph/winegraph/internal/search/customers"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/ingest"
)

// start serves requests as soon as there is an index, so clients see an import as it goes.
func (s *Server) start(ctx context.Context, early *earlyTraining) (err error) {
	s.lifecycle.Busy("reading the graph")
	if s.Mirror, err = s.App.Mirror(ctx); err != nil {
		return err
	}
	s.Recommender = customers.NewRecommender(s.Store, s.Mirror, s.Log)
	s.Go(s.Recommender.Run)
	handler, err := s.handler(ctx)
	if err != nil {
		return err
	}
	s.lifecycle.SetHandler(handler)
	files, err := s.files()
	if err != nil {
		return err
	}
	s.lifecycle.Busy("importing")
	if err := early.register(ctx, s.App, files); err != nil {
		return err
	}
	if err := s.CatchUp(ctx, s.Serving.Watcher); err != nil {
		return err
	}
	for _, file := range files {
		file.TrustEarlier = true
		if err := s.Serving.Watcher.Import(ctx, s.App, file); err != nil {
			return err
		}
	}
	s.lifecycle.Busy("training")
	if err := s.ensureDefaultModel(ctx); err != nil {
		return err
	}
	view, err := s.Mirror.Latest(ctx)
	if err == nil && s.IsSample {
		err = s.Customers.RecordInvented(ctx, view, sample.Purchases())
	}
	if err != nil {
		return err
	}
	s.lifecycle.Ready()
	s.Serving.Watcher.Ready(s)
	s.Go(s.Mirror.WarmCache)
	s.Go(s.CreateAnalystIndexes)
	s.Go(s.Jobs.Serve)
	s.Go(s.keepUp)
	s.Go(func(ctx context.Context) { s.Search.Meaning.KeepUp(ctx, s.Mirror) })
	return nil
}

func (s *Server) files() (files []catalog.File, _ error) {
	if !s.IsSample {
		return s.Serving.Files, nil
	}
	for _, file := range sample.Files() {
		path := filepath.Join(s.Dir, file.Name)
		if err := os.WriteFile(path, []byte(file.Content), 0o600); err != nil {
			return nil, err
		}
		files = append(files, catalog.File{Path: path, Options: ingest.Options{Seller: file.Seller}})
	}
	return files, nil
}

// CatchUp brings the graph's reviews in step with its wheel and analysers, and its wines with its
// gazetteer and models, if they are not.
func (a *App) CatchUp(ctx context.Context, watcher Watcher) error {
	due, err := a.queueCatchingUp(ctx)
	for i := 0; i < len(due) && err == nil; i++ {
		_, err = watcher.Finish(ctx, a, due[i])
	}
	return err
}

func (s *Server) ensureDefaultModel(ctx context.Context) error {
	view, err := s.Mirror.Latest(ctx)
	if err != nil {
		return err
	}
	open, err := s.Store.OpenJobs(ctx)
	interrupted := slices.ContainsFunc(open, func(job *kg.Job) bool { return job.Type == registry.DefaultJob })
	if err != nil || !interrupted && !registry.DefaultIsDue(view.Models(), view.AllReviews().Count(), view.Snapshot) {
		return err
	}
	job, err := s.Jobs.SubmitOnce(ctx, registry.DefaultJob, nil)
	if err != nil {
		return err
	}
	if job, err = s.Serving.Watcher.Finish(ctx, s.App, job); job != nil && job.Ended() && err != nil {
		s.Log.Warn("serving without a new default model", "cause", err)
		return nil
	}
	return err
}
