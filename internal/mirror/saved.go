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
// for the same program, and only if the change log accounts for every commit since.

// state is a graph at one commit.
type state struct {
	graph   string
	version int64
	mark    store.Mark
}

func (s state) follows(earlier state) bool {
	return s.version >= earlier.version && s.mark.Follows(earlier.mark, s.version-earlier.version)
}

// stamp names this program, and the graph's history up to a state.
func (m *Mirror) stamp(ctx context.Context, s state) (string, error) {
	last, err := m.store.Changes(ctx, s.version-1, 1)
	if err != nil {
		return "", err
	}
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
	return kg.Digest(string(hash.Sum(nil)), s.graph, fmt.Sprint(s.version, last)), err
}

var (
	errStale     = errors.New("the saved index is of another program or graph, or the change log lacks a later write")
	errFarBehind = errors.New("a scan is quicker than catching up from the saved index")
)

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
	saved := state{graph: now.graph}
	if _, err := fmt.Sscan(packed.Name, &saved.version, &saved.mark); err != nil || !now.follows(saved) {
		return errStale
	}
	if stamp, err := m.stamp(ctx, saved); err != nil || stamp != packed.Comment {
		return errStale
	}
	if far, err := m.isBehindByMore(ctx, saved, scanShare); err != nil || far {
		return errFarBehind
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
	if snapshot, err = m.replayTo(ctx, edit.Publish(saved.version), head.Version); err != nil {
		return err
	}
	m.publish(snapshot, head)
	m.saved = saved
	return nil
}

// Catching up on these shares of the reviews takes about as long as a scan, and as saving.
const scanShare, saveShare = 1, 0.05

func (m *Mirror) isBehindByMore(ctx context.Context, saved state, share float64) (bool, error) {
	// Reading an entry costs as much as several of its nodes.
	const nodesPerEntry = 10
	entries, nodes, err := m.store.CountChanges(ctx, saved.version)
	if err != nil || entries == 0 {
		return false, err
	}
	reviews, err := m.store.Count(ctx, kg.KindReview)
	return float64(nodes+nodesPerEntry*entries) > share*float64(reviews), err
}

// Save writes the index to its file, unless that will do as it is, or the index may lack a write
// made directly over Bolt. It is called after Run has returned.
func (m *Mirror) Save(ctx context.Context) error {
	head, mark, err := m.store.Pulse(ctx)
	if err != nil {
		return err
	}
	now := state{head.Graph, head.Version, mark}
	if m.builds.Load() == 0 && now.follows(m.saved) {
		if far, err := m.isBehindByMore(ctx, m.saved, saveShare); err != nil || !far {
			return err
		}
	}
	if m.wasBypassed(ctx, head, mark) || m.bypasses.Load() != m.covered.Load() {
		return nil
	}
	view, err := m.follow(ctx, head)
	if err != nil || view.Version() != head.Version {
		return err
	}
	stamp, err := m.stamp(ctx, now)
	if err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(m.file), filepath.Base(m.file)+".*.partial")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	packed, _ := gzip.NewWriterLevel(file, gzip.NoCompression) // the level is valid
	packed.Name, packed.Comment = fmt.Sprint(now.version, " ", now.mark), stamp
	if err := errors.Join(view.Write(packed), packed.Close(), file.Close()); err != nil {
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
