package local

import (
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestOnlyTheListedPartsOfAPOCAreLoaded(t *testing.T) {
	config, err := small(t.TempDir()).complete()
	require.NoError(t, err)
	if isCalendarRelease(config.Version) {
		t.Skip("this release has no APOC")
	}
	config.Log = slog.New(slog.NewTextHandler(t.Output(), nil))
	installed, err := install(t.Context(), config)
	require.NoError(t, err)
	require.NotEmpty(t, installed.apoc)
	elsewhere := filepath.Join(t.TempDir(), "José's 酒")
	require.NoError(t, os.Symlink(installed.apoc, elsewhere))
	installed.apoc = elsewhere
	server, err := launch(t.Context(), installed.plan(config), nil)
	require.NoError(t, err)
	defer server.stop()

	assert.NoError(t, server.endpoint.run(t.Context(), "CREATE (:Wine)", "CALL apoc.meta.data()", "RETURN apoc.any.property({a: 1}, 'a')"))
	for _, kind := range []string{"PROCEDURES", "FUNCTIONS"} {
		assert.NoError(t, server.endpoint.run(t.Context(), fmt.Sprintf( // It divides by zero for any other.
			"SHOW %s YIELD name WHERE name STARTS WITH 'apoc.' AND NOT name IN split('%s', ',') RETURN 1 / (size(name) * 0)", kind, apocAllowed)), kind)
	}
}
