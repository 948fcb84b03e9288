package ingest

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/gazetteer"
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
	// handleRow is the first row of the Shopify product under way.
	handle    string
	handleRow []string
	products  map[string][]string
	vendors   map[string]*vendorsRange
	// loose is nil until looseAppellations needs it.
	loose map[*gazetteer.Place]bool
}

func (t *tableReader) read(emit func(Row) error) error {
	var row Row
	parser := &rowParser{tableReader: t, row: &row, overrides: map[field]string{}}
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
			if err := row.clean(parser.hasOnlySKU()); err != nil {
				row.Rejection = err.Error()
			}
		}
		if row.Rejection != "" && source.Item > 0 {
			row.Rejection = fmt.Sprintf("item %d: %s", source.Item, row.Rejection)
		}
		return emit(row)
	})
}

// clean also gives the other critics' reviews their wine. A stray line is no update of an offer.
func (r *Row) clean(isStray bool) error {
	if r.Skip != "" {
		return nil
	}
	if r.Offer != nil {
		sku := r.Offer.SKU
		if err := cleanOffer(r.Offer); err != nil {
			r.Offer = &kg.OfferPatch{OfferFacts: kg.OfferFacts{SKU: sku}}
			return err
		}
		if r.Record.Title == "" && sku != "" && !isStray {
			r.Record, r.MoreReviews = kg.Record{}, nil
			return nil
		}
	}
	if len(r.MoreReviews) > 0 && !r.Record.IsReview() {
		r.Record, r.MoreReviews = withWineOf(&r.Record, r.MoreReviews[0]), r.MoreReviews[1:]
	}
	for i, review := range r.MoreReviews {
		r.MoreReviews[i] = withWineOf(&r.Record, review)
		if err := CleanWine(&r.MoreReviews[i]); err != nil {
			return err
		}
	}
	return CleanWine(&r.Record)
}

func withWineOf(r *kg.Record, review kg.Record) kg.Record {
	review.WineFacts, review.Winery, review.Varieties, review.Origin, review.SKUs = r.WineFacts, r.Winery, r.Varieties, r.Origin, r.SKUs
	review.ListPrice, review.Currency, review.BottleML = r.ListPrice, r.Currency, r.BottleML
	return review
}

func (t *tableReader) prepare(source table.Row) error {
	if t.rowsSeen == 0 {
		err := t.begin(source)
		if !t.summary.hasRows {
			t.summary.Columns, t.summary.hasRows = t.layoutOf(source).readings(), err == nil
		}
		if err != nil {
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

// begin checks, before any row is emitted, that the table holds wines and the mapped columns.
func (t *tableReader) begin(first table.Row) error {
	t.finder = t.finder.under(first.Header.Names)
	if from := t.finder.exporter; from != nil && from.isShop && t.opts.Seller == "" && !t.finder.isMapped(fieldText) {
		return kg.Errorf(kg.Invalid, "this is a shop's feed, in the layout of %s, and its descriptions are no reviews. "+
			"Import it with --seller NAME, or read them as notes all the same with --map text=COLUMN", from.name)
	}
	if err := t.findAttributes(first); err != nil {
		return err
	}
	if err := t.findMisnamed(first); err != nil {
		return err
	}
	lack := t.layoutOf(first).lack()
	absent := maps.Clone(t.finder.mapped)
	maps.DeleteFunc(absent, func(_ field, column string) bool { return column == "" })
	settled := func(row table.Row) bool {
		l := t.layoutOf(row)
		if lack != "" && l.lack() == "" {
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
	return t.checkNoNotesAreLost(first)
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
