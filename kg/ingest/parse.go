package ingest

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"golang.org/x/text/width"

	"github.com/winegraph/winegraph/kg"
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
	if cells, width := len(p.source.Cells), p.source.Header.Width; cells < width {
		p.row.Warnings = append(p.row.Warnings, fmt.Sprintf("it has %d cells where the header has %d; the last are taken to be empty", cells, width))
	}
	record := &p.row.Record
	if p.layout.flat != nil {
		p.parseFlat(record)
	} else {
		p.parseWine(record)
		p.parseReview(record)
		p.parseByType(record)
		if record.Text == "" && record.Winery == "" && summaryPattern.MatchString(record.Title) {
			p.row.Rejection = "it sums up other rows"
		}
	}
	record.Publication = cmp.Or(record.Publication, p.opts.Publication, p.layout.publication)
}

// summaryPattern is the label of a spreadsheet's last row.
var summaryPattern = regexp.MustCompile(`(?i)^((grand |sub-?)?totals?|sum|count|average|avg|mean|median|moyenne|summe|gesamt|mittelwert|durchschnitt|promedio|totale)( (score|points|rating))?:?$`)

// parseByType reads the fields that need no more than their declaration.
func (p *rowParser) parseByType(record *kg.Record) {
	for _, f := range p.layout.byType {
		declared, text := importable[f], p.text(f)
		if text == "" {
			continue
		}
		value, err := p.parseTyped(declared.Type, text)
		if err != nil {
			p.warn(f.String(), text, err)
			continue
		}
		declared.Set(record, value)
		if err := declared.Check(record); err != nil {
			p.warn(f.String(), text, fmt.Errorf("is left out: %w", err))
			declared.Set(record, nil)
		}
	}
}

func (p *rowParser) cell(f field) string { return p.layout.cell(p.source, f) }

// text is a field's cell as plain text. It is trimmed last, since a mangled à ends in a space.
func (p *rowParser) text(f field) string {
	if p.cell(f) == "" {
		return ""
	}
	text := cell.Plain(cellAt(p.source, p.layout.index[f]))
	if cell.BeyondRepair(text) {
		p.row.Rejection = fmt.Sprintf("%v %.60q lost a letter when the file was saved in another encoding; correct it, or use the original file", f, text)
	}
	return strings.TrimSpace(text)
}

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
	parsed, err := parse(width.Fold.String(text))
	if err != nil {
		p.warn(f.String(), text, err)
		return value, false
	}
	return parsed, true
}
