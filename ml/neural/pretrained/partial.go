package pretrained

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

// partial is the part of a file that has arrived. It lies in PATH.partial, and its ETag in PATH.etag.
type partial struct {
	path string
	file *os.File
	size int64
	etag string
}

func openPartial(path string) (*partial, error) {
	etag, err := os.ReadFile(path + ".etag")
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	file, err := os.OpenFile(path+".partial", os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return nil, err
	}
	info, err := file.Stat()
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return &partial{path: path, file: file, size: info.Size(), etag: string(etag)}, nil
}

// resumeAt is zero without a strong ETag, since nothing would then show that the rest is of the same file.
func (p *partial) resumeAt() int64 {
	if p.etag == "" || strings.HasPrefix(p.etag, "W/") {
		return 0
	}
	return p.size
}

// restart empties the file, for the version with that ETag.
func (p *partial) restart(etag string) error {
	if err := p.file.Truncate(0); err != nil {
		return err
	}
	p.size, p.etag = 0, etag
	return os.WriteFile(p.path+".etag", []byte(etag), 0o600)
}

func (p *partial) Write(data []byte) (int, error) {
	written, err := p.file.Write(data)
	p.size += int64(written)
	return written, err
}

// finish gives the whole file its name.
func (p *partial) finish() error {
	if err := p.file.Sync(); err != nil {
		return err
	}
	return os.Rename(p.file.Name(), p.path)
}

// close keeps the files only if a later download can resume from them.
func (p *partial) close() {
	p.file.Close()
	if p.resumeAt() == 0 || exists(p.path) {
		os.Remove(p.file.Name())
		os.Remove(p.path + ".etag")
	}
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// lockFile waits until nobody else, in any process, holds the file. Closing it lets go.
func lockFile(ctx context.Context, path string) (*flock.Flock, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return nil, err
	}
	lock := flock.New(path)
	_, err := lock.TryLockContext(ctx, 100*time.Millisecond)
	return lock, err
}
