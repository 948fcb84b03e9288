package table

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"

	"golang.org/x/text/encoding"

	"github.com/winegraph/winegraph/kg"
)

const (
	sniffBytes = 512
	// A workbook in a gzipped zip is three deep.
	maxArchiveDepth = 3
)

// Each visits every table of the file at path, which messages call name. It returns a line for
// each member or sheet that it skipped as foreign. A file with nothing but those is an error.
func Each(ctx context.Context, path, name string, config Config, visit func(Table) error) ([]string, error) {
	charset, err := EncodingNamed(config.Encoding)
	if err != nil {
		return nil, err
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, blame(name, err)
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, blame(name, err)
	}
	if !info.Mode().IsRegular() {
		return nil, kg.Errorf(kg.Invalid, "%s is not a regular file", name)
	}

	w := &walk{ctx: ctx, config: config, charset: charset, visit: visit, file: file, size: info.Size()}
	if err := w.read(seekable(name, 0, w, w.size)); err != nil {
		return w.skipped, err
	}
	if config.Progress != nil {
		config.Progress(w.size, w.size)
	}
	return w.skipped, nil
}

// walk is one reading of one file.
type walk struct {
	ctx     context.Context
	config  Config
	charset encoding.Encoding
	visit   func(Table) error
	file    *os.File
	size    int64

	// passes counts the calls of Table.Rows under way; only the outermost is progress.
	passes   int
	progress int64
	// consumed counts bytes read from the file, gunzipped and declared those that came out of it.
	consumed, gunzipped, declared int64

	visited int
	skipped []string
}

// ReadAt is the one way to the file's bytes, so it is where cancellation and progress are kept.
func (w *walk) ReadAt(p []byte, offset int64) (int, error) {
	if err := w.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := w.file.ReadAt(p, offset)
	w.consumed += int64(n)
	if w.passes == 1 && w.config.Progress != nil {
		w.progress = min(w.progress+int64(n), w.size)
		w.config.Progress(w.progress, w.size)
	}
	return n, err
}

// blob is bytes that can be read again from the start.
type blob struct {
	name  string
	depth int
	open  func() (io.Reader, error)
	// section is set if the bytes can be read in any order.
	section *io.SectionReader
}

func seekable(name string, depth int, content io.ReaderAt, size int64) blob {
	return blob{
		name: name, depth: depth, section: io.NewSectionReader(content, 0, size),
		open: func() (io.Reader, error) { return io.NewSectionReader(content, 0, size), nil },
	}
}

func (b blob) head(size int) ([]byte, error) {
	content, err := b.open()
	if err != nil {
		return nil, err
	}
	return io.ReadAll(io.LimitReader(content, int64(size)))
}

func (w *walk) read(b blob) error {
	head, err := b.head(sniffBytes)
	if err != nil {
		return blame(b.name, err)
	}
	starts := func(magic string) bool { return bytes.HasPrefix(head, []byte(magic)) }
	switch {
	case b.depth > maxArchiveDepth:
		err = kg.Errorf(kg.LimitExceeded, "archives are nested more than %d deep", maxArchiveDepth)
	case starts("\x1f\x8b"):
		err = w.readGzip(b)
	case starts("PK\x03\x04"), starts("PK\x05\x06"):
		err = w.withRandomAccess(b, w.readZip)
	case starts("PAR1"):
		err = w.withRandomAccess(b, w.readParquet)
	case starts("\xd0\xcf\x11\xe0"):
		err = kg.Errorf(kg.Invalid, "this is an old .xls workbook, or one with a password; save it as .xlsx or CSV")
	case starts("BZh"), starts("\xfd7zXZ"), starts("7z\xbc\xaf"), starts("\x28\xb5\x2f\xfd"), starts("Rar!"),
		len(head) > 262 && string(head[257:262]) == "ustar":
		err = kg.Errorf(kg.Invalid, "only gzip and zip archives are read; unpack this one first")
	default:
		err = w.readText(b)
	}
	return blame(b.name, err)
}

// offer hands a table to the visitor.
func (w *walk) offer(source string, rows func(yield func(Row) error) error) error {
	err := w.visit(Table{Source: source, Rows: func(yield func(Row) error) error {
		w.passes++
		defer func() { w.passes-- }()
		return rows(func(row Row) error {
			if err := w.ctx.Err(); err != nil {
				return err
			}
			return yield(row)
		})
	}})
	if err == nil {
		w.visited++
	}
	return blame(source, err)
}

// readParts reads the members of an archive or the sheets of a workbook, skipping foreign ones.
func readParts[Part any](w *walk, parts []Part, read func(Part) error) error {
	visitedBefore := w.visited
	foreign := Foreignf("there is no file or sheet in it to read")
	for i, part := range parts {
		err := read(part)
		if IsForeign(err) {
			w.skipped = append(w.skipped, err.Error())
			if i == 0 {
				foreign = err
			}
		} else if err != nil {
			return err
		}
	}
	if w.visited == visitedBefore {
		return foreign
	}
	return nil
}

// sourceError is an error whose message names its source already.
type sourceError struct{ error }

func (e sourceError) Unwrap() error { return e.error }

// blame names the source in an error, once. A failure of a decoder is the file's fault.
func blame(source string, err error) error {
	if _, named := errors.AsType[sourceError](err); named || err == nil ||
		errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	if IsForeign(err) {
		return sourceError{Foreignf("%s: %v", source, err)}
	}
	if known, ok := errors.AsType[*kg.Error](err); ok {
		return sourceError{kg.Errorf(known.Code, "%s: %s", source, known.Message)}
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return sourceError{kg.Errorf(kg.Invalid, "%s: %v", source, failure.Err)}
	}
	return sourceError{kg.Errorf(kg.Invalid, "%s is damaged or cut short: %v", source, err)}
}
