// Package shared finds the real reviews that are kept beside the checkout, never in it.
package shared

import (
	"os"
	"path/filepath"
	"testing"
)

// Path is the absolute path of a file under ../shared. It skips the test if the file is absent.
func Path(t testing.TB, name string) string {
	t.Helper()
	path := filepath.Join(Checkout(t), "..", "shared", name)
	if _, err := os.Stat(path); err != nil {
		t.Skipf("needs ../shared/%s beside the checkout", name)
	}
	return path
}

// Checkout is the folder that holds go.mod.
func Checkout(t testing.TB) string {
	t.Helper()
	dir, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
	}
	t.Fatal("no go.mod above the working directory")
	return ""
}
