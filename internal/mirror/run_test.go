package mirror

import (
	"context"
	"fmt"
	"log/slog"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/internal/testkit/neo4jtest"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/store"
)

func runMirror(t *testing.T, server neo4jtest.Server) (*store.Store, *Mirror) {
	graph, err := store.Open(t.Context(), store.Config{URI: server.URI, User: server.User, Password: server.Password})
	require.NoError(t, err)
	m := New(graph, filepath.Join(t.TempDir(), "index.cache"), 0, slog.New(slog.DiscardHandler))
	require.NoError(t, m.Open(t.Context()))
	var running sync.WaitGroup
	running.Go(func() { m.Run(t.Context()) })
	t.Cleanup(func() {
		running.Wait()
		graph.Close()
	})
	return graph, m
}

func TestADirectWriteAmongOursShowsAndOursAloneCauseNoScan(t *testing.T) {
	server := neo4jtest.Empty(t)
	server.DropSchema(t)
	graph, m := runMirror(t, server)
	ctx, stop := context.WithCancel(t.Context())
	var writers sync.WaitGroup
	defer writers.Wait()
	defer stop()
	for range 4 {
		writers.Go(func() {
			for ctx.Err() == nil {
				_, _ = graph.Write(ctx, func(tx *store.Tx) error { return tx.SetSettings(ctx, map[string]string{"busy": "yes"}) })
			}
		})
	}
	_, err := graph.CreateLateIndexes(ctx)
	require.NoError(t, err)
	_, err = m.After(ctx, m.View().Version()+50)
	require.NoError(t, err)
	require.NoError(t, m.check(ctx))
	assert.EqualValues(t, 1, m.builds.Load())

	server.Run(t, `CREATE (:Review {id: 'review_direct', points: 99})`, nil)
	assert.Eventually(t, func() bool { return m.View().KindOf("review_direct") == kg.KindReview }, time.Minute, 10*time.Millisecond)
}

func TestTheRowsOfDeletedNodesAreFreed(t *testing.T) {
	graph, m := runMirror(t, neo4jtest.Empty(t))
	var grapes []*kg.Term
	for n := range 300 {
		grapes = append(grapes, &kg.Term{Identity: kg.Identity{ID: kg.MintID(kg.KindVariety, fmt.Sprint(n))}, Kind: kg.KindVariety, Name: "Grape"})
	}
	for _, work := range []func(*store.Tx) error{
		func(tx *store.Tx) error { return store.Save(t.Context(), tx, grapes, nil) },
		func(tx *store.Tx) error { return tx.Prune(t.Context(), kg.IDsOf(grapes[1:])) },
	} {
		version, err := graph.Write(t.Context(), work)
		require.NoError(t, err)
		_, err = m.Reach(t.Context(), version)
		require.NoError(t, err)
	}
	require.Eventually(t, func() bool { return m.builds.Load() > 1 }, time.Minute, 10*time.Millisecond)
	assert.False(t, m.View().IsWasteful())
	assert.NotNil(t, m.View().Term(grapes[0].ID))
}
