package app

import (
	"context"
	"net/http"
	"sync"
	"time"

	"github.com/winegraph/winegraph/internal/access"
	"github.com/winegraph/winegraph/internal/catalog"
	"github.com/winegraph/winegraph/internal/catalog/changes"
	"github.com/winegraph/winegraph/internal/images"
	"github.com/winegraph/winegraph/internal/registry"
	"github.com/winegraph/winegraph/internal/search/asking"
	"github.com/winegraph/winegraph/internal/search/meaning"
	"github.com/winegraph/winegraph/internal/transport/explorer"
	"github.com/winegraph/winegraph/internal/transport/gallery"
	"github.com/winegraph/winegraph/internal/transport/mcptools"
	"github.com/winegraph/winegraph/internal/transport/web"
	"github.com/winegraph/winegraph/ml/nlp/sentiment"
	"github.com/winegraph/winegraph/resolvers"
)

// handler answers every request but those that the gate answers itself.
func (s *Server) handler(ctx context.Context) (http.Handler, error) {
	root, err := s.resolver()
	if err != nil {
		return nil, err
	}
	tools, err := s.Tools(ctx, root.CypherGateway, root.CypherTimeout)
	if err != nil {
		return nil, err
	}
	door, err := s.door(ctx)
	if err != nil {
		return nil, err
	}
	observer, err := s.observer(ctx)
	if err != nil {
		return nil, err
	}

	routes, export := http.NewServeMux(), web.Requiring(access.Read, web.Export(s.Exports(), s.Log))
	routes.Handle("/graphql", explorer.ToGraphiQL(web.GraphQL(root, s.Log)))
	routes.Handle(mcptools.Path, web.Requiring(access.Read, tools.Handler()))
	routes.Handle("POST /cypher", web.Requiring(access.Cypher, web.Cypher(root.CypherGateway, root.CypherTimeout, s.Log)))
	routes.Handle("GET /export", export)
	routes.Handle("POST /export", export)
	routes.Handle("GET /radar.svg", web.Requiring(access.Read, web.Radar(s.Mirror, s.Tagging)))
	routes.Handle("GET /metrics", web.Requiring(access.Read, s.withGraphGauges(observer.Metrics)))
	routes.Handle("GET /images/{file}", gallery.Handler(root.Studio, s.Log))
	explorer.Mount(routes)

	handler := door.Before(web.Routed(routes))
	if signIn := (mcptools.SignIn{Issuer: s.Serving.Issuer}); signIn.Issuer.URL != "" {
		routes.HandleFunc("GET "+mcptools.MetadataPath, signIn.Metadata)
		handler = signIn.Challenge(handler)
	}
	if !s.Serving.NoCompression {
		handler = web.Compressed(handler)
	}
	return web.WithReadiness(s.probe, observer.Around(handler)), nil
}

// resolver opens the services that only a server has, and has this process take their jobs.
func (s *Server) resolver() (*resolvers.Resolver, error) {
	studio, err := s.OpenImages()
	if err != nil {
		return nil, err
	}
	gateway, err := s.OpenCypher(s.Serving.CypherConcurrency)
	if err != nil {
		return nil, err
	}
	uploads := &catalog.Uploads{Reviews: s.Reviews, Blobs: s.Blobs, Jobs: s.Jobs, Log: s.Log}
	// An upload to the sample waits for the user's own graph.
	if !s.IsSample {
		s.Jobs.Handle(catalog.ImportJob, uploads.RunImport)
	}
	s.Jobs.Handle(catalog.UndoJob, uploads.RunUndo)
	return &resolvers.Resolver{
		Store: s.Store, Mirror: s.Mirror, ChangeLog: &changes.Log{Store: s.Store, Mirror: s.Mirror},
		Writer: s.Reviews, Uploads: uploads, ImportLoader: resolvers.NewImportLoader(s.Store),
		KeepsSample: s.IsSample && !s.standsIn(), StartOwnGraph: s.startOwnGraph,
		Runner: s.Jobs, JobScopes: jobScopes(studio),
		Tagging: s.Tagging, Registry: s.Models, Meaning: s.Meaning, Asking: asking.New(time.Now),
		Opinions: sentiment.New(), LoadVader: sync.OnceValue(sentiment.NewVader),
		Studio: studio, ImageLoaders: images.NewLoaders(s.Store),
		CypherGateway: gateway, CypherTimeout: s.Serving.CypherTimeout,
	}, nil
}

func jobScopes(studio *images.Service) map[string]access.Scope {
	scopes := map[string]access.Scope{
		catalog.ImportJob: access.Write, catalog.UndoJob: access.Write,
		registry.TrainJob: access.Train, registry.StoreJob: access.Train, registry.DeleteJob: access.Train, registry.EvaluateJob: access.Train,
		registry.SweepJob: access.Train, meaning.Job: access.Train,
	}
	for _, backend := range studio.Backends.Backends() {
		scopes[images.JobType(backend.Name())] = access.Images
	}
	return scopes
}

func (s *Server) probe(ctx context.Context) error {
	_, err := s.Store.ReadHead(ctx)
	return err
}
