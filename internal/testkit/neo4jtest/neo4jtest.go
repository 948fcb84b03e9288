// Package neo4jtest lends tests a real, empty Neo4j. All of a checkout's test packages take
// turns on one server, which stops by itself a little after the last of them.
package neo4jtest

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/gofrs/flock"
	"github.com/neo4j/neo4j-go-driver/v5/neo4j"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/internal/testkit/shared"
	"github.com/winegraph/winegraph/kg/local"
)

// VersionVariable names the environment variable that picks another Neo4j release for the tests.
const VersionVariable = "WINEGRAPH_TEST_NEO4J_VERSION"

// Server is where the test's Neo4j answers.
type Server struct {
	URI, User, Password string
}

// Main is the TestMain of every package that uses Empty or starts a managed Neo4j.
func Main(m *testing.M) {
	local.SuperviseIfAsked()
	os.Exit(m.Run())
}

// Empty gives the test sole use of a Neo4j without nodes until the test ends. Constraints and
// indexes of earlier tests remain, since making them again is slow; see DropSchema.
// Calling it again before then, as in a subtest, waits forever.
func Empty(t testing.TB) Server {
	t.Helper()
	version := os.Getenv(VersionVariable)
	dir := filepath.Join(shared.Checkout(t), ".cache", "neo4jtest"+version)
	managed, err := local.Start(t.Context(), local.Config{
		Dir: dir, Version: version, Heap: "1g", PageCache: "256m", Light: true, Linger: 2 * time.Minute,
	})
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, managed.Close()) })
	awaitTurn(t, filepath.Join(dir, "turn.lock"))

	server := Server{URI: managed.URI, User: managed.User, Password: managed.Password}
	server.Run(t, "MATCH (n) CALL (n) { DETACH DELETE n } IN TRANSACTIONS OF 5000 ROWS", nil)
	return server
}

func awaitTurn(t testing.TB, path string) {
	t.Helper()
	turn := flock.New(path)
	require.NoError(t, turn.Lock())
	t.Cleanup(func() { turn.Close() })
}

// Run runs one statement in a transaction of its own and returns its rows.
func (s Server) Run(t testing.TB, statement string, parameters map[string]any) []map[string]any {
	t.Helper()
	ctx := context.WithoutCancel(t.Context()) // Cleanups may call it too.
	driver, err := neo4j.NewDriverWithContext(s.URI, neo4j.BasicAuth(s.User, s.Password, ""))
	require.NoError(t, err)
	defer driver.Close(ctx)
	session := driver.NewSession(ctx, neo4j.SessionConfig{DatabaseName: "neo4j"})
	defer session.Close(ctx)
	result, err := session.Run(ctx, statement, parameters)
	require.NoError(t, err, statement)
	var rows []map[string]any
	for result.Next(ctx) {
		rows = append(rows, result.Record().AsMap())
	}
	require.NoError(t, result.Err(), statement)
	return rows
}

// DropSchema removes every constraint and index that earlier tests made.
func (s Server) DropSchema(t testing.TB) {
	t.Helper()
	drop := func(kind, listing string) {
		for _, row := range s.Run(t, listing, nil) {
			s.Run(t, fmt.Sprintf("DROP %s `%s`", kind, strings.ReplaceAll(row["name"].(string), "`", "``")), nil)
		}
	}
	drop("CONSTRAINT", "SHOW CONSTRAINTS YIELD name")
	drop("INDEX", "SHOW INDEXES YIELD name, type WHERE type <> 'LOOKUP' RETURN name")
}
