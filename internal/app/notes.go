package app

import (
	"context"
	"sync"

	"github.com/winegraph/winegraph/internal/access"
	"github.com/winegraph/winegraph/internal/transport/web"
	"github.com/winegraph/winegraph/kg/local"
	"github.com/winegraph/winegraph/ml/sentiment"
	"github.com/winegraph/winegraph/resolvers"
)

func (s *Server) wireNotes(context.Context) error {
	s.Resolver.NoteServices = resolvers.NoteServices{Opinions: sentiment.New(), LoadVader: sync.OnceValue(sentiment.NewVader)}
	s.Routes.Handle("GET /radar.svg", web.Requiring(access.Read, web.Radar(s.Mirror, s.Tagging)))
	return nil
}

// HasGraph reports whether there is a graph to open, the sample's included.
func (c Config) HasGraph() bool {
	return c.Neo4j.URI != "" || !local.IsNew(c.neo4jDir(false)) || !local.IsNew(c.neo4jDir(true))
}
