package table

import (
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html/charset"

	"github.com/winegraph/winegraph/kg"
)

// feedStart is the root of an RSS or Atom document, after any declarations and comments.
var feedStart = regexp.MustCompile(`(?s)^(?:<\?.*?\?>\s*|<!--.*?-->\s*|<![^>]*>\s*)*<(?:\w+:)?(?:rss|feed|RDF)[\s>]`)

// feedItem gathers the row of one item or entry. An element within another is named as in JSON: shipping.price.
type feedItem struct {
	line         int
	open         []string
	text         []byte
	names, cells []string
}

func readFeed(text blob, decoded bool, yield func(Row) error) error {
	content, err := text.open()
	if err != nil {
		return err
	}
	input := newWindow(content)
	decoder := xml.NewDecoder(input)
	decoder.Entity = xml.HTMLEntity
	decoder.CharsetReader = func(label string, content io.Reader) (io.Reader, error) {
		if decoded {
			return content, nil
		}
		return charset.NewReaderLabel(label, content)
	}
	var (
		item   *feedItem
		header *Header
	)
	for depth := 0; depth <= maxXMLDepth; {
		if item == nil {
			// Only an item's own bytes count towards the limit on a row.
			input.release(input.fed - input.start)
		}
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		switch token := token.(type) {
		case xml.StartElement:
			if depth++; item != nil {
				item.start(token)
			} else if token.Name.Local == "item" || token.Name.Local == "entry" {
				item = &feedItem{}
				item.line, _ = decoder.InputPos()
			}
		case xml.CharData:
			if item != nil {
				item.text = append(item.text, token...)
			}
		case xml.EndElement:
			switch depth--; {
			case item == nil:
			case len(item.open) > 0:
				if item.end(); len(item.names) > MaxColumns {
					return kg.Errorf(kg.LimitExceeded, "the item at line %d has more than %d elements", item.line, MaxColumns)
				}
			default:
				if header == nil || !slices.Equal(header.Names, item.names) {
					header = &Header{Names: item.names}
				}
				if err := yield(Row{Line: item.line, Header: header, Cells: item.cells}); err != nil {
					return err
				}
				item = nil
			}
		}
	}
	return kg.Errorf(kg.LimitExceeded, "XML is nested more than %d deep", maxXMLDepth)
}

// holdsMarkup is true within a text that may have HTML in it, unescaped.
func (f *feedItem) holdsMarkup() bool {
	return len(f.open) > 1 && slices.Contains([]string{"description", "summary", "content", "title"}, f.open[0])
}

func (f *feedItem) start(element xml.StartElement) {
	if f.open = append(f.open, element.Name.Local); f.holdsMarkup() {
		f.text = append(f.text, "<"+element.Name.Local+">"...)
		return
	}
	f.text = f.text[:0]
	// Atom has a link's address in an attribute.
	var address, relation string
	for _, attribute := range element.Attr {
		switch attribute.Name.Local {
		case "href":
			address = attribute.Value
		case "rel":
			relation = attribute.Value
		}
	}
	if cmp.Or(relation, "alternate") == "alternate" {
		f.text = append(f.text, address...)
	}
}

func (f *feedItem) end() {
	defer func() { f.open = f.open[:len(f.open)-1] }()
	if f.holdsMarkup() {
		f.text = append(f.text, "</"+f.open[len(f.open)-1]+">"...)
		return
	}
	name, text := strings.Join(f.open, "."), strings.TrimSpace(string(f.text))
	f.text = f.text[:0]
	switch i := slices.Index(f.names, name); {
	case i < 0:
		f.names, f.cells = append(f.names, name), append(f.cells, text)
	case f.cells[i] == "":
		f.cells[i] = text
	case text != "" && name == "product_type" && len(f.cells[i]) < kg.MaxNameBytes:
		// Of any other that repeats, such as title and g:title, the first counts.
		f.cells[i] += ListSeparator + text
	}
}
