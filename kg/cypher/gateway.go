// Package cypher runs analysts' Cypher so that it can only read the graph, within limits.
//
// On Neo4j Community every user is an administrator, and read mode stops neither LOAD CSV nor
// TERMINATE. So a statement must pass a screen of its words, an estimate of its memory and Neo4j's
// own EXPLAIN, and then runs in a read transaction that is always rolled back.
package cypher

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/neo4j/neo4j-go-driver/v5/neo4j"
	"github.com/neo4j/neo4j-go-driver/v5/neo4j/config"

	"github.com/winegraph/winegraph/kg"
)

// Defaults and fixed limits.
const (
	DefaultConcurrency = 4
	DefaultTimeout     = 10 * time.Second
	DefaultRows        = 10_000
	DefaultBytes       = 16 << 20
	MaxStatementBytes  = 64 << 10

	// maxQueueWait is how long a query waits for a free slot.
	maxQueueWait = 5 * time.Second
)

// Config says where Neo4j is, and how much of it analysts may use.
type Config struct {
	URI, User, Password string
	// Database is the user's home database if empty.
	Database string
	// Bookmarks, if set, make a query see the writes that they have recorded.
	Bookmarks neo4j.BookmarkManager
	// Schema is what the graph may hold, for messages about wrong names.
	Schema kg.GraphSchema
	// Permit, if set, may refuse the caller whatever the statement. Neo4j lets a query see what is
	// committed while it runs, so it is asked again before each part of the answer is handed over.
	Permit func(context.Context) error
	// Concurrency is the number of queries that may run at once.
	Concurrency int
	// Timeout is for a query that sets none.
	Timeout time.Duration
	Log     *slog.Logger
}

// Limits bound one query. A zero field takes its default.
type Limits struct {
	Timeout time.Duration
	// Rows and Bytes cut the result; Bytes counts it roughly as JSON.
	Rows, Bytes int
}

// Query is one statement. It may begin with EXPLAIN or PROFILE.
type Query struct {
	Statement string
	// Parameters are values as encoding/json decodes them; json.Number keeps 64-bit integers.
	Parameters map[string]any
	Limits     Limits
}

// Summary is what is known when the last row has gone.
type Summary struct {
	RowCount int `json:"rowCount"`
	// Truncated is true if there were more rows than the limits allow.
	Truncated bool     `json:"truncated"`
	Warnings  []string `json:"warnings,omitempty"`
	// Plan is set for EXPLAIN and PROFILE.
	Plan *Plan `json:"plan,omitempty"`
}

// Sink receives a result: the columns, once the statement has been let through, then each row.
// A row's values are nil, bool, int64, float64, string, []any or map[string]any.
type Sink interface {
	Columns(names []string) error
	Row(values []any) error
}

// Gateway has a connection pool of its own, so analysts cannot starve the rest of the server.
// It is safe for concurrent use.
type Gateway struct {
	config Config
	driver neo4j.DriverWithContext
	slots  chan struct{}
	// connecting keeps the first connection to itself: the driver sets itself up then, without a lock.
	connecting sync.Once
}

// Open makes a Gateway. It connects on first use.
func Open(cfg Config) (*Gateway, error) {
	cfg.Concurrency = cmp.Or(max(cfg.Concurrency, 0), DefaultConcurrency)
	if cfg.Permit == nil {
		cfg.Permit = func(context.Context) error { return nil }
	}
	cfg.Log = cmp.Or(cfg.Log, slog.New(slog.DiscardHandler))
	auth := neo4j.NoAuth()
	if cfg.Password != "" {
		auth = neo4j.BasicAuth(cfg.User, cfg.Password, "")
	}
	driver, err := neo4j.NewDriverWithContext(cfg.URI, auth, func(c *config.Config) {
		c.TelemetryDisabled = true
		c.MaxConnectionPoolSize = 2 * cfg.Concurrency // Each query may need a second one to end it.
		c.ConnectionAcquisitionTimeout = maxQueueWait
		c.ConnectionLivenessCheckTimeout = 5 * time.Second
	})
	if err != nil {
		return nil, kg.Errorf(kg.Invalid, "the Neo4j URI is not usable: %v", err)
	}
	return &Gateway{config: cfg, driver: driver, slots: make(chan struct{}, cfg.Concurrency)}, nil
}

