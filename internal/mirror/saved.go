package mirror

import (
	"bufio"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/index"
	"github.com/winegraph/winegraph/kg/store"
)

// The index is saved on the way out, which spares the next start its scan. The file counts only
// for the same program, and only if the change log accounts for every commit since.

// stamp names this program, and the graph's history up to a position.
func (m *Mirror) stamp(ctx context.Context, p store.Position) (string, error) {
	last, err := m.store.Changes(ctx, p.Version-1, 1)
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
	return kg.Digest(string(hash.Sum(nil)), p.Graph, fmt.Sprint(p.Version, last)), err
}

var (
	errStale     = errors.New("the saved index is of another program or graph, or the change log lacks a later write")
	errFarBehind = errors.New("a scan is quicker than catching up from the saved index")
	errWasteful  = errors.New("deleted nodes take up much of the saved index")
)

func (m *Mirror) restore(ctx context.Context, now store.Position) error {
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
	var saved store.Position
	if err := json.Unmarshal([]byte(packed.Name), &saved); err != nil || !now.Follows(saved) {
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
	edit.Apply(kg.Batch{Nodes: kg.NodesAs[kg.Node](models)})
	if snapshot, err = m.replayTo(ctx, edit.Publish(saved.Version), now.Version); err != nil {
		return err
	}
	if snapshot.IsWasteful() {
		return errWasteful
	}
	if err := m.publish(ctx, snapshot, now.Head); err != nil {
		return err
	}
	m.checked.Store(&now)
	m.saved = saved
	return nil
}

// Catching up on these shares of the reviews, offers and listings takes about as long as a scan, and as saving.
const scanShare, saveShare = 1, 0.05

func (m *Mirror) isBehindByMore(ctx context.Context, saved store.Position, share float64) (bool, error) {
	// Reading an entry costs as much as several of its nodes.
	const nodesPerEntry = 10
	entries, nodes, err := m.store.CountChanges(ctx, saved.Version)
	if err != nil || entries == 0 {
		return false, err
	}
	rows := 0
	for _, kind := range kg.RowKinds() {
		count, err := m.store.Count(ctx, kind)
		if err != nil {
			return false, err
		}
		rows += count
	}
	return float64(nodes+nodesPerEntry*entries) > share*float64(rows), nil
}

// Save writes the index to its file, unless that will do as it is. An index that is due to be
// rebuilt is not saved. It is called after Run has returned.
func (m *Mirror) Save(ctx context.Context) error {
	now, err := m.store.PollExactly(ctx)
	if err != nil || now.Bypasses(*m.checked.Load()) {
		return err
	}
	if m.builds.Load() == 0 && now.Follows(m.saved) {
		if far, err := m.isBehindByMore(ctx, m.saved, saveShare); err != nil || !far {
			return err
		}
	}
	view, err := m.follow(ctx, now.Head)
	if err != nil || view.Version() != now.Version || view.IsWasteful() {
		return err
	}
	stamp, err := m.stamp(ctx, now)
	if err != nil {
		return err
	}
	position, err := json.Marshal(now)
	if err != nil {
		return err
	}
	file, err := renameio.TempFile(filepath.Dir(m.file), m.file)
	if err != nil {
		return err
	}
	defer file.Cleanup()                                       //nolint:errcheck // It removes only an unfinished file, whose failure is returned.
	packed, _ := gzip.NewWriterLevel(file, gzip.NoCompression) // the level is valid
	packed.Name, packed.Comment = string(position), stamp
	if err := errors.Join(view.Write(packed), packed.Close()); err != nil {
		return err
	}
	return file.CloseAtomicallyReplace()
}

// WarmCache loads nodes until the cache is full, unless the first scan has done so.
func (m *Mirror) WarmCache(ctx context.Context) {
	if scannedAtStart := m.builds.Load() == 1 && m.saved.Graph == ""; !scannedAtStart {
		view := m.View()
		m.loaders.Warm(ctx, func(kind kg.Kind) []kg.ID { return view.All(kind).IDs() })
	}
}
