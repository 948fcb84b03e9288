// Package torchworker finds the neural worker for tests.
package torchworker

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

// Path is the worker that `make torch` built. Without one the test is skipped, except in CI.
func Path(t testing.TB) string {
	t.Helper()
	_, here, _, _ := runtime.Caller(0)
	path := filepath.Join(filepath.Dir(here), "..", "..", "..", "bin", "winegraph-torch")
	if _, err := os.Stat(path); err != nil {
		if os.Getenv("CI") != "" {
			t.Fatal(err)
		}
		t.Skip("needs the neural worker: run `make torch`")
	}
	return path
}
