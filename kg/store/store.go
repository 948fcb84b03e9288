// Package store keeps the knowledge graph in Neo4j. All of our Cypher is here.
package store

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/neo4j/neo4j-go-driver/v5/neo4j"
	"github.com/neo4j/neo4j-go-driver/v5/neo4j/config"
	"github.com/neo4j/neo4j-go-driver/v5/neo4j/notifications"

	"github.com/winegraph/winegraph/kg"
)

// Config says where Neo4j is.
type Config struct {
	URI, User, Password string
	// Database is the user's home database if empty.
	Database string
}

// Store is a connection to one graph. It is safe for concurrent use.
type Store struct {
	Reader
	driver   neo4j.DriverWithContext
	database string
	// bookmarks make every read see what this process has written or read before, on any cluster member.
	bookmarks neo4j.BookmarkManager
	listeners listeners
	queue     queue
}

// Open connects, and readies an empty database. It refuses one that holds somebody else's
// data, or a graph of a newer format.
func Open(ctx context.Context, cfg Config) (*Store, error) {
	s, err := connect(cfg)
	if err != nil {
		return nil, err
	}
	if err := s.prepare(ctx); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

func connect(cfg Config) (*Store, error) {
	// The driver would ignore them there, and repeat them in its errors.
	if strings.Contains(cfg.URI, "@") {
		return nil, kg.Errorf(kg.Invalid, "give the user and password with --neo4j-user and WINEGRAPH_NEO4J_PASSWORD, not in the URI")
	}
	auth := neo4j.NoAuth()
	if cfg.Password != "" {
		auth = neo4j.BasicAuth(cfg.User, cfg.Password, "")
	}
	driver, err := neo4j.NewDriverWithContext(cfg.URI, auth, func(c *config.Config) {
		c.TelemetryDisabled = true
		c.NotificationsMinSeverity = notifications.DisabledLevel
		c.FetchSize = neo4j.FetchAll
		c.MaxTransactionRetryTime = 15 * time.Second
		c.ConnectionAcquisitionTimeout = 15 * time.Second
		c.ConnectionLivenessCheckTimeout = 5 * time.Second
	})
	if err != nil {
		return nil, kg.Errorf(kg.Invalid, "the Neo4j URI is not usable: %v", err)
	}
	s := &Store{driver: driver, database: cfg.Database, bookmarks: neo4j.NewBookmarkManager(neo4j.BookmarkManagerConfig{})}
	s.Reader = Reader{run: s.read}
	return s, nil
}

// Close drops the connections.
func (s *Store) Close() error {
	// A transaction whose callers have all left may still be rolling back.
	s.queue.await(2*time.Second, func() bool { return !s.queue.committing })
	return s.driver.Close(context.Background())
}

// Params are a statement's parameters.
type Params = map[string]any

// Reader holds the queries that work both on the Store and inside a Tx.
type Reader struct {
	run func(ctx context.Context, cypher string, params Params, each func(row []any) error) error
	// unused is nil outside a transaction.
	unused unusedKinds
}

func (s *Store) session(ctx context.Context, mode neo4j.AccessMode) neo4j.SessionWithContext {
	return s.driver.NewSession(ctx, neo4j.SessionConfig{AccessMode: mode, DatabaseName: s.database, BookmarkManager: s.bookmarks})
}

// read runs in auto-commit mode, which takes one round trip where a transaction takes two.
func (s *Store) read(ctx context.Context, cypher string, params Params, each func([]any) error) error {
	session := s.session(ctx, neo4j.AccessModeRead)
	defer session.Close(ctx)
	result, err := session.Run(ctx, cypher, params)
	return explain(drain(ctx, result, err, each))
}

func drain(ctx context.Context, result neo4j.ResultWithContext, err error, each func([]any) error) error {
	if err != nil {
		return err
	}
	for result.Next(ctx) {
		if each == nil {
			continue
		}
		if err := each(result.Record().Values); err != nil {
			return err
		}
	}
	return result.Err()
}

// explain gives the failures that users can act on a code and a message.
func explain(err error) error {
	if err == nil || kg.CodeOf(err) != kg.Internal || errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	refusal, refused := errors.AsType[*neo4j.Neo4jError](err)
	switch {
	case refused && refusal.Category() == "Security":
		return fmt.Errorf("%w (%w)", kg.Errorf(kg.Unavailable, "Neo4j refused the user name or password"), err)
	case IsAway(err):
		return fmt.Errorf("%w (%w)", kg.Errorf(kg.Unavailable, "Neo4j is not available; try again shortly"), err)
	}
	return err
}

// collect decodes each row of a statement.
func collect[T any](ctx context.Context, r Reader, cypher string, params Params, decode func(row []any) T) ([]T, error) {
	var all []T
	err := r.run(ctx, cypher, params, func(row []any) error {
		all = append(all, decode(row))
		return nil
	})
	return all, err
}
