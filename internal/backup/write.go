package backup

import (
	"archive/zip"
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"time"

	"github.com/klauspost/compress/flate"

	"github.com/winegraph/winegraph/internal/buildinfo"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/blob"
	"github.com/winegraph/winegraph/kg/store"
)

// Written is the account of a backup.
type Written struct {
	Counts
	// Missing are the models and images whose file was not among the blobs.
	Missing []kg.ID `json:"missing,omitempty"`
}

// Write streams the graph as it is at one moment. Writers wait until it has ended.
func Write(ctx context.Context, graph *store.Store, blobs *blob.Store, out io.Writer) (Written, error) {
	schema, err := graph.SchemaRules(ctx)
	if err != nil {
		return Written{}, err
	}
	w := &writer{archive: zip.NewWriter(out), began: time.Now().UTC(), hashes: map[string]kg.ID{}}
	w.archive.RegisterCompressor(zip.Deflate, func(out io.Writer) (io.WriteCloser, error) { return flate.NewWriter(out, flate.DefaultCompression) })
	err = graph.Dump(ctx, func(dump *store.Dump) error {
		if err := w.lines(nodesEntry, func(lines *json.Encoder) error { return w.nodes(ctx, dump, lines) }); err != nil {
			return err
		}
		if err := w.lines(edgesEntry, func(lines *json.Encoder) error { return w.edges(ctx, dump, lines) }); err != nil {
			return err
		}
		for _, hash := range slices.Sorted(maps.Keys(w.hashes)) {
			if err := w.blob(ctx, blobs, hash); err != nil {
				return err
			}
		}
		return w.lines(manifestEntry, func(lines *json.Encoder) error {
			return lines.Encode(manifest{
				Format: Format, GraphFormat: store.Format, Program: buildinfo.Version(), CreatedAt: w.began,
				Version: dump.Head.Version, Epoch: dump.Head.Epoch, Counts: w.Counts, Schema: schema,
			})
		})
	})
	if err != nil {
		return Written{}, err
	}
	return w.Written, w.archive.Close()
}

type writer struct {
	Written
	archive *zip.Writer
	began   time.Time
	// hashes may name blobs. Beside each is the node that cannot do without it, if there is one.
	hashes map[string]kg.ID
}

func (w *writer) lines(name string, write func(*json.Encoder) error) error {
	entry, err := w.archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: w.began})
	if err != nil {
		return err
	}
	buffered := bufio.NewWriterSize(entry, 1<<16)
	lines := json.NewEncoder(buffered)
	lines.SetEscapeHTML(false)
	if err := write(lines); err != nil {
		return err
	}
	return buffered.Flush()
}

func (w *writer) nodes(ctx context.Context, dump *store.Dump, lines *json.Encoder) error {
	return dump.Nodes(ctx, func(node store.RawNode) error {
		w.Nodes++
		w.noteHashes(node)
		if err := convertAll(node.Properties, encodeValue); err != nil {
			return fmt.Errorf("a node labelled %v: %w", node.Labels, err)
		}
		return lines.Encode(node)
	})
}

func (w *writer) edges(ctx context.Context, dump *store.Dump, lines *json.Encoder) error {
	return dump.Edges(ctx, func(edge store.RawEdge) error {
		w.Edges++
		if err := convertAll(edge.Properties, encodeValue); err != nil {
			return fmt.Errorf("a relationship of the type %s: %w", edge.Type, err)
		}
		return lines.Encode(edge)
	})
}

var hashPattern = regexp.MustCompile(`\b[0-9a-f]{64}\b`)

// noteHashes finds the blobs of a node. Settings and jobs name theirs within their text.
func (w *writer) noteHashes(node store.RawNode) {
	text := func(name string) string {
		value, _ := node.Properties[name].(string)
		return value
	}
	switch id := kg.ID(text("id")); {
	case id.Is(kg.KindModel) && blob.IsHash(text("blob")):
		w.hashes[text("blob")] = id
	case id.Is(kg.KindImage) && blob.IsHash(text("hash")):
		w.hashes[text("hash")] = id
	case id.Is(kg.KindJob), slices.Contains(node.Labels, "Setting"):
		for name := range node.Properties {
			for _, hash := range hashPattern.FindAllString(text(name), -1) {
				if _, known := w.hashes[hash]; !known {
					w.hashes[hash] = ""
				}
			}
		}
	}
}

func (w *writer) blob(ctx context.Context, blobs *blob.Store, hash string) error {
	content, err := blobs.Open(ctx, hash)
	if kg.CodeOf(err) == kg.NotFound {
		if owner := w.hashes[hash]; owner != "" {
			w.Missing = append(w.Missing, owner)
		}
		return nil
	}
	if err != nil {
		return err
	}
	defer content.Close()
	entry, err := w.archive.CreateHeader(&zip.FileHeader{Name: blobsFolder + hash, Method: zip.Store, Modified: w.began})
	if err == nil {
		w.Blobs++
		_, err = io.Copy(entry, content)
	}
	return err
}
