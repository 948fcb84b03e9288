package cli

import (
	"bytes"
	"cmp"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func run(t *testing.T, args ...string) (output string, status int) {
	var out bytes.Buffer
	// No database can be reached, so whatever is answered was answered without one.
	t.Setenv("WINEGRAPH_NEO4J_URI", "none://")
	t.Setenv("WINEGRAPH_DATA", t.TempDir())
	status = Run(t.Context(), args, strings.NewReader(""), &out, &out)
	return out.String(), status
}

func TestAMistakeIsNamedBeforeAnythingStarts(t *testing.T) {
	for command, message := range map[string]string{
		"ask":                                        "Usage: winegraph ask QUESTION",
		"ask --frist 3 red":                          "winegraph ask --help",
		"insights prizes":                            `unknown command "prizes"`,
		"serve --public wirte":                       "not a scope",
		"serve --public admin":                       "cannot be public",
		"serve --max-cost -1":                        "cannot be negative",
		"serve --trusted-proxies lan":                "addresses and networks",
		"serve --cors-origin localhost":              "not an origin",
		"serve --otlp-endpoint 4318":                 "collector's URL",
		"serve --listen 0.0.0.0:0 --admin-key short": "16 characters or more",
		"serve --listen :0 --admin-key short":        "16 characters or more",
		"serve --jwt-audience cellar":                "both --jwt-issuer",
	} {
		output, status := run(t, strings.Fields(command)...)
		assert.Equal(t, 1, status, command)
		assert.Contains(t, output, message)
	}
}

func TestFlagsCompleteTheirValues(t *testing.T) {
	for command, value := range map[string]string{
		"serve --log-level": "debug", "keys create --scopes": "cypher", "export --format": "parquet", "images --backend": "poster",
	} {
		output, _ := run(t, append(strings.Fields("__complete "+command), "")...)
		assert.Contains(t, output, value+"\n", command)
	}
}

func TestAFileIsReplacedOnlyByAWholeOne(t *testing.T) {
	path := filepath.Join(t.TempDir(), "reviews.csv")
	require.NoError(t, os.WriteFile(path, []byte("old"), 0o600))
	replace := func(failure error) string {
		err := new(program).writeWhole(t.Context(), path, 0o666, func(out io.Writer) error {
			_, err := io.WriteString(out, "new")
			return cmp.Or(err, failure)
		})
		require.ErrorIs(t, err, failure)
		content, err := os.ReadFile(path)
		require.NoError(t, err)
		return string(content)
	}
	assert.Equal(t, "old", replace(io.ErrUnexpectedEOF))
	assert.Equal(t, "new", replace(nil))

	left, err := os.ReadDir(filepath.Dir(path))
	require.NoError(t, err)
	require.Len(t, left, 1)
	info, err := left[0].Info()
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o600), info.Mode().Perm(), "a private file stays private")
}
