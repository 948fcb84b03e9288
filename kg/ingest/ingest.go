// Package ingest reads wines, reviews and offers from the files that people bring, and normalises them.
package ingest

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/ingest/cell"
	"github.com/winegraph/winegraph/kg/ingest/table"
)

// Options settle what a file leaves open. The zero value is right for most files.
type Options struct {
	// Map names the column of a field, as in "text": "Impressions". An empty column ignores the field.
	Map map[string]string `json:"map,omitempty"`
	// Encoding is that of text files that are not UTF-8, such as "windows-1252".
	Encoding string `json:"encoding,omitempty"`
	// DateOrder is "mdy" or "dmy", for files whose dates all read both ways.
	DateOrder cell.DateOrder `json:"dateOrder,omitempty"`
	// Decimal is "." or ",", for files whose numbers all read both ways.
	Decimal string `json:"decimal,omitempty"`
	// Scale is the top score, where the file does not state it.
	Scale float64 `json:"scale,omitempty"`
	// Currency is the ISO 4217 code of prices that name none. The default is USD, and none for an offer.
	Currency string `json:"currency,omitempty"`
	// Publication is given to the reviews that name none.
	Publication string `json:"publication,omitempty"`
	// Seller makes the file that shop's feed, whose rows are offers.
	Seller string `json:"seller,omitempty"`
	// Profiles are the paths of the user's own site profiles, for saved pages.
	Profiles []string `json:"profiles,omitempty"`

	// Name stands for the path in rows and messages, as for an upload in a temporary file.
	Name string `json:"-"`
	// Progress hears how much of the file has been read.
	Progress func(bytesRead, bytesTotal int64) `json:"-"`
}

// WithoutNotes reads only the wines of a file, whatever else it holds, as --map text= does.
func (o Options) WithoutNotes() Options {
	mapping := map[string]string{"text": ""}
	maps.Copy(mapping, o.Map)
	o.Map = mapping
	return o
}

// Validate reports an option that cannot be right for any file.
func (o Options) Validate() error {
	if !o.DateOrder.Valid() {
		return kg.InvalidField("dateOrder", "the date order is mdy or dmy, not %.20q", o.DateOrder)
	}
	if o.Decimal != "" && o.Decimal != "." && o.Decimal != "," {
		return kg.InvalidField("decimal", `the decimal mark is "." or ",", not %.20q`, o.Decimal)
	}
	if !(o.Scale >= 0 && o.Scale <= kg.MaxScale) {
		return kg.InvalidField("scale", "the scale is the top score, such as 5, 20 or 100")
	}
	if _, known := cell.Currency(o.Currency); !known && o.Currency != "" {
		return kg.InvalidField("currency", "%.20q is not a currency code such as EUR", o.Currency)
	}
	if len(o.Publication) > kg.MaxNameBytes {
		return kg.InvalidField("publication", "the publication is longer than %d bytes", kg.MaxNameBytes)
	}
	if _, err := table.EncodingNamed(o.Encoding); err != nil {
		return err
	}
	_, err := newColumnFinder(o.Map)
	return err
}

// Row is what became of one row of a file.
type Row struct {
	// Source is the file, or the member or sheet within it.
	Source string
	Line   int
	// Record has been through CleanWine, unless the row was rejected or skipped. It may be no review.
	Record kg.Record
	// MoreReviews are other critics' reviews of the same wine, from the same row.
	MoreReviews []kg.Record
	// Offer is set in a seller's feed, also on a rejected row if its SKU is known. Record then has the
	// wine, and is a review only if it holds a critic's. With no title, it updates the offer of that SKU.
	Offer *kg.OfferPatch
	// Skip says why a row is passed over without fault, as one that is not wine is.
	Skip string
	// RawText is the note as the file holds it, which the standard split hashes.
	RawText string
	// Rejection is why the row is of no use, or empty.
	Rejection string
	// Warnings name the values that were left out of an accepted row.
	Warnings []string
}

// WhyNoReview is empty if Record is a review.
func (r *Row) WhyNoReview() string {
	if r.Rejection == "" && r.Skip == "" && !r.Record.IsReview() {
		return noReview
	}
	return cmp.Or(r.Rejection, r.Skip)
}

// Summary is what Read noticed about a file as a whole.
type Summary struct {
	// UnusedColumns are those that no field was read from.
	UnusedColumns []string `json:"unusedColumns,omitempty"`
	// Skipped names the members or sheets that hold no wines, each with the cause.
	Skipped []string `json:"skipped,omitempty"`
	// Columns are those of the first table that holds wines, or else of the last. They are known even if Read fails on them.
	Columns []ColumnReading `json:"-"`
	hasRows bool
}

// ColumnReading is a column of a file, with the name in Fields that it is read as.
type ColumnReading struct {
	Name, Field string
	// IsUsed may be set with no Field, as for a column that is named after a critic.
	IsUsed bool
}

// maxUnusedColumns bounds the report of a file whose every row has new keys.
const maxUnusedColumns = 1000

func (s *Summary) noteUnused(columns []string) {
	for _, column := range columns {
		if len(s.UnusedColumns) < maxUnusedColumns && !slices.Contains(s.UnusedColumns, column) {
			s.UnusedColumns = append(s.UnusedColumns, column)
		}
	}
}

// Read streams every row of a file to emit, in order, and stops at emit's first error, which it
// returns. A fault of one row is that row's Rejection; a fault of the file is a *kg.Error.
func Read(ctx context.Context, path string, opts Options, emit func(Row) error) (Summary, error) {
	var summary Summary
	if err := opts.Validate(); err != nil {
		return summary, err
	}
	finder, err := newColumnFinder(opts.Map)
	if err != nil {
		return summary, err
	}
	finder.isFeed = opts.Seller != ""
	if opts.Name == "" {
		opts.Name = path
	}
	config := table.Config{Encoding: opts.Encoding, Recognise: finder.recognise, Page: opts.readPage, Progress: opts.Progress}

	// The caller's error is kept aside, so that it is not blamed on the file.
	var emitErr error
	summary.Skipped, err = table.Each(ctx, path, opts.Name, config, func(source table.Table) error {
		reader := &tableReader{table: source, opts: opts, finder: finder, summary: &summary}
		return reader.read(func(row Row) error {
			if emitErr = emit(row); emitErr != nil {
				return errStop
			}
			return nil
		})
	})
	if emitErr != nil {
		return summary, emitErr
	}
	return summary, err
}

var errStop = errors.New("stop reading")

// HoldsNoReviews reports whether Read failed because the file is about something else.
func HoldsNoReviews(err error) bool { return table.IsForeign(err) }
