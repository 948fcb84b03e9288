package store_test

import (
	"context"
	"errors"
	"strconv"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/internal/testkit/neo4jtest"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/store"
)

func openOn(t *testing.T, server neo4jtest.Server) (*store.Store, error) {
	graph, err := store.Open(t.Context(), store.Config{URI: server.URI, User: server.User, Password: server.Password})
	if err == nil {
		t.Cleanup(func() { graph.Close() })
	}
	return graph, err
}

func TestAMigrationResumesAndDoesEachStepOnce(t *testing.T) {
	server := neo4jtest.Empty(t)
	first, err := openOn(t, server)
	require.NoError(t, err)
	second, err := openOn(t, server)
	require.NoError(t, err)
	server.Run(t, `MATCH (h:Winegraph) SET h.format = h.format - 1`, nil)

	errKilled := errors.New("killed")
	counting := func(killAt int) []store.Migration {
		return []store.Migration{{To: store.Format, Step: func(ctx context.Context, tx *store.Tx, checkpoint string) (string, error) {
			step, _ := strconv.Atoi(checkpoint)
			done, err := tx.Setting(ctx, "steps")
			err = errors.Join(err, tx.SetSettings(ctx, map[string]string{"steps": done + strconv.Itoa(step)}))
			switch step {
			case killAt:
				return "", errKilled
			case 7:
				return "", err
			}
			return strconv.Itoa(step + 1), err
		}}}
	}
	write := func(graph *store.Store) error {
		_, err := graph.Write(t.Context(), func(tx *store.Tx) error { return tx.SetSettings(t.Context(), map[string]string{"a": "b"}) })
		return err
	}
	quiet := func(int64, string) {}

	require.ErrorIs(t, first.Migrate(t.Context(), counting(3), quiet), errKilled)
	assert.Equal(t, kg.Unavailable, kg.CodeOf(write(second)), "nobody writes to half a migration")

	var replicas sync.WaitGroup
	for _, graph := range []*store.Store{first, second} {
		replicas.Go(func() { assert.NoError(t, graph.Migrate(t.Context(), counting(-1), quiet)) })
	}
	replicas.Wait()
	steps, err := first.Setting(t.Context(), "steps")
	require.NoError(t, err)
	assert.Equal(t, "01234567", steps)
	assert.NoError(t, write(second))

	server.Run(t, `MATCH (h:Winegraph) SET h.format = h.format + 1`, nil)
	assert.ErrorContains(t, write(first), "upgrade winegraph", "a process that is running")
	_, err = openOn(t, server)
	assert.ErrorContains(t, err, "upgrade winegraph")
}
