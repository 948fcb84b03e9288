package table

import (
	"bytes"
	"errors"
	"io"
	"slices"

	"github.com/winegraph/winegraph/kg"
)

const chunkBytes = 64 << 10

// window feeds a parser while keeping the bytes of the row under way. That bounds a row's size,
// gives its line number, and lets a row that did not parse be looked at again.
type window struct {
	source io.Reader
	// err is the source's, and overflow that of a row past the limit.
	err, overflow error
	// kept[start:] is what has not been released; the parser has had kept[:fed].
	kept       []byte
	start, fed int
	// offset is the parser's offset of kept[start], and line its line number.
	offset int64
	line   int
	// The ahead bytes after start hold aheadLines line breaks.
	ahead, aheadLines int
}

func newWindow(source io.Reader) *window { return &window{source: source, line: 1} }

func (w *window) Read(p []byte) (int, error) {
	if w.fed == len(w.kept) {
		if err := w.fill(); err != nil {
			return 0, err
		}
	}
	n := copy(p, w.kept[w.fed:])
	w.fed += n
	return n, nil
}

func (w *window) fill() error {
	if w.err != nil {
		return w.err
	}
	if len(w.kept)-w.start > MaxRowBytes {
		w.overflow = kg.Errorf(kg.LimitExceeded, "the row at line %d is longer than %d MiB, or opens a quote that never closes", w.line, MaxRowBytes>>20)
		return w.overflow
	}
	w.kept = slices.Grow(w.kept[:copy(w.kept, w.kept[w.start:])], chunkBytes)
	w.fed, w.start = w.fed-w.start, 0
	before := len(w.kept)
	for w.err == nil && len(w.kept) < before+chunkBytes {
		var n int
		n, w.err = w.source.Read(w.kept[len(w.kept) : before+chunkBytes])
		w.kept = w.kept[:len(w.kept)+n]
	}
	if len(w.kept) == before {
		return w.err
	}
	return nil
}

// upTo is the unreleased input before a parser's offset. It is valid until the next read.
func (w *window) upTo(offset int64) []byte {
	return w.kept[w.start : w.start+int(offset-w.offset)]
}

// release lets go of the next n bytes.
func (w *window) release(n int) {
	w.line += bytes.Count(w.kept[w.start:w.start+n], []byte("\n"))
	w.start += n
	w.ahead, w.aheadLines = 0, 0
	w.offset += int64(n)
}

// lineAt is the line of a parser's offset, which must not be before the last one asked for.
func (w *window) lineAt(offset int64) int {
	before := w.upTo(offset)
	w.aheadLines += bytes.Count(before[w.ahead:], []byte("\n"))
	w.ahead = len(before)
	return w.line + w.aheadLines
}

// wordAtStart is the word around the first unreleased byte, or empty if its end is not in sight.
func (w *window) wordAtStart() []byte {
	const ends = "\" \n"
	length := bytes.IndexAny(w.kept[w.start:], ends)
	if length < 0 {
		return nil
	}
	return w.kept[bytes.LastIndexAny(w.kept[:w.start], ends)+1 : w.start+length]
}

// rewind readies the window for a new parser, which starts at the first unreleased byte.
func (w *window) rewind() { w.fed, w.offset = w.start, 0 }

// peekLine is the unreleased input up to and with the next line break, or empty at the end.
func (w *window) peekLine() ([]byte, error) {
	for searched := 0; ; {
		rest := w.kept[w.start:]
		if i := bytes.IndexByte(rest[searched:], '\n'); i >= 0 {
			return rest[:searched+i+1], nil
		}
		searched = len(rest)
		if err := w.fill(); errors.Is(err, io.EOF) {
			return w.kept[w.start:], nil
		} else if err != nil {
			return nil, err
		}
	}
}
