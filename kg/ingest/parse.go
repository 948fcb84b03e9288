package ingest

import (
	"cmp"
	"fmt"

	"github.com/winegraph/winegraph/kg/ingest/cell"
	"github.com/winegraph/winegraph/kg/ingest/table"
)

// rowParser reads one row into a record. A value that makes no sense is left out with a warning.
type rowParser struct {
	*tableReader
	layout *layout
	source table.Row
	row    *Row
	// err is a fault of the whole file that this row brought to light.
	err error
}

func (p *rowParser) parse() {
	p.row.RawText = cellAt(p.source, p.layout.index[fieldText])
	record := &p.row.Record
	if p.layout.flat != nil {
		p.parseFlat(record)
	} else {
		p.parseWine(record)
		p.parseReview(record)
	}
	record.Publication = cmp.Or(record.Publication, p.opts.Publication)
}

func (p *rowParser) cell(f field) string { return p.layout.cell(p.source, f) }
func (p *rowParser) text(f field) string { return cell.Plain(p.cell(f)) }

func (p *rowParser) warn(name, value string, cause error) {
	p.row.Warnings = append(p.row.Warnings, fmt.Sprintf("%s %.60q %v", name, value, cause))
}

func (p *rowParser) fail(err error) error {
	p.err = cmp.Or(p.err, err)
	return err
}

// parseCell reads a field with parse, and reports whether it has a value.
func parseCell[T any](p *rowParser, f field, parse func(string) (T, error)) (value T, ok bool) {
	text := p.cell(f)
	if text == "" {
		return value, false
	}
	parsed, err := parse(text)
	if err != nil {
		p.warn(f.String(), text, err)
		return value, false
	}
	return parsed, true
}
