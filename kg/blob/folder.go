package blob

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/winegraph/winegraph/kg"
)

// A spooled file that has not grown for this long was left by a process that died.
const abandonedAfter = 24 * time.Hour

// folder lays blobs out as ab/abcdef…, and spools beside them so that a rename commits.
type folder string

func openFolder(path string) (folder, error) {
	if path == "" {
		return "", kg.Errorf(kg.Invalid, "the blob store needs a folder or an s3:// URL")
	}
	f := folder(path)
	if err := os.MkdirAll(f.spoolFolder(), 0o700); err != nil {
		return "", fmt.Errorf("open blob store: %w", err)
	}
	f.sweep()
	return f, nil
}

func (f folder) spoolFolder() string { return filepath.Join(string(f), "incoming") }

func (f folder) path(hash string) string { return filepath.Join(string(f), hash[:2], hash) }

// sweep is housekeeping: whatever it cannot remove waits for the next start.
func (f folder) sweep() {
	leftovers, _ := os.ReadDir(f.spoolFolder())
	for _, entry := range leftovers {
		ours, _ := filepath.Match(spoolPattern, entry.Name())
		if info, err := entry.Info(); ours && err == nil && time.Since(info.ModTime()) > abandonedAfter {
			_ = os.Remove(filepath.Join(f.spoolFolder(), entry.Name()))
		}
	}
}

const spoolPattern = "winegraph-blob-*"

func (f folder) spool() (*os.File, error) { return os.CreateTemp(f.spoolFolder(), spoolPattern) }

func (f folder) commit(_ context.Context, hash string, spooled *os.File, _ int64) error {
	if err := spooled.Sync(); err != nil {
		return err
	}
	shard := filepath.Dir(f.path(hash))
	if err := os.MkdirAll(shard, 0o700); err != nil {
		return err
	}
	if err := os.Rename(spooled.Name(), f.path(hash)); err != nil {
		return err
	}
	return errors.Join(syncFolder(shard), syncFolder(string(f)))
}

func syncFolder(path string) error {
	opened, err := os.Open(path)
	if err != nil {
		return err
	}
	defer opened.Close()
	return opened.Sync()
}

func (f folder) open(_ context.Context, hash string) (io.ReadCloser, error) {
	file, err := os.Open(f.path(hash))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, notFound(hash)
	}
	if err != nil {
		return nil, fmt.Errorf("open blob: %w", err)
	}
	return file, nil
}

func (f folder) remove(_ context.Context, hash string) error {
	if err := os.Remove(f.path(hash)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
