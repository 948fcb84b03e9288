package access

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestWhatACallerWithoutAKeyMayDo(t *testing.T) {
	for name, c := range map[string]struct {
		policy          Policy
		direct, relayed []Scope
	}{
		"off loopback": {},
		"on loopback":  {policy: Policy{Loopback: true}, direct: []Scope{Read}},
		"opened":       {policy: Policy{Public: []Scope{Read}}, direct: []Scope{Read}, relayed: []Scope{Read}},
	} {
		keys := &Keys{policy: c.policy}
		direct, err := keys.Identify(t.Context(), "")
		require.NoError(t, err)
		relayed, err := keys.Identify(Relayed(t.Context()), "")
		require.NoError(t, err)
		assert.Equal(t, c.direct, direct.Scopes, name)
		assert.Equal(t, c.relayed, relayed.Scopes, name)
	}
}

func TestTheAdminKeyIsMadeOnceForItsOwner(t *testing.T) {
	path := filepath.Join(t.TempDir(), "admin.key")
	first, err := AdminKey(path)
	require.NoError(t, err)
	require.NoError(t, writeOnce(path, "a later server's"))
	second, err := AdminKey(path)
	require.NoError(t, err)
	assert.Equal(t, first, second)
	info, err := os.Stat(path)
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o600), info.Mode().Perm())
}

func TestAShortAdminKeyWorksOnlyFromThisMachine(t *testing.T) {
	keys := &Keys{policy: Policy{Loopback: true}, adminHash: []byte(hashOf("short"))}
	_, err := keys.Identify(t.Context(), "short")
	require.NoError(t, err)
	_, err = keys.Identify(Relayed(t.Context()), "short")
	assert.ErrorContains(t, err, "16 characters")
}
