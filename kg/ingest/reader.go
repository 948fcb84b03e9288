package ingest

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/ingest/table"
)

// maxLayouts bounds the layouts kept for JSON whose objects differ in their keys.
const maxLayouts = 256

// tableReader turns the rows of one table into records.
type tableReader struct {
	table   table.Table
	opts    Options
	finder  columnFinder
	summary *Summary

	current       *layout
	currentHeader *table.Header
	layouts       map[string]*layout
	rowsSeen      int
	// attributeNames are the yes-or-no columns that stand for descriptors.
	attributeNames map[string]bool
	// misnamed columns do not hold what their names usually stand for.
	misnamed     map[string]bool
	idCountsRows bool
	habits       *habits
}

func (t *tableReader) read(emit func(Row) error) error {
	var row Row
	parser, cleanRow := &rowParser{tableReader: t, row: &row}, clean
	if t.opts.WinesOnly {
		cleanRow = CleanWine
	}
	return t.table.Rows(func(source table.Row) error {
		row = Row{Source: t.table.Source, Line: source.Line, Rejection: source.Fault}
		if source.Fault == "" {
			if err := t.prepare(source); err != nil {
				return err
			}
			parser.layout, parser.source = t.layoutOf(source), source
			if parser.parse(); parser.err != nil {
				return parser.err
			}
			if err := cleanRow(&row.Record); err != nil {
				row.Rejection = err.Error()
			}
		}
		if row.Rejection != "" && source.Item > 0 {
			row.Rejection = fmt.Sprintf("item %d: %s", source.Item, row.Rejection)
		}
		return emit(row)
	})
}

func (t *tableReader) prepare(source table.Row) error {
	if t.rowsSeen == 0 {
		if err := t.begin(source); err != nil {
			return err
		}
	}
	t.rowsSeen++
	if l := t.layoutOf(source); !l.reported {
		l.reported = true
		t.summary.noteUnused(l.unused())
	}
	return nil
}

// begin checks, before any row is emitted, that the table holds reviews and the mapped columns.
func (t *tableReader) begin(first table.Row) error {
	if err := t.findAttributes(first); err != nil {
		return err
	}
	if err := t.findMisnamed(first); err != nil {
		return err
	}
	lack := t.layoutOf(first).lack(t.opts.WinesOnly)
	absent := maps.Clone(t.finder.mapped)
	maps.DeleteFunc(absent, func(_ field, column string) bool { return column == "" })
	settled := func(row table.Row) bool {
		l := t.layoutOf(row)
		if lack != "" && l.lack(t.opts.WinesOnly) == "" {
			lack = ""
		}
		maps.DeleteFunc(absent, func(f field, _ string) bool { return l.has(f) })
		return lack == "" && len(absent) == 0
	}
	// In JSON, a later object may have what the first lacks.
	if !settled(first) {
		if err := t.lookAhead(settled); err != nil {
			return err
		}
	}
	if len(absent) > 0 {
		return table.Foreignf("--map names the column %.60q, but the columns are %.300q",
			absent[slices.Min(slices.Collect(maps.Keys(absent)))], strings.Join(first.Header.Names, ", "))
	}
	if lack != "" {
		return table.Foreignf("%s", lack)
	}
	return nil
}

// lookAhead reads the table from its start until done says so.
func (t *tableReader) lookAhead(done func(table.Row) bool) error {
	err := t.table.Rows(func(row table.Row) error {
		if row.Fault == "" && done(row) {
			return errStop
		}
		return nil
	})
	if errors.Is(err, errStop) {
		return nil
	}
	return err
}

func (t *tableReader) layoutOf(row table.Row) *layout {
	if t.current != nil && t.currentHeader == row.Header {
		return t.current
	}
	key := kg.Digest(row.Header.Names...)
	if t.layouts[key] == nil {
		if t.layouts == nil || len(t.layouts) == maxLayouts {
			t.layouts = map[string]*layout{}
		}
		t.layouts[key] = t.newLayout(row)
	}
	t.current, t.currentHeader = t.layouts[key], row.Header
	return t.current
}
