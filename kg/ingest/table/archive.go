package table

import (
	"archive/zip"
	"errors"
	"io"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/klauspost/compress/gzip"

	"github.com/winegraph/winegraph/kg"
)

// A file may unpack to FreeExpansion bytes plus MaxExpansion times its size. Reviews pack 3 to 1,
// a table of zeros and ones 40 to 1, and a bomb 1,000 to 1.
const (
	MaxExpansion  = 200
	FreeExpansion = 16 << 20
	MaxMembers    = 10_000
)

func checkExpansion(unpacked, packed int64) error {
	if unpacked < 0 || unpacked > FreeExpansion+MaxExpansion*packed {
		return kg.Errorf(kg.LimitExceeded,
			"it unpacks to more than %d times its size, as a zip bomb does; if you trust it, unpack it first", MaxExpansion)
	}
	return nil
}

// declare accounts for bytes that an archive says it holds.
func (w *walk) declare(size int64) error {
	if err := checkExpansion(size, w.size); err != nil {
		return err
	}
	w.declared += size
	return checkExpansion(w.declared, w.size)
}

// rowMeter applies the limits to a format whose cells refer to shared values, and so can come to
// far more text than was unpacked.
type rowMeter struct{ packed, total, row int64 }

func (m *rowMeter) nextRow() { m.row = 0 }

func (m *rowMeter) add(line, cellBytes int) error {
	m.row += int64(cellBytes) + 1
	m.total += int64(cellBytes) + 1
	if m.row > MaxRowBytes {
		return kg.Errorf(kg.LimitExceeded, "row %d is longer than %d MiB", line, MaxRowBytes>>20)
	}
	return checkExpansion(m.total, m.packed)
}

// readGzip first unpacks for as long as that looks like a bomb, so that one is refused before its
// millions of rows are parsed.
func (w *walk) readGzip(packed blob) error {
	unpacked := w.gunzip(packed)
	content, err := unpacked.open()
	for suspect := true; suspect && err == nil; {
		const step = 1 << 20
		before := w.consumed
		_, err = io.CopyN(io.Discard, content, step)
		suspect = (w.consumed-before)*MaxExpansion < step
	}
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	return w.read(unpacked)
}

func (w *walk) gunzip(packed blob) blob {
	return blob{name: packed.name, depth: packed.depth + 1, open: func() (io.Reader, error) {
		content, err := packed.open()
		if err != nil {
			return nil, err
		}
		unpacked, err := gzip.NewReader(content)
		return gunzipper{unpacked, w}, err
	}}
}

// gunzipper watches the ratio as it goes, since the size that gzip declares cannot be trusted.
type gunzipper struct {
	unpacked io.Reader
	walk     *walk
}

func (g gunzipper) Read(p []byte) (int, error) {
	if err := checkExpansion(g.walk.gunzipped, g.walk.consumed); err != nil {
		return 0, err
	}
	n, err := g.unpacked.Read(p)
	g.walk.gunzipped += int64(n)
	return n, err
}

// withRandomAccess unpacks b to a temporary file if it can only be streamed.
func (w *walk) withRandomAccess(b blob, read func(blob) error) error {
	if b.section != nil {
		return read(b)
	}
	content, err := b.open()
	if err != nil {
		return err
	}
	spool, err := newSpool()
	if err != nil {
		return err
	}
	defer spool.Close()
	size, err := io.Copy(spool, content)
	if err != nil {
		return err
	}
	return read(seekable(b.name, b.depth, spool, size))
}

// newSpool makes a temporary file that is unlinked at once, so that it cannot outlive the process.
func newSpool() (*os.File, error) {
	spool, err := os.CreateTemp("", "winegraph-unpacked-*")
	if err != nil {
		return nil, err
	}
	return spool, os.Remove(spool.Name())
}

func (w *walk) readZip(b blob) error {
	archive, err := zip.NewReader(b.section, b.section.Size())
	if err != nil {
		return err
	}
	if len(archive.File) > MaxMembers {
		return kg.Errorf(kg.LimitExceeded, "it holds more than %d files", MaxMembers)
	}
	var members []*zip.File
	for _, member := range archive.File {
		// archive/zip holds a member to the size that it declares.
		if err := w.declare(int64(member.UncompressedSize64)); err != nil {
			return err
		}
		if !member.FileInfo().IsDir() && !IsClutter(path.Base(member.Name)) {
			members = append(members, member)
		}
	}
	for _, member := range members {
		switch member.Name {
		case workbookPart:
			return w.readWorkbook(b.name, archive)
		case "META-INF/manifest.xml", "Index/Document.iwa", "xl/workbook.bin":
			return kg.Errorf(kg.Invalid, "this is an .ods, .numbers or .xlsb document; save it as .xlsx or CSV")
		}
	}
	slices.SortFunc(members, func(a, b *zip.File) int { return strings.Compare(a.Name, b.Name) })
	return readParts(w, members, func(member *zip.File) error {
		const encrypted = 1
		if member.Flags&encrypted != 0 {
			return kg.Errorf(kg.Invalid, "it has a password; unpack it first")
		}
		return w.read(blob{
			name: b.name + "/" + strings.ToValidUTF8(member.Name, "?"), depth: b.depth + 1,
			open: func() (io.Reader, error) { return member.Open() },
		})
	})
}

// IsClutter reports whether a file is hidden, or one that a desktop leaves beside real ones.
func IsClutter(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") || name == "Thumbs.db" || name == "desktop.ini"
}
