package customers

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/ingest"
	"github.com/winegraph/winegraph/kg/ingest/cell"
	"github.com/winegraph/winegraph/kg/ingest/table"
)

// MaxRows bounds a file, which is held in memory.
const MaxRows = 5_000_000

// File is a table of events.
type File struct {
	Path string
	// Of the Options, Map, Encoding, DateOrder, Scale, Seller and Name apply.
	Options ingest.Options
	// Kind is that of the rows that state none and have no rating.
	Kind kg.InteractionKind
}

// Content is all of a file's rows, each as an event or as a rejection.
type Content struct {
	file       File
	events     []Event
	rejections []rejection
	summary    ingest.Summary
}

// Rejections lists the rows that are no events, whatever the graph holds.
func (c *Content) Rejections() []kg.RowNote { return notesOf(c.rejections) }

func notesOf(rejections []rejection) []kg.RowNote {
	notes := make([]kg.RowNote, len(rejections))
	for i, r := range rejections {
		notes[i] = kg.RowNote{Source: r.source, Line: r.line, Cause: r.cause.Error()}
	}
	return notes
}

// Read reads the file to its end. A fault of one row is a rejection, and one of the file an error.
func (f File) Read(ctx context.Context) (*Content, error) {
	finder, err := newColumnFinder(f.Options.Map)
	unmapped := f.Options
	unmapped.Map = nil
	if err := cmp.Or(err, unmapped.Validate()); err != nil {
		return nil, err
	}
	f.Options.Name, f.Options.Scale = cmp.Or(f.Options.Name, filepath.Base(f.Path)), cmp.Or(f.Options.Scale, kg.TopRating)
	c := &Content{file: f}
	config := table.Config{
		Encoding: f.Options.Encoding, Recognise: finder.recognise, Progress: f.Options.Progress,
		Page: func(io.Reader) ([]table.Row, error) { return nil, table.Foreignf("a page holds no interactions") },
	}
	hasHeader := false
	c.summary.Skipped, err = table.Each(ctx, f.Path, f.Options.Name, config, func(t table.Table) error {
		hasHeader = true
		return (&tableReader{Content: c, table: t, finder: finder, order: f.Options.DateOrder}).read()
	})
	// The reader's own words for a table with no header are about reviews, and quote its first row.
	if table.IsForeign(err) && !hasHeader {
		err = kg.Errorf(kg.Invalid, "%s: it has no customer column; add the header customer,sku,kind,rating,date", f.Options.Name)
	}
	for i, skipped := range c.summary.Skipped {
		source, _, _ := strings.Cut(skipped, ": ")
		c.summary.Skipped[i] = source + ": it holds no interactions"
	}
	return c, err
}

type tableReader struct {
	*Content
	table  table.Table
	finder columnFinder
	order  cell.DateOrder

	header *table.Header
	layout layout
	// fault is one of the whole table, which a row has brought to light.
	fault error
}

var errStop = errors.New("stop reading")

func (t *tableReader) read() error {
	if err := t.checkColumns(); err != nil {
		return err
	}
	return t.table.Rows(func(row table.Row) error {
		if len(t.events)+len(t.rejections) == MaxRows {
			return kg.Errorf(kg.LimitExceeded, "a file of interactions has up to %d rows; split it", MaxRows)
		}
		if e, err := t.parse(row); err != nil {
			t.rejections = append(t.rejections, rejection{t.table.Source, row.Line, err})
		} else {
			t.events = append(t.events, e)
		}
		return t.fault
	})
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

// checkColumns may read on, since in JSON a later object may have what the first lacks.
func (t *tableReader) checkColumns() error {
	var lack error
	seen := layout{}
	err := t.lookAhead(func(row table.Row) bool {
		maps.Copy(seen, t.layoutOf(row))
		lack = t.lackIn(seen)
		return lack == nil || row.Header.Width > 0
	})
	return cmp.Or(err, lack)
}

// lackIn does not list the columns, since in a file with no header they would name a customer.
func (t *tableReader) lackIn(l layout) error {
	for field, column := range t.finder.mapped {
		if column != "" && !l.has(field) {
			return table.Foreignf("--map names the column %.60q, which it lacks", column)
		}
	}
	for _, field := range []string{"customer", "sku"} {
		if !l.has(field) {
			return table.Foreignf("it has no %s column; name one with --map %[1]s=COLUMN", field)
		}
	}
	if !l.has("kind") && !l.has("rating") && t.file.Kind == "" {
		return kg.Errorf(kg.Invalid, "it has no kind or rating column; say what its rows are with --kind purchase or --kind view")
	}
	return nil
}

func (t *tableReader) layoutOf(row table.Row) layout {
	if row.Header != t.header {
		t.header, t.layout = row.Header, t.finder.layoutOf(row.Header.Names)
		for _, name := range t.layout.unused(row.Header.Names) {
			if unused := &t.summary.UnusedColumns; len(*unused) < kg.MaxRowNotes && !slices.Contains(*unused, name) {
				*unused = append(*unused, name)
			}
		}
	}
	return t.layout
}

func (t *tableReader) parse(row table.Row) (e Event, err error) {
	if row.Fault != "" {
		return e, errors.New(row.Fault)
	}
	l := t.layoutOf(row)
	e = Event{source: t.table.Source, line: row.Line, Seller: cmp.Or(l.cell(row, "seller"), t.file.Options.Seller)}
	if e.Customer, err = parseID(l.cell(row, "customer")); err != nil {
		return e, fmt.Errorf("the customer %w", err)
	}
	if e.SKU, err = parseID(l.cell(row, "sku")); err != nil {
		return e, fmt.Errorf("the SKU %w", err)
	}
	if e.Kind, err = ParseKind(l.cell(row, "kind")); err != nil {
		return e, err
	}
	if e.Rating, err = parseRating(l.cell(row, "rating"), t.file.Options.Scale); err != nil {
		return e, fmt.Errorf("the rating %w", err)
	}
	if e.Date, err = ParseTime(l.cell(row, "date"), t.settleOrder); err != nil {
		return e, fmt.Errorf("the date %w", err)
	}
	if e.Rating == nil {
		e.Kind = cmp.Or(e.Kind, t.file.Kind)
	} else if *e.Rating == 0 && e.Kind != "" && e.Kind != kg.RatingEvent {
		e.Rating = nil // Exports fill the column with zeros.
	}
	// The cells may be parts of a whole line, which should not be kept.
	e.Customer, e.SKU = strings.Clone(e.Customer), strings.Clone(e.SKU)
	err = e.clean()
	return e, err
}

func (t *tableReader) settleOrder(date string) (cell.DateOrder, error) {
	if t.order == "" {
		t.fault = t.lookAhead(func(row table.Row) bool {
			t.order = cell.ShownDateOrder(t.layoutOf(row).cell(row, "date"))
			return t.order != ""
		})
	}
	if t.order == "" && t.fault == nil {
		t.fault = kg.InvalidField("dateOrder", "dates such as %.40q read both ways; pass --date-order mdy or dmy", date)
	}
	return t.order, t.fault
}
