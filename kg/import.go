package kg

import "time"

// Import is the account of one file. The same bytes with the same options are one import.
type Import struct {
	Identity
	Name      string    `json:"name"`
	CreatedAt time.Time `json:"createdAt"`
	// Complete is false while it runs or is being undone, and if that was interrupted.
	Complete bool `json:"complete"`

	// Rows is the sum of the next five.
	Rows  int `json:"rows"`
	Added int `json:"added"`
	// Present rows are reviews that the graph had before.
	Present int `json:"present"`
	// Repeated rows repeat an earlier row of the file.
	Repeated int `json:"repeated"`
	// Retired rows are reviews that were deleted or edited, and are left so.
	Retired  int `json:"retired"`
	Rejected int `json:"rejected"`

	WinesAdded int `json:"winesAdded"`
	// Warned counts the accepted rows of which a value was left out.
	Warned int `json:"warned"`
	// Rejections and Warnings hold the first MaxRowNotes of each.
	Rejections    []RowNote `json:"rejections"`
	Warnings      []RowNote `json:"warnings"`
	UnusedColumns []string  `json:"unusedColumns"`
	// Skipped names the parts of the file, such as sheets, that hold no reviews.
	Skipped []string `json:"skipped"`
}

// MaxRowNotes is how many rejections, and how many warnings, an Import keeps.
const MaxRowNotes = 1000

// RowNote says what was wrong with a row.
type RowNote struct {
	Source string `json:"source"`
	Line   int    `json:"line"`
	Cause  string `json:"cause"`
}
