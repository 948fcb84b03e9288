// Package table turns files into rows of text cells. It tells CSV, JSON, workbooks, Parquet, feeds, pages
// and their archives apart by content, and knows nothing of wine.
package table

import (
	"errors"
	"io"
	"strings"

	"github.com/winegraph/winegraph/kg"
)

// Limits on one file, far above what real ones need.
const (
	MaxRowBytes  = 4 << 20
	MaxColumns   = 16384
	MaxJSONDepth = 32
)

// Config says how to read files.
type Config struct {
	// Encoding names the encoding of text without a byte-order mark. Empty means UTF-8.
	Encoding string
	// Recognise judges column names, which is how the header and the separator are found.
	Recognise func(names []string) Match
	// Page finds the rows of an HTML page.
	Page func(html io.Reader) ([]Row, error)
	// Progress, if set, hears how much of the file has been read.
	Progress func(read, total int64)
}

// Match is how well some names fit the columns that the caller is after.
type Match struct {
	Known int
	// Complete means that rows under these names would be of use.
	Complete bool
	// Reviews means that they would hold a review.
	Reviews bool
	// Describes means that the names tell of a thing that is reviewed, beyond naming it.
	Describes bool
}

func (m Match) beats(other Match) bool {
	if m.Complete != other.Complete {
		return m.Complete
	}
	return m.Known > other.Known
}

// Table is a file, a member of an archive, or a sheet.
type Table struct {
	Source string
	// Rows streams the rows that are not blank. It may be called again, also from inside itself,
	// to look ahead.
	Rows func(yield func(Row) error) error
}

// Header names the cells of a row. Consecutive rows with the same names share one Header.
type Header struct {
	Names []string
	// Width is how many cells a row of a delimited file should have; it is 0 in other formats.
	Width int
	// Semicolons marks a file whose separator hints at decimal commas.
	Semicolons bool
}

// Row is one record. Its Cells are valid until the next row.
type Row struct {
	// Line is where the row starts, or its number in a format without lines.
	Line int
	// Item is the row's position in a JSON array, which may all be on one line.
	Item   int
	Header *Header
	// Cells may be fewer than the header's names.
	Cells []string
	// Fault says why the row could not be read. It then has no header or cells.
	Fault string
}

// ListSeparator joins the items of a list in one cell.
const ListSeparator = "; "

// errForeign marks content that is not what the caller is after, rather than damaged.
var errForeign = errors.New("foreign content")

type foreignError struct{ error }

func (e foreignError) Unwrap() []error { return []error{e.error, errForeign} }

// Foreignf reports a table that holds something else. Among others in an archive or a workbook,
// it is skipped.
func Foreignf(format string, args ...any) error {
	return foreignError{kg.Errorf(kg.Invalid, format, args...)}
}

// IsForeign reports whether err came from Foreignf.
func IsForeign(err error) bool { return errors.Is(err, errForeign) }

// Guard keeps a spreadsheet from running a cell as a formula. Reading CSV undoes it.
func Guard(cell string) string {
	if startsFormula(cell) {
		return "'" + cell
	}
	return cell
}

func unguard(cell string) string {
	if strings.HasPrefix(cell, "'") && startsFormula(cell) {
		return cell[1:]
	}
	return cell
}

func startsFormula(cell string) bool {
	cell = strings.TrimLeft(cell, "'")
	return cell != "" && strings.IndexByte("=+-@\t\r", cell[0]) >= 0
}
