package backup

import (
	"archive/zip"
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"time"

	"github.com/bits-and-blooms/bitset"
	"github.com/klauspost/compress/flate"

	"github.com/winegraph/winegraph/internal/telemetry/buildinfo"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/blob"
	"github.com/winegraph/winegraph/kg/store"
)

// Written is a whole backup in a temporary file, which the caller copies and closes.
type Written struct {
	*os.File `json:"-"`
	Counts
	// Missing are the models and images whose file was not among the blobs.
	Missing []kg.ID `json:"missing,omitempty"`
}

const maxAttempts = 3

// Write backs the graph up as it is at one moment, while writes go on. Its temporary files lie in
// dir, so the graph never waits for whoever takes the backup.
func Write(ctx context.Context, graph *store.Store, blobs *blob.Store, dir string) (*Written, error) {
	for range maxAttempts {
		file, err := scratchFile(dir)
		if err != nil {
			return nil, err
		}
		w := &writer{Written: Written{File: file}, graph: graph, blobs: blobs, hashes: map[string]kg.ID{}}
		if err = w.write(ctx, dir); err == nil {
			return &w.Written, nil
		}
		file.Close()
		if !errors.Is(err, store.ErrDumpOvertaken) {
			return nil, err
		}
	}
	return nil, kg.Errorf(kg.Conflict, "no backup was made: %d times the graph changed in a way that its change log does not list; "+
		"pause scripts that write directly over Bolt, and try again", maxAttempts)
}

type writer struct {
	Written
	graph *store.Store
	blobs *blob.Store

	archive *zip.Writer
	moment  time.Time
	// refs are the nodes in the archive.
	refs bitset.BitSet
	// hashes may name blobs. Beside each is the node that cannot do without it, if there is one.
	hashes map[string]kg.ID
}

func (w *writer) write(ctx context.Context, dir string) (err error) {
	schema, err := w.graph.SchemaRules(ctx)
	if err != nil {
		return fmt.Errorf("list constraints and indexes: %w", err)
	}
	passes, err := newSpool(dir)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, passes.close()) }()
	dumped, err := w.graph.Dump(ctx, passes)
	if err != nil {
		return fmt.Errorf("read the graph: %w", err)
	}

	w.archive, w.moment = zip.NewWriter(w.File), time.Now().UTC()
	w.archive.RegisterCompressor(zip.Deflate, func(out io.Writer) (io.WriteCloser, error) { return flate.NewWriter(out, flate.DefaultCompression) })
	if err := w.lines(ctx, nodesEntry, passes, w.node); err != nil {
		return err
	}
	if err := w.lines(ctx, edgesEntry, passes, w.edges); err != nil {
		return err
	}
	if w.Nodes != dumped.Nodes || w.Edges != dumped.Edges {
		return store.ErrDumpOvertaken
	}
	for _, hash := range slices.Sorted(maps.Keys(w.hashes)) {
		if err := w.blob(ctx, hash); err != nil {
			return fmt.Errorf("copy the blob %s: %w", hash, err)
		}
	}
	return w.finish(manifest{
		Format: Format, GraphFormat: store.Format, Program: buildinfo.Version(), CreatedAt: w.moment,
		Version: dumped.Head.Version, Epoch: dumped.Head.Epoch, Counts: w.Counts, Schema: schema,
	})
}

func (w *writer) entry(name string, method uint16) (io.Writer, error) {
	return w.archive.CreateHeader(&zip.FileHeader{Name: name, Method: method, Modified: w.moment})
}

// lines writes an entry with what pick takes from each record.
func (w *writer) lines(ctx context.Context, name string, passes *spool, pick func(*record) []byte) error {
	entry, err := w.entry(name, zip.Deflate)
	if err != nil {
		return err
	}
	buffered := bufio.NewWriterSize(entry, 1<<16)
	err = passes.each(func(r *record) error {
		_, err := buffered.Write(pick(r))
		return cmp.Or(err, ctx.Err())
	})
	if err = cmp.Or(err, buffered.Flush()); err != nil {
		return fmt.Errorf("write %s: %w", name, err)
	}
	return nil
}

func (w *writer) node(r *record) []byte {
	w.Nodes++
	w.refs.Set(uint(r.Ref))
	for _, use := range r.Blobs {
		w.hashes[use.Hash] = cmp.Or(w.hashes[use.Hash], use.NeededBy)
	}
	return r.Node
}

// edges leaves out those whose other node was deleted during the dump, or is our bookkeeping.
func (w *writer) edges(r *record) (kept []byte) {
	for i, line := range slices.Collect(bytes.Lines(r.Edges)) {
		if w.refs.Test(uint(r.Ends[i])) {
			kept = append(kept, line...)
			w.Edges++
		}
	}
	return kept
}

func (w *writer) blob(ctx context.Context, hash string) error {
	content, err := w.blobs.Open(ctx, hash)
	if kg.CodeOf(err) == kg.NotFound {
		return w.noteMissing(ctx, w.hashes[hash])
	}
	if err != nil {
		return err
	}
	defer content.Close()
	entry, err := w.entry(blobsFolder+hash, zip.Store)
	if err != nil {
		return err
	}
	w.Blobs++
	_, err = io.Copy(entry, content)
	return err
}

// noteMissing tells a lost file from one that was deleted, with its node, since the dump.
func (w *writer) noteMissing(ctx context.Context, neededBy kg.ID) error {
	if neededBy == "" {
		return nil
	}
	_, err := store.Get[kg.Identity](ctx, w.graph.Reader, neededBy.Kind(), neededBy)
	if kg.CodeOf(err) == kg.NotFound {
		return store.ErrDumpOvertaken
	}
	w.Missing = append(w.Missing, neededBy)
	return err
}

func (w *writer) finish(m manifest) error {
	entry, err := w.entry(manifestEntry, zip.Deflate)
	if err != nil {
		return err
	}
	if err := errors.Join(json.NewEncoder(entry).Encode(m), w.archive.Close()); err != nil {
		return fmt.Errorf("write %s: %w", manifestEntry, err)
	}
	_, err = w.Seek(0, io.SeekStart)
	return err
}
