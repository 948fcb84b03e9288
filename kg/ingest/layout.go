package ingest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg/ingest/cell"
	"github.com/winegraph/winegraph/kg/ingest/table"
)

// layout is how to read the rows under one header.
type layout struct {
	columns
	header *table.Header
	// flat holds the index of each of Columns, if this is our own layout.
	flat []int
	// byType are the fields with a column here that have no rules of their own.
	byType []field
	// attributes are the columns that each say yes or no to one descriptor.
	attributes []int
	// options are the pairs of columns that tell a product's variants apart.
	options []option
	// wholeTitle marks a column that is called a title, and so needs no winery put before it.
	wholeTitle bool
	// bareYear marks a vintage column that is called no more than "year".
	bareYear bool
	// scale and currency are what the columns' names state; usualCurrency is the option's.
	scale                   float64
	currency, usualCurrency string
	// publication is that of a data set whose columns tell it, and whose rows name none.
	publication string
	// reported is set once the summary has the unused columns.
	reported bool
}

func (t *tableReader) newLayout(row table.Row) *layout {
	names := row.Header.Names
	var attributes []int
	skip := map[int]bool{}
	for i, name := range names {
		if t.attributeNames[name] {
			attributes = append(attributes, i)
		}
		skip[i] = t.attributeNames[name] || t.misnamed[name]
	}
	l := &layout{columns: t.finder.find(names, skip), header: row.Header, attributes: attributes}
	if _, mapped := t.finder.mapped[fieldPoints]; !mapped && !l.has(fieldPoints) {
		l.index[fieldPoints] = t.misnamedScore(names)
	}
	for f := range field(len(importable)) {
		if l.has(f) && f.isReadByType() {
			l.byType = append(l.byType, f)
		}
	}
	if isBordeauxSet(names, len(attributes)) {
		l.publication = "Wine Spectator"
	}
	l.scale = scaleIn(l.unit[fieldPoints])
	if l.finder.exporter != nil {
		l.scale = cmp.Or(l.scale, l.finder.exporter.scale)
	}
	if l.isFeed {
		l.options = findOptions(names)
	}
	l.currency, _ = cell.Currency(l.unit[fieldPrice])
	l.usualCurrency, _ = cell.Currency(t.opts.Currency)
	if len(t.opts.Map) == 0 && !l.isFeed {
		l.flat = l.findFlatColumns()
	}
	if l.has(fieldTitle) {
		key := columnKey(names[l.index[fieldTitle]])
		l.wholeTitle = strings.Contains(key, "title") || key == "fullname" || key == "displayname"
	}
	guessedFrom := func(f field, name string) bool {
		_, mapped := t.finder.mapped[f]
		return !mapped && l.has(f) && columnKey(names[l.index[f]]) == name
	}
	l.bareYear = guessedFrom(fieldVintage, "year")
	if guessedFrom(fieldSKU, "id") && !l.isFeed {
		if t.rowsSeen == 0 {
			// An id that starts at 0 or 1 counts rows.
			_, t.idCountsRows = cell.Bool(l.cell(row, fieldSKU))
		}
		if t.idCountsRows {
			l.index[fieldSKU] = -1
		}
	}
	return l
}

// cell is a field's text in a row, trimmed, or empty if it is unknown.
func (l *layout) cell(row table.Row, f field) string {
	text := cell.Unquote(strings.TrimSpace(cellAt(row, l.index[f])))
	if cell.IsUnknown(text) {
		return ""
	}
	return text
}

func cellAt(row table.Row, index int) string {
	if index < 0 || index >= len(row.Cells) {
		return ""
	}
	return row.Cells[index]
}

func (l *layout) unused() []string {
	used := map[int]bool{}
	inUse := slices.Concat(l.index, l.attributes)
	for _, several := range l.all {
		inUse = append(inUse, several...)
	}
	for _, o := range l.options {
		inUse = append(inUse, o.name, o.value)
	}
	for _, column := range l.critics {
		inUse = append(inUse, column.index)
	}
	if l.flat != nil {
		inUse = l.flat
	}
	for _, i := range inUse {
		used[i] = true
	}
	var names []string
	for i, name := range l.header.Names {
		// A nameless first column is the row number that pandas and R write.
		if name = strings.TrimSpace(name); !used[i] && (name != "" || i > 0 && i < l.header.Width) {
			names = append(names, cmp.Or(name, fmt.Sprintf("column %d", i+1)))
		}
	}
	return names
}

func (l *layout) readings() (columns []ColumnReading) {
	unused := l.unused()
	for i, name := range l.header.Names {
		column := ColumnReading{Name: strings.TrimSpace(name)}
		if f := slices.Index(l.index, i); f >= 0 {
			column.Field = importable[f].ImportName
		}
		if column.IsUsed = !slices.Contains(unused, column.Name); column.Name != "" {
			columns = append(columns, column)
		}
	}
	return columns
}

// lack says why no row of this layout can be of use, or is empty.
func (l *layout) lack() string {
	missing, example := "names the wine", "title"
	switch {
	case l.areOfUse(), l.namesWine() && len(l.attributes) > 0:
		return ""
	case l.namesWine():
		missing, example = "holds a note, a score or a fact of the wine", "text"
	}
	return fmt.Sprintf("no column %s; the columns are %.300q. Name it with --map %s=COLUMN",
		missing, strings.Join(l.header.Names, ", "), example)
}

// isBordeauxSet knows the columns in which Dong, Guo, Rajana and Chen published Wine Spectator's reviews.
func isBordeauxSet(names []string, attributes int) bool {
	const wheelAttributes = 985
	start := []string{"Wine", "Year", "Score", "Price"}
	return attributes == wheelAttributes && len(names) == len(start)+attributes && slices.Equal(names[:len(start)], start)
}
