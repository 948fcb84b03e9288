package backup

import (
	"archive/zip"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/store"
)

// Archive is a backup that has been read through once, and found whole.
type Archive struct {
	entries  *zip.ReadCloser
	manifest manifest
	blobs    []*zip.File
}

// Open needs no database, so a damaged backup is refused before anything is touched.
func Open(ctx context.Context, path string) (*Archive, error) {
	entries, err := zip.OpenReader(path)
	if _, unreadable := errors.AsType[*fs.PathError](err); unreadable {
		return nil, kg.Errorf(kg.Invalid, "%v", err)
	}
	if err != nil {
		return nil, kg.Errorf(kg.Invalid, "%s is not a winegraph backup, or was cut short", path)
	}
	a := &Archive{entries: entries}
	if err = a.check(ctx); err == nil {
		return a, nil
	}
	if kg.CodeOf(err) == kg.Internal && ctx.Err() == nil {
		err = kg.Errorf(kg.Invalid, "%s is damaged, or not a winegraph backup: %v", path, err)
	}
	return nil, errors.Join(err, a.Close())
}

// Close closes the file.
func (a *Archive) Close() error { return a.entries.Close() }

// Counts are what the archive holds.
func (a *Archive) Counts() Counts { return a.manifest.Counts }

// Size is that of the file's content, as it is packed.
func (a *Archive) Size() (bytes int64) {
	for _, entry := range a.entries.File {
		bytes += int64(entry.CompressedSize64)
	}
	return bytes
}

func (a *Archive) check(ctx context.Context) error {
	err := readLines(ctx, a, manifestEntry, func(read []manifest) error {
		a.manifest = read[0]
		return nil
	})
	switch m := a.manifest; {
	case err != nil:
		return err
	case m.Format > Format || m.GraphFormat > store.Format:
		return kg.Errorf(kg.Invalid, "this backup is of a newer format, by winegraph %.60s; upgrade winegraph", m.Program)
	case m.Format < 1:
		return errors.New("its manifest names no format")
	}
	var found Counts
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		return a.nodes(ctx, func(nodes []store.RawNode) error {
			found.Nodes += len(nodes)
			return nil
		})
	})
	group.Go(func() error {
		return a.edges(ctx, func(edges []store.RawEdge) error {
			found.Edges += len(edges)
			return nil
		})
	})
	if err := group.Wait(); err != nil {
		return err
	}
	for _, entry := range a.entries.File {
		if hash, isBlob := strings.CutPrefix(entry.Name, blobsFolder); isBlob && hash != "" {
			if err := checkBlob(entry, hash); err != nil {
				return err
			}
			a.blobs = append(a.blobs, entry)
		}
	}
	if found.Blobs = len(a.blobs); found != a.manifest.Counts {
		return fmt.Errorf("it holds %+v, and its manifest says %+v", found, a.manifest.Counts)
	}
	return nil
}

func checkBlob(entry *zip.File, hash string) error {
	content, err := entry.Open()
	if err != nil {
		return err
	}
	defer content.Close()
	digest := sha256.New()
	if _, err := io.Copy(digest, content); err != nil || hex.EncodeToString(digest.Sum(nil)) != hash {
		return fmt.Errorf("%.80s does not match its hash", entry.Name)
	}
	return nil
}

func (a *Archive) nodes(ctx context.Context, take func([]store.RawNode) error) error {
	return readLines(ctx, a, nodesEntry, func(nodes []store.RawNode) error {
		for _, node := range nodes {
			if err := convertAll(node.Properties, decodeValue); err != nil {
				return err
			}
		}
		return take(nodes)
	})
}

func (a *Archive) edges(ctx context.Context, take func([]store.RawEdge) error) error {
	return readLines(ctx, a, edgesEntry, func(edges []store.RawEdge) error {
		for _, edge := range edges {
			if err := convertAll(edge.Properties, decodeValue); err != nil {
				return err
			}
		}
		return take(edges)
	})
}
