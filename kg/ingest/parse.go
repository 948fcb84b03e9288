package ingest

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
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
	// overrides stand for the row's cells, and variant has the options that go into its title.
	overrides map[field]string
	variant   []string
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
	} else if p.row.Skip = p.whySkipped(); p.row.Skip == "" {
		p.parseRecord(record)
	}
	if record.IsReview() {
		record.Publication = cmp.Or(record.Publication, p.opts.Publication, p.layout.publication)
	}
}

func (p *rowParser) whySkipped() string {
	clear(p.overrides)
	p.variant = nil
	if p.isBlank() {
		return "it has nothing in the columns that are read"
	}
	if p.layout.isFeed {
		if cause := p.joinProduct(); cause != "" {
			return cause
		}
	} else if p.isWithdrawn() {
		return fmt.Sprintf("its status is %.40q", p.cell(fieldStatus))
	}
	return p.whyNotWine()
}

// isBlank is true of the remarks and sums beside a spreadsheet's table.
func (p *rowParser) isBlank() bool {
	isFilled := func(i int) bool { return strings.TrimSpace(cellAt(p.source, i)) != "" }
	return p.layout.namesWine() && !slices.ContainsFunc(p.layout.index, isFilled)
}

// hasOnlySKU is true of a stray line in a feed whose first column is the SKU.
func (p *rowParser) hasOnlySKU() bool {
	return p.row.Offer != nil && len(p.source.Cells) == 1 && p.layout.has(fieldTitle)
}

func (p *rowParser) parseRecord(r *kg.Record) {
	inTitle := p.parseWine(r)
	p.parseByType(r)
	description := p.parseReview(r)
	if p.opts.Seller == "" {
		p.parsePrice(r, inTitle)
		r.URL, _ = parseCell(p, fieldURL, func(address string) (string, error) { return address, checkURL(address) })
	} else {
		p.row.Offer = p.parseOffer(inTitle, description)
	}
	// A wine may be called "Sum" if the row has both its name and its winery.
	if name, winery := p.cell(fieldTitle), r.Winery; r.Text == "" && (name == "" || winery == "") &&
		summaryPattern.MatchString(cmp.Or(name, winery, p.cell(fieldSKU))) {
		p.row.Rejection = "it sums up other rows"
	}
}

// summaryPattern is the label of a spreadsheet's last row.
var summaryPattern = regexp.MustCompile(`(?i)^((grand |sub-?)?totals?|sum|count|average|avg|mean|median|moyenne|summe|gesamt|mittelwert|durchschnitt|promedio|totale)( (score|points|rating))?:?$`)

// parseByType reads the fields that need no more than their declaration.
func (p *rowParser) parseByType(record *kg.Record) {
	for _, f := range p.layout.byType {
		declared, text := importable[f], p.text(f)
		if f == fieldSourceID {
			text = cell.Code(text)
		}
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

func (p *rowParser) cell(f field) string {
	if text, overridden := p.overrides[f]; overridden {
		return text
	}
	return p.layout.cell(p.source, f)
}

// all lists the cells of a field that may have several columns, where they are known.
func (p *rowParser) all(f field) (cells []string) {
	for _, i := range p.layout.all[f] {
		if text := cell.Unquote(strings.TrimSpace(cellAt(p.source, i))); !cell.IsUnknown(text) {
			cells = append(cells, text)
		}
	}
	return cells
}

func (p *rowParser) first(f field) string { return cmp.Or(p.all(f)...) }

// text is a field's cell as plain text. It is trimmed last, since a mangled à ends in a space.
func (p *rowParser) text(f field) string {
	if p.cell(f) == "" {
		return ""
	}
	text := cell.Plain(cmp.Or(p.overrides[f], cellAt(p.source, p.layout.index[f])))
	if cell.BeyondRepair(text) {
		p.row.Rejection = fmt.Sprintf("%v %.60q lost a letter when the file was saved in another encoding; correct it, or use the original file", f, text)
	}
	if text = strings.TrimSpace(text); f != fieldText {
		return cell.Unquote(text)
	}
	return text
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
