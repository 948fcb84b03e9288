// Package table holds the results of evaluations and analyses, as commands print them and
// GraphQL returns them.
package table

import (
	"fmt"
	"math"
	"strconv"
)

// Table is a titled grid. A cell is a string, an int, a Number, or nil if it is unknown.
type Table struct {
	Title   string   `json:"title"`
	Columns []string `json:"columns"`
	Rows    [][]any  `json:"rows"`
	// Notes say how the numbers were measured, and where the data differ from a paper's.
	Notes []string `json:"notes"`
}

// New makes a table with no rows.
func New(title string, columns ...string) Table {
	return Table{Title: title, Columns: columns, Rows: [][]any{}, Notes: []string{}}
}

// Add appends a row, with one cell for each column.
func (t *Table) Add(cells ...any) { t.Rows = append(t.Rows, cells) }

// Notef appends a note.
func (t *Table) Notef(format string, args ...any) {
	t.Notes = append(t.Notes, fmt.Sprintf(format, args...))
}

// Number is a value shown to a fixed number of decimals. NaN stands for an undefined value.
type Number struct {
	Value    float64
	Decimals int
}

// Fixed shows a value to so many decimals.
func Fixed(value float64, decimals int) Number { return Number{value, decimals} }

// Percent shows a share of 1 as a number out of 100.
func Percent(share float64) Number { return Number{100 * share, 2} }

func (n Number) defined() bool { return !math.IsNaN(n.Value) && !math.IsInf(n.Value, 0) }

func (n Number) String() string {
	if !n.defined() {
		return unknown
	}
	return strconv.FormatFloat(n.Value, 'f', n.Decimals, 64)
}

// MarshalJSON writes a number, or null if it is undefined.
func (n Number) MarshalJSON() ([]byte, error) {
	if !n.defined() {
		return []byte("null"), nil
	}
	return []byte(n.String()), nil
}
