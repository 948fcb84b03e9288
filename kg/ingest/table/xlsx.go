package table

import (
	"archive/zip"
	"encoding/xml"
	"errors"
	"io"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/winegraph/winegraph/kg"
)

const (
	workbookPart = "xl/workbook.xml"
	maxXMLDepth  = 64
)

// workbook streams the sheets of an xlsx file. The libraries for it hold the file in memory, end a
// damaged sheet without a word, or drop the currency that only a cell's format states.
type workbook struct {
	walk    *walk
	archive *zip.Reader
	sheets  []sheet
	texts   sharedStrings
	formats numberFormats
}

type sheet struct {
	name, part string
	hidden     bool
	merges     map[int][]merge
}

func (w *walk) readWorkbook(name string, archive *zip.Reader) error {
	book := &workbook{walk: w, archive: archive}
	defer book.texts.close()
	if err := book.load(); err != nil {
		return err
	}
	return readParts(w, book.sheets, func(s sheet) error {
		source := name
		if len(book.sheets) > 1 {
			source += "#" + s.name
		}
		return blame(source, book.offer(source, s))
	})
}

func (b *workbook) load() error {
	parts := map[string]string{}
	err := b.scan("xl/_rels/workbook.xml.rels", func(tag xmlTag) error {
		if tag.opens("Relationship") {
			part, absolute := strings.CutPrefix(tag.attribute("Target"), "/")
			if !absolute {
				part = path.Join("xl", part)
			}
			parts[tag.attribute("Id")], parts[path.Base(tag.attribute("Type"))] = part, part
		}
		return nil
	})
	if err != nil {
		return err
	}
	err = b.scan(workbookPart, func(tag xmlTag) error {
		switch {
		case tag.opens("workbookPr"):
			b.formats.from1904, _ = strconv.ParseBool(tag.attribute("date1904")) // false if absent
		case tag.opens("sheet") && len(b.sheets) == MaxMembers:
			return kg.Errorf(kg.LimitExceeded, "it has more than %d sheets", MaxMembers)
		case tag.opens("sheet"):
			state := tag.attribute("state")
			b.sheets = append(b.sheets, sheet{name: tag.attribute("name"), part: parts[tag.attribute("id")], hidden: state != "" && state != "visible"})
		}
		return nil
	})
	if part := parts["styles"]; err == nil && part != "" {
		err = b.scan(part, b.formats.read())
	}
	if part := parts["sharedStrings"]; err == nil && part != "" {
		var text cellText
		err = b.scan(part, func(tag xmlTag) error {
			if tag.closes("si") {
				return b.texts.add(text.take())
			}
			return text.gather(tag)
		})
	}
	return err
}

func (b *workbook) offer(source string, s sheet) (err error) {
	if s.hidden {
		return Foreignf("the sheet is hidden")
	}
	if s.merges, err = b.mergesOf(s); err != nil {
		return err
	}
	var head [][]string
	err = b.rows(s, func(_ int, cells []string) error {
		if head = append(head, slices.Clone(cells)); len(head) == headerSearchRows {
			return errEnough
		}
		return nil
	})
	if err != nil && !errors.Is(err, errEnough) {
		return err
	}
	if len(head) == 0 {
		return Foreignf("the sheet is empty")
	}
	above, match := findHeader(head, b.walk.config.Recognise)
	if match.Known == 0 {
		return noHeader(head[0])
	}
	return b.walk.offer(source, func(yield func(Row) error) error {
		// A sheet has no separators to go wrong, so a cell beyond the header is only a stray one.
		rows := grid{above: above, yield: yield}
		return b.rows(s, func(line int, cells []string) error {
			if rows.header != nil {
				cells = cells[:min(len(cells), len(rows.header.Names))]
			}
			return rows.add(line, cells)
		})
	})
}

