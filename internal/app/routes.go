package app

import (
	"context"
	"net/http"

	"github.com/winegraph/winegraph/internal/access"
	"github.com/winegraph/winegraph/internal/catalog"
	"github.com/winegraph/winegraph/internal/catalog/changes"
	"github.com/winegraph/winegraph/internal/registry"
	"github.com/winegraph/winegraph/internal/search/meaning"
	"github.com/winegraph/winegraph/internal/transport/explorer"
	"github.com/winegraph/winegraph/internal/transport/gallery"
	"github.com/winegraph/winegraph/internal/transport/mcptools"
	"github.com/winegraph/winegraph/internal/transport/web"
	"github.com/winegraph/winegraph/resolvers"
)

// handler answers every request but those that web.Lifecycle answers itself.
func (s *Server) handler(ctx context.Context) (http.Handler, error) {
	if err := s.openServices(); err != nil {
		return nil, err
	}
	tools, err := s.Tools(ctx)
	if err != nil {
		return nil, err
	}
	accessControl, err := s.accessControl(ctx)
	if err != nil {
		return nil, err
	}
	observer, err := s.observer(ctx)
	if err != nil {
		return nil, err
	}

	services := resolvers.Services{
		Mirror: s.Mirror, Catalog: s.Catalog, Curation: s.Curation, Changes: &changes.Log{Store: s.Store, Mirror: s.Mirror},
		Search: s.Search, Analysis: s.Analysis, Registry: s.Registry, Images: s.Images, Jobs: s.Jobs, Cypher: s.Cypher,
		Customers: s.Customers, Recommender: s.Recommender,
	}
	routes := http.NewServeMux()
	export := web.Requiring(access.Read, web.Export(s.Exports(), s.Log))
	routes.Handle("/graphql", explorer.ToGraphiQL(web.GraphQL(services, s.Log)))
	routes.Handle(mcptools.Path, web.Requiring(access.Read, tools.Handler()))
	routes.Handle("POST /cypher", web.Requiring(access.Cypher, web.Cypher(s.Cypher, s.Log)))
	routes.Handle("GET /export", export)
	routes.Handle("POST /export", export)
	routes.Handle("GET /radar.svg", web.Requiring(access.Read, web.Radar(s.Mirror, s.Analysis)))
	routes.Handle("GET /metrics", web.Requiring(access.Read, s.withGraphGauges(observer.Metrics)))
	routes.Handle("GET /images/{file}", gallery.Handler(s.Images, s.Log))
	explorer.Mount(routes)

	handler := accessControl.Middleware(web.Routed(routes))
	if signIn := (mcptools.SignIn{Issuer: s.Serving.Issuer}); signIn.Issuer.URL != "" {
		routes.HandleFunc("GET "+mcptools.MetadataPath, signIn.Metadata)
		handler = signIn.Challenge(handler)
	}
	if !s.Serving.NoCompression {
		handler = web.Compressed(handler)
	}
	return web.WithReadiness(s.probe, observer.Around(handler)), nil
}

// openServices readies what only a server has, and has this process take the jobs of uploads.
func (s *Server) openServices() error {
	if err := s.OpenImages(); err != nil {
		return err
	}
	s.Catalog.KeepsSample = s.IsSample && !s.standsIn()
	s.Catalog.OnClientReviews = s.startOwnGraph
	// An upload to the sample waits for the user's own graph.
	if !s.IsSample {
		s.Jobs.Handle(catalog.ImportJob, s.Catalog.RunImport)
	}
	s.Jobs.Handle(catalog.UndoJob, s.Catalog.RunUndo)
	s.Jobs.AllowCancel(access.Write, catalog.ImportJob, catalog.UndoJob)
	s.Jobs.AllowCancel(access.Train, registry.TrainJob, registry.StoreJob, registry.DeleteJob, registry.EvaluateJob, registry.SweepJob, meaning.Job)
	return s.OpenCypher(s.Serving.CypherConcurrency, s.Serving.CypherTimeout)
}

func (s *Server) probe(ctx context.Context) error {
	_, err := s.Store.ReadHead(ctx)
	return err
}
