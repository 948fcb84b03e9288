package mirror

import (
	"bufio"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/index"
	"github.com/winegraph/winegraph/kg/store"
)

// The index is saved on the way out, which spares the next start its scan. The file counts only
// for the same program, and only if nothing at all has been committed to the database since.

// state is a graph at one commit.
type state struct {
	graph   string
	version int64
	mark    string
}

func (s state) stamp() (string, error) {
	path, err := os.Executable()
	if err != nil {
		return "", err
	}
	program, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer program.Close()
	hash := sha256.New()
	_, err = io.Copy(hash, program)
	return kg.Digest(string(hash.Sum(nil)), s.graph, fmt.Sprint(s.version), s.mark), err
}

var errStale = errors.New("the saved index is of another program, or of an earlier state")

func (m *Mirror) restore(ctx context.Context, head store.Head, now state) error {
	file, err := os.Open(m.file)
	if err != nil {
		return err
	}
	defer file.Close()
	// Gzip is here for its header and its checksum, and compresses nothing.
	packed, err := gzip.NewReader(bufio.NewReaderSize(file, 1<<20))
	if err != nil {
		return err
	}
	if stamp, err := now.stamp(); err != nil || stamp != packed.Comment {
		return errStale
	}
	snapshot, err := index.Read(packed)
	if err != nil {
		return err
	}
	if _, err := io.Copy(io.Discard, packed); err != nil {
		return err
	}
	models, err := m.store.Models(ctx)
	if err != nil {
		return err
	}
	edit := snapshot.Edit()
	edit.Apply(kg.Batch{Models: models})
	m.publish(edit.Publish(head.Version), head)
	m.saved = now
	return nil
}

// Save writes the index to its file, unless it may lack a write made directly over Bolt. It is
// called after Run has returned.
func (m *Mirror) Save(ctx context.Context) error {
	head, mark, err := m.store.Pulse(ctx)
	now := state{head.Graph, head.Version, mark}
	if err != nil || now == m.saved {
		return err
	}
	if m.wasBypassed(ctx, head, mark) || m.bypasses.Load() != m.covered.Load() {
		return nil
	}
	view, err := m.follow(ctx, head)
	if err != nil || view.Version() != head.Version {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(m.file), filepath.Base(m.file)+".*.partial")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	packed, _ := gzip.NewWriterLevel(file, gzip.NoCompression) // the level is valid
	if packed.Comment, err = now.stamp(); err == nil {
		err = view.Write(packed)
	}
	if err := errors.Join(err, packed.Close(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), m.file)
}

// WarmCache loads wines and reviews until the cache is full. A scan does that by itself, a
// saved index does not.
func (m *Mirror) WarmCache(ctx context.Context) {
	if m.builds.Load() == 0 {
		view := m.View()
		m.loaders.Warm(ctx, view.AllWines().IDs(), view.AllReviews().IDs())
	}
}
