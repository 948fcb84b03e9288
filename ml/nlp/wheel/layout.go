package wheel

import (
	"encoding/csv"
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
)

const (
	separators = "\t,;|"
	// maxTitleLines is how far down a file its header may stand.
	maxTitleLines = 50
)

// layout is where a wheel file keeps its columns.
type layout struct {
	separator rune
	firstLine int
	// columns has the cell of each column, or -1.
	columns [columnCount]int
}

func newTable(content string, separator rune) *csv.Reader {
	table := csv.NewReader(strings.NewReader(content))
	table.Comma, table.FieldsPerRecord, table.LazyQuotes = separator, -1, true
	table.TrimLeadingSpace = separator != '\t'
	return table
}

// findLayout looks for the header. A file without one must have just the four published columns.
func findLayout(content string) (layout, error) {
	lines := strings.SplitN(content, "\n", maxTitleLines+1)
	var headless *layout
	for i, line := range lines[:min(len(lines), maxTitleLines)] {
		for _, separator := range separators {
			cells, _ := newTable(line, separator).Read() // A line that is no row is no header.
			if columns, isHeader := columnsOf(cells); isHeader {
				return layout{separator, i + 1, columns}, nil
			}
			filled := slices.DeleteFunc(cells, func(cell string) bool { return strings.TrimSpace(cell) == "" })
			if headless == nil && len(filled) == senseColumn {
				headless = &layout{separator, i + 1, [columnCount]int{0, 1, 2, 3, -1, -1, -1}}
			}
		}
	}
	if headless == nil {
		return layout{}, kg.Errorf(kg.Invalid, "this is no wheel: it needs the columns %s, separated by tabs, commas or semicolons",
			strings.Join(header()[:senseColumn], ", "))
	}
	return *headless, nil
}

// columnsOf reads cells as a header, and reports whether they name every required column.
func columnsOf(cells []string) (columns [columnCount]int, isHeader bool) {
	for column := range columns {
		columns[column] = -1
	}
	for i, cell := range cells {
		switch strings.TrimSuffix(strings.ReplaceAll(kg.Fold(cell), " ", ""), "name") {
		case "category":
			columns[categoryColumn] = i
		case "subcategory":
			columns[subcategoryColumn] = i
		case "specific", "specificterm", "term":
			columns[termColumn] = i
		case "normalized", "normalised", "normalizedattribute", "attribute", "descriptor":
			columns[descriptorColumn] = i
		case "sense":
			columns[senseColumn] = i
		case "gloss":
			columns[glossColumn] = i
		case "kindof":
			columns[kindOfColumn] = i
		}
	}
	return columns, !slices.Contains(columns[:senseColumn], -1)
}

func (l layout) pick(cells []string) (row [columnCount]string) {
	for column, cell := range l.columns {
		if cell >= 0 && cell < len(cells) {
			row[column] = strings.Join(strings.Fields(cells[cell]), " ")
		}
	}
	return row
}
