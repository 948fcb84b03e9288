package local

import (
	"context"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestALoadCountsOnlyOnceItIsKept(t *testing.T) {
	config := Config{Dir: t.TempDir()}
	store := home(config.Dir).store()
	begin := func() *Load {
		load, err := BeginLoad(t.Context(), config)
		require.NoError(t, err)
		require.NotNil(t, load)
		require.NoDirExists(t, store)
		require.NoError(t, os.MkdirAll(filepath.Join(store, "half"), 0o700))
		return load
	}
	killed := begin()
	assert.True(t, IsNew(config.Dir))
	waiting, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	_, err := Start(waiting, config)
	require.ErrorIs(t, err, context.DeadlineExceeded, "others wait")

	require.NoError(t, killed.lock.Close()) // This is all that a kill does.
	require.NoError(t, begin().Close())
	require.NoError(t, begin().Keep())
	assert.False(t, IsNew(config.Dir))
	load, err := BeginLoad(t.Context(), config)
	require.NoError(t, err)
	assert.Nil(t, load)
	assert.DirExists(t, store)
}
