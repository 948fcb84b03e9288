package table

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/ingest/cell"
)

const (
	// headBytes is how much of a text is searched for its header.
	headBytes     = 256 << 10
	byteOrderMark = "\ufeff"
)

// EncodingNamed looks up an encoding by its usual label. Empty means UTF-8.
func EncodingNamed(name string) (encoding.Encoding, error) {
	if name == "" {
		return encoding.Nop, nil
	}
	charset, err := htmlindex.Get(name)
	if err != nil {
		return nil, kg.InvalidField("encoding", "%.40q is not an encoding such as windows-1252, macintosh or utf-16le", name)
	}
	if charset == unicode.UTF8 {
		// Its decoder would hide bad bytes.
		return encoding.Nop, nil
	}
	return charset, nil
}

func (w *walk) readText(raw blob) error {
	text := blob{name: raw.name, open: func() (io.Reader, error) {
		content, err := raw.open()
		return transform.NewReader(content, unicode.BOMOverride(w.charset.NewDecoder())), err
	}}
	head, err := text.head(headBytes)
	if err != nil {
		return err
	}
	start := bytes.TrimSpace(head)
	switch {
	case len(start) == 0:
		return Foreignf("it is empty")
	case bytes.Count(head, []byte{0}) > len(head)/16:
		return Foreignf("it is not text; if it is UTF-16, say so with --encoding utf-16le")
	case looksLikeJSON(start):
		return w.offer(text.name, func(yield func(Row) error) error { return w.readJSON(text, yield) })
	case feedStart.Match(start):
		// An encoding that is named, or that a byte-order mark shows, overrules the one that the feed declares.
		mark, err := raw.head(1)
		decoded := w.config.Encoding != "" || len(mark) > 0 && mark[0] >= 0xef
		if err != nil {
			return err
		}
		return w.offer(text.name, func(yield func(Row) error) error { return readFeed(text, decoded, yield) })
	case start[0] == '<':
		return w.readPage(text)
	}
	format := sniffDialect(head, w.config.Recognise)
	match := format.match
	if at := jsonLine.FindIndex(head); !match.Complete && at != nil {
		return kg.Errorf(kg.Invalid, "JSON starts at line %d, after text that is not JSON; remove that text",
			bytes.Count(head[:at[0]], []byte("\n"))+1)
	}
	if match.Known == 0 {
		return noHeader(format.header)
	}
	return w.offer(text.name, func(yield func(Row) error) error { return format.read(text, yield) })
}

func (w *walk) readPage(text blob) error {
	html, err := text.open()
	if err != nil {
		return err
	}
	rows, err := w.config.Page(html)
	if err != nil {
		return err
	}
	return w.offer(text.name, func(yield func(Row) error) error {
		for _, row := range rows {
			if err := yield(row); err != nil {
				return err
			}
		}
		return nil
	})
}

// checkUTF8 refuses other encodings, and shows what the likely cures would make of the text.
func checkUTF8(line int, text []byte) error {
	if utf8.Valid(text) {
		return nil
	}
	var word string
	for word = range strings.FieldsFuncSeq(string(text), func(r rune) bool { return r <= ' ' || strings.ContainsRune(`,;"`, r) }) {
		if !utf8.ValidString(word) {
			break
		}
	}
	as := func(charset encoding.Encoding) string {
		decoded, _ := charset.NewDecoder().String(word) // single-byte decoders cannot fail
		return cell.Repair(decoded)
	}
	cure := fmt.Sprintf("--encoding windows-1252 reads %.40q there", as(charmap.Windows1252))
	if mac := as(charmap.Macintosh); mac != as(charmap.Windows1252) {
		cure += fmt.Sprintf(", --encoding macintosh %.40q", mac)
	}
	return kg.Errorf(kg.Invalid, "line %d is not UTF-8, so name the file's encoding: %s", line, cure)
}
