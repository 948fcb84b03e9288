package app

import (
	"context"
	"time"

	"github.com/winegraph/winegraph/kg/cypher"
	"github.com/winegraph/winegraph/kg/store"
)

// OpenCypher gives analysts their own pool of connections, until Close.
func (a *App) OpenCypher(concurrency int, timeout time.Duration) (err error) {
	server := a.Config.Neo4j
	a.Cypher, err = cypher.Open(cypher.Config{
		URI: server.URI, User: server.User, Password: server.Password, Database: server.Database,
		Bookmarks: a.Store.Bookmarks(), Schema: store.GraphSchema(), Concurrency: concurrency, Timeout: timeout, Log: a.Log,
		Permit: a.Customers.PermitCypher,
	})
	if err == nil {
		a.OnClose(a.Cypher.Close)
	}
	return err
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
