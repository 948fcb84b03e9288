package mirror

import (
	"fmt"
	"log/slog"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/internal/testkit/neo4jtest"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/store"
)

func TestMain(m *testing.M) { neo4jtest.Main(m) }

func TestASavedIndexIsUsedOnlyIfTheLogHasEveryLaterWrite(t *testing.T) {
	server, file := neo4jtest.Empty(t), filepath.Join(t.TempDir(), "index.cache")
	graph, err := store.Open(t.Context(), store.Config{URI: server.URI, User: server.User, Password: server.Password})
	require.NoError(t, err)
	defer graph.Close()
	server.Run(t, `UNWIND range(1, 500) AS n CREATE (:Review {id: 'review_' + n, points: 80})`, nil)
	addGrape := func(n int) kg.ID {
		grape := &kg.Term{Identity: kg.Identity{ID: kg.MintID(kg.KindVariety, fmt.Sprint(n))}, Kind: kg.KindVariety, Name: "Grape", Key: "grape"}
		_, err := graph.Write(t.Context(), func(tx *store.Tx) error { return store.Save(t.Context(), tx, []*kg.Term{grape}, nil) })
		require.NoError(t, err)
		return grape.ID
	}
	start := func() (view *View, scanned bool) {
		m := New(graph, file, 0, slog.New(slog.DiscardHandler))
		require.NoError(t, m.Open(t.Context()))
		require.NoError(t, m.Save(t.Context()))
		return m.View(), m.builds.Load() > 0
	}
	addGrape(0)
	_, scanned := start()
	require.True(t, scanned)

	for n := 1; n < 5; n++ {
		added := addGrape(n)
		view, scanned := start()
		assert.False(t, scanned)
		assert.NotNil(t, view.Term(added))
	}

	server.Run(t, `MATCH (r:Review {id: 'review_1'}) SET r.points = 99`, nil)
	addGrape(5)
	view, scanned := start()
	assert.True(t, scanned, "after a direct write among ours")
	assert.InDelta(t, 99, *view.AllReviews().Quantile(kg.ByPoints, 1), 0)

	for n := 6; n < 60; n++ {
		addGrape(n)
	}
	_, scanned = start()
	assert.True(t, scanned, "when far behind")
}
