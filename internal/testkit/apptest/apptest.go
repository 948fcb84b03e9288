// Package apptest runs the real server and commands on an empty Neo4j. A package that uses it
// calls neo4jtest.Main from its TestMain.
package apptest

import (
	"bytes"
	"context"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/neo4j/neo4j-go-driver/v5/neo4j"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/internal/app"
	"github.com/winegraph/winegraph/internal/catalog"
	"github.com/winegraph/winegraph/internal/catalog/sample"
	"github.com/winegraph/winegraph/internal/cli"
	"github.com/winegraph/winegraph/internal/testkit/neo4jtest"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/local"
	"github.com/winegraph/winegraph/kg/store"
)

// AdminKey is that of every test server.
const AdminKey = "wg_test_admin_key_0123456789"

// Graph is an empty database with a data folder, for one test.
type Graph struct {
	t testing.TB
	// Config and Serving may be changed before Serve.
	Config  app.Config
	Serving app.Serving
	driver  neo4j.DriverWithContext
}

// NewGraph waits its turn for the test Neo4j.
func NewGraph(t testing.TB) *Graph {
	t.Helper()
	server := neo4jtest.Empty(t)
	return newGraph(t, t.TempDir(), store.Config{URI: server.URI, User: server.User, Password: server.Password})
}

// NewManagedGraph has a managed Neo4j to itself, for a test that brings more than is quick to wipe.
func NewManagedGraph(t testing.TB) *Graph {
	t.Helper()
	return Join(t, t.TempDir())
}

// Join is the graph of a data folder's managed Neo4j, which it starts if need be.
func Join(t testing.TB, data string) *Graph {
	t.Helper()
	server, err := local.Start(t.Context(), local.Config{Dir: filepath.Join(data, "neo4j"), Heap: "1g", PageCache: "512m", Light: true})
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, server.Close()) })
	return newGraph(t, data, store.Config{URI: server.URI, User: server.User, Password: server.Password})
}

// NewDataFolder has no graph yet, so a server on it shows the sample. Only Serve works on it.
func NewDataFolder(t testing.TB) *Graph {
	return &Graph{
		t: t, Serving: app.Serving{Listen: "127.0.0.1:0", AdminKey: AdminKey},
		Config: app.Config{Data: t.TempDir(), Managed: local.Config{Heap: "512m", PageCache: "128m", Light: true}},
	}
}

func newGraph(t testing.TB, data string, server store.Config) *Graph {
	t.Helper()
	driver, err := neo4j.NewDriverWithContext(server.URI, neo4j.BasicAuth(server.User, server.Password, ""))
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, driver.Close(context.Background())) })
	g := &Graph{t: t, driver: driver, Serving: app.Serving{Listen: "127.0.0.1:0"}, Config: app.Config{Data: data, CacheMB: 64, Neo4j: server}}
	g.Serving.AdminKey = AdminKey
	return g
}

// Cypher runs a statement directly over Bolt, as an analyst would.
func (g *Graph) Cypher(statement string, params map[string]any) [][]any {
	g.t.Helper()
	result, err := neo4j.ExecuteQuery(g.t.Context(), g.driver, statement, params, neo4j.EagerResultTransformer)
	require.NoError(g.t, err)
	rows := make([][]any, len(result.Records))
	for i, record := range result.Records {
		rows[i] = record.Values
	}
	return rows
}

// Flags point a command at the graph.
func (g *Graph) Flags() []string {
	c := g.Config
	return []string{"--data", c.Data, "--neo4j-uri", c.Neo4j.URI, "--neo4j-user", c.Neo4j.User, "--neo4j-password", c.Neo4j.Password}
}

// Output is what a command left.
type Output struct {
	Stdout, Stderr string
	Status         int
}

// Run runs a command on the graph, with the given standard input.
func (g *Graph) Run(stdin string, args ...string) Output {
	var stdout, stderr bytes.Buffer
	status := cli.Run(g.t.Context(), append(args, g.Flags()...), strings.NewReader(stdin), &stdout, &stderr)
	return Output{stdout.String(), stderr.String(), status}
}

// MustRun runs a command that must succeed, and returns its standard output.
func (g *Graph) MustRun(args ...string) string {
	g.t.Helper()
	output := g.Run("", args...)
	require.Zero(g.t, output.Status, output.Stderr)
	return output.Stdout
}

// File writes a file that lasts as long as the test.
func File(t testing.TB, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

// SampleFile holds the sample reviews.
func SampleFile(t testing.TB) string { return File(t, sample.Name, string(sample.CSV())) }

// Server is a running server.
type Server struct {
	*app.Server
	Client
	// Stop is also called when the test ends.
	Stop func()
}

// Serve imports the files, and returns when the server is ready. A second call starts a replica.
func (g *Graph) Serve(files ...string) *Server {
	g.t.Helper()
	serving, ready := g.Serving, make(quietWatcher, 1)
	serving.Watcher = ready
	for _, path := range files {
		serving.Files = append(serving.Files, catalog.File{Path: path})
	}
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan error, 1)
	log := slog.New(slog.NewTextHandler(g.t.Output(), &slog.HandlerOptions{Level: slog.LevelWarn}))
	go func(config app.Config) { ended <- app.Serve(ctx, config, serving, log) }(g.Config)
	select {
	case err := <-ended:
		cancel()
		require.FailNow(g.t, "the server did not start", "%v", err)
		return nil
	case server := <-ready:
		stop := sync.OnceFunc(func() {
			cancel()
			require.NoError(g.t, <-ended)
		})
		g.t.Cleanup(stop)
		return &Server{Server: server, Stop: stop, Client: Client{T: g.t, URL: "http://" + server.Address.String(), Key: AdminKey}}
	}
}

// quietWatcher shows nothing, and hands over the server when it is ready.
type quietWatcher chan *app.Server

func (quietWatcher) Import(ctx context.Context, a *app.App, file catalog.File) error {
	_, err := a.Catalog.Import(ctx, file)
	return err
}

func (quietWatcher) Finish(ctx context.Context, a *app.App, job *kg.Job) (*kg.Job, error) {
	return a.Jobs.Finish(ctx, job.ID, nil)
}

func (w quietWatcher) Ready(server *app.Server) { w <- server }
