package app

import (
	"cmp"
	"context"
	"net/http"
	"time"

	"github.com/winegraph/winegraph/internal/access"
	"github.com/winegraph/winegraph/internal/asking"
	"github.com/winegraph/winegraph/internal/changes"
	"github.com/winegraph/winegraph/internal/exports"
	"github.com/winegraph/winegraph/internal/transport/explorer"
	"github.com/winegraph/winegraph/internal/transport/mcptools"
	"github.com/winegraph/winegraph/internal/transport/web"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/cypher"
	"github.com/winegraph/winegraph/kg/store"
	"github.com/winegraph/winegraph/resolvers"
)

// AnalystConfig limits Cypher, and opens the server to other origins.
type AnalystConfig struct {
	CypherTimeout     time.Duration
	CypherConcurrency int
	CORSOrigins       []string
	// CacheMaxAge is how long caches may reuse the answer to a GET.
	CacheMaxAge   time.Duration
	NoCompression bool
}

// OpenCypher gives analysts their own pool of connections, until Close.
func (a *App) OpenCypher(concurrency int) (*cypher.Gateway, error) {
	server := a.Config.Neo4j
	gateway, err := cypher.Open(cypher.Config{
		URI: server.URI, User: server.User, Password: server.Password, Database: server.Database,
		Bookmarks: a.Store.Bookmarks(), Schema: store.GraphSchema(), Concurrency: concurrency, Log: a.Log,
	})
	if err == nil {
		a.OnClose(gateway.Close)
	}
	return gateway, err
}

// Exports streams reviews out of the graph.
func (a *App) Exports() *exports.Service { return &exports.Service{Store: a.Store, Mirror: a.Mirror} }

// Tools are what MCP clients call.
func (a *App) Tools(ctx context.Context, gateway *cypher.Gateway, cypherTimeout time.Duration) (*mcptools.Tools, error) {
	m, err := a.Mirror(ctx)
	return &mcptools.Tools{
		Mirror: m, Asking: asking.New(time.Now), Tagging: a.Tagging, Models: a.Models,
		Cypher: gateway, CypherTimeout: cypherTimeout, Log: a.Log,
	}, err
}

// CreateAnalystIndexes has Neo4j build them in the background. Only Cypher is slower without them.
func (a *App) CreateAnalystIndexes(ctx context.Context) {
	if _, err := a.Store.CreateLateIndexes(ctx); err != nil && ctx.Err() == nil {
		a.Log.Warn("could not create the indexes for Cypher", "error", err)
	}
}

// AwaitAnalystIndexes is for a command that would stop Neo4j before they are built.
func (a *App) AwaitAnalystIndexes(ctx context.Context) error {
	filling, err := a.Store.CreateLateIndexes(ctx)
	if err != nil || !filling {
		return err
	}
	a.Log.Info("building the indexes for Cypher (once)")
	return a.Store.AwaitIndexes(ctx)
}

func (s *Server) wireAnalysts(ctx context.Context) error {
	config := s.Serving.AnalystConfig
	if config.CypherTimeout < 0 || config.CypherConcurrency < 0 || config.CacheMaxAge < 0 {
		return kg.Errorf(kg.Invalid, "--cypher-timeout, --cypher-concurrency and --cache-max-age cannot be negative")
	}
	gateway, err := s.OpenCypher(config.CypherConcurrency)
	if err := cmp.Or(err, web.CheckOrigins(config.CORSOrigins)); err != nil {
		return err
	}
	s.Resolver.AnalystServices = resolvers.AnalystServices{
		CypherGateway: gateway, CypherTimeout: config.CypherTimeout, ChangeLog: &changes.Log{Store: s.Store, Mirror: s.Mirror},
	}
	export := web.Requiring(access.Read, web.Export(s.Exports(), s.Log))
	s.Routes.Handle("GET /export", export)
	s.Routes.Handle("POST /export", export)
	s.Routes.Handle("POST /cypher", web.Requiring(access.Cypher, web.Cypher(gateway, config.CypherTimeout, s.Log)))
	tools, err := s.Tools(ctx, gateway, config.CypherTimeout)
	if err != nil {
		return err
	}
	s.Routes.Handle("/mcp", web.Requiring(access.Read, tools.Handler()))
	s.onceReady = append(s.onceReady, s.CreateAnalystIndexes)
	return nil
}

func (s *Server) clients() web.Clients {
	return web.Clients{Keys: s.Keys, Origins: s.Serving.CORSOrigins, MaxAge: s.Serving.CacheMaxAge}
}

func (s *Server) aroundGraphQL(next http.Handler) http.Handler {
	return explorer.ToGraphiQL(s.clients().AroundGraphQL(next))
}

func (s *Server) aroundRoutes(next http.Handler) http.Handler {
	if !s.Serving.NoCompression {
		next = web.Compressed(next)
	}
	return s.clients().CORS(next)
}