// Close gives the queries that were answered a moment to roll back, and drops the connections.
func (g *Gateway) Close() error {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	for range cap(g.slots) {
		select {
		case g.slots <- struct{}{}:
		case <-ctx.Done():
		}
	}
	return g.driver.Close(context.Background())
}

// Result is a whole answer, in memory.
type Result struct {
	Columns []string `json:"columns"`
	Rows    [][]any  `json:"rows"`
	Summary
}

type collector struct{ *Result }

func (c collector) Columns(names []string) error { c.Result.Columns = names; return nil }
func (c collector) Row(values []any) error       { c.Rows = append(c.Rows, values); return nil }

// Collect is Stream into memory.
func (g *Gateway) Collect(ctx context.Context, q Query) (*Result, error) {
	result := &Result{Columns: []string{}, Rows: [][]any{}}
	var err error
	if result.Summary, err = g.Stream(ctx, q, collector{result}); err != nil {
		return nil, err
	}
	return result, nil
}

// Stream runs a query and hands its rows to the sink as they come. It returns on time even when
// Neo4j cannot be interrupted. The errors are kg.Forbidden for a refused statement, kg.Invalid for
// a faulty one, kg.LimitExceeded and kg.Unavailable.
func (g *Gateway) Stream(ctx context.Context, q Query, sink Sink) (summary Summary, err error) {
	started := time.Now()
	defer func() {
		g.config.Log.DebugContext(ctx, "cypher", "statement", abridge(q.Statement, 500),
			"rows", summary.RowCount, "took", time.Since(started), "error", err)
	}()
	e := &execution{gateway: g, id: rand.Text(), batches: make(chan batch, 1), limits: Limits{
		Timeout: cmp.Or(q.Limits.Timeout, g.config.Timeout, DefaultTimeout),
		Rows:    cmp.Or(q.Limits.Rows, DefaultRows),
		Bytes:   cmp.Or(q.Limits.Bytes, DefaultBytes),
	}}
	if e.statement, err = screen(q.Statement); err != nil {
		return summary, err
	}
	if e.parameters, err = boltParameters(q.Parameters); err != nil {
		return summary, err
	}
	if err := checkMemory(e.statement, e.parameters); err != nil {
		return summary, err
	}
	if err := g.config.Permit(ctx); err != nil {
		return summary, err
	}
	ctx, cancel := context.WithTimeoutCause(ctx, e.limits.Timeout, timeoutError(e.limits.Timeout))
	defer cancel()
	if err := g.takeSlot(ctx); err != nil {
		return summary, err
	}
	go func() {
		// The slot stays taken until Neo4j is really done, however early the client was answered.
		defer func() { <-g.slots }()
		g.connecting.Do(func() { _ = g.driver.VerifyConnectivity(ctx) }) // The query reports a failure.
		e.run(ctx)
	}()
	return e.deliver(ctx, sink)
}

func (g *Gateway) takeSlot(ctx context.Context) error {
	select {
	case g.slots <- struct{}{}:
		return nil
	case <-time.After(maxQueueWait):
	case <-ctx.Done():
		if errors.Is(ctx.Err(), context.Canceled) {
			return ctx.Err()
		}
	}
	return kg.Errorf(kg.LimitExceeded, "the limit of %d Cypher queries at once is reached; try again shortly", cap(g.slots))
}

func (g *Gateway) readSession(ctx context.Context, fetchSize int) neo4j.SessionWithContext {
	return g.driver.NewSession(ctx, neo4j.SessionConfig{
		AccessMode: neo4j.AccessModeRead, DatabaseName: g.config.Database,
		BookmarkManager: g.config.Bookmarks, FetchSize: fetchSize,
	})
}