// rows yields each row of a sheet that is not blank.
func (b *workbook) rows(s sheet, yield func(line int, cells []string) error) error {
	var (
		cells       []string
		line        int
		kind, style string
		text        cellText
		merged      spans
		size        = rowMeter{packed: b.walk.size}
	)
	return b.scan(s.part, func(tag xmlTag) error {
		switch {
		case tag.opens("row"):
			number, _ := strconv.Atoi(tag.attribute("r")) // optional
			line, cells = max(line+1, number), cells[:0]
			size.nextRow()
		case tag.opens("c"):
			column := max(columnOf(tag.attribute("r")), len(cells))
			if column >= MaxColumns {
				return kg.Errorf(kg.LimitExceeded, "row %d has more than %d columns", line, MaxColumns)
			}
			cells = widened(cells, column)
			kind, style = tag.attribute("t"), tag.attribute("s")
		case tag.closes("c"):
			value, err := b.value(text.take(), kind, style)
			if err != nil {
				return err
			}
			cells = append(cells, value)
			return size.add(line, len(value))
		case tag.closes("row") && !isBlank(cells):
			filled, added := merged.fill(line, cells, s.merges[line])
			if err := size.add(line, added); err != nil {
				return err
			}
			return yield(line, filled)
		}
		return text.gather(tag)
	})
}

func (b *workbook) value(text, kind, style string) (string, error) {
	switch {
	case text == "":
		return "", nil
	case kind == "s":
		return b.texts.at(text)
	case kind == "" || kind == "n":
		return b.formats.write(text, style), nil
	}
	return text, nil
}

// columnOf is the index of the column of a reference such as "AB12", or -1.
func columnOf(reference string) int {
	number := 0
	for i := 0; i < len(reference) && reference[i] >= 'A' && number <= MaxColumns; i++ {
		number = number*26 + int(reference[i]-'A') + 1
	}
	return number - 1
}

// xmlTag is the start or end of an element. An end carries the text just before it.
type xmlTag struct {
	name       string
	end        bool
	attributes []xml.Attr
	text       []byte
}

func (t xmlTag) opens(name string) bool  { return !t.end && t.name == name }
func (t xmlTag) closes(name string) bool { return t.end && t.name == name }

func (t xmlTag) attribute(name string) string {
	for _, attribute := range t.attributes {
		if attribute.Name.Local == name {
			return attribute.Value
		}
	}
	return ""
}

func (b *workbook) open(part string) (io.ReadCloser, error) {
	content, err := b.archive.Open(part)
	if err != nil {
		return nil, kg.Errorf(kg.Invalid, "the workbook is damaged: it lacks %.100q", part)
	}
	return content, nil
}

func (b *workbook) scan(part string, visit func(xmlTag) error) error {
	content, err := b.open(part)
	if err != nil {
		return err
	}
	defer content.Close()
	input := newWindow(content)
	decoder := xml.NewDecoder(input)
	var text []byte
	for depth := 0; depth <= maxXMLDepth; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		}
		switch token := token.(type) {
		case xml.CharData:
			text = append(text, token...)
			continue
		case xml.StartElement:
			depth++
			err = visit(xmlTag{name: token.Name.Local, attributes: token.Attr})
		case xml.EndElement:
			depth--
			err = visit(xmlTag{name: token.Name.Local, end: true, text: text})
		}
		if err != nil {
			return err
		}
		text = text[:0]
		input.release(len(input.upTo(decoder.InputOffset())))
	}
	return kg.Errorf(kg.LimitExceeded, "XML is nested more than %d deep", maxXMLDepth)
}

// cellText gathers a value, or the runs of a text without their phonetic guides.
type cellText struct {
	text     []byte
	phonetic bool
}

func (c *cellText) gather(tag xmlTag) error {
	switch {
	case tag.name == "rPh":
		c.phonetic = !tag.end
	case (tag.closes("t") || tag.closes("v")) && !c.phonetic:
		c.text = append(c.text, tag.text...)
	}
	if len(c.text) > MaxRowBytes {
		return kg.Errorf(kg.LimitExceeded, "a cell is longer than %d MiB", MaxRowBytes>>20)
	}
	return nil
}

// escapedRune is how workbooks write what XML cannot hold, such as _x000D_.
var escapedRune = regexp.MustCompile(`_x[0-9A-Fa-f]{4}_`)

func (c *cellText) take() string {
	text := string(c.text)
	c.text = c.text[:0]
	if !strings.Contains(text, "_x") {
		return text
	}
	return escapedRune.ReplaceAllStringFunc(text, func(escape string) string {
		code, _ := strconv.ParseUint(escape[2:6], 16, 16) // the pattern admits only hex digits
		return string(rune(code))
	})
}
