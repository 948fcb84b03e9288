package kg

import "time"

// Import is the account of one file. The same bytes with the same options are one import.
type Import struct {
	Identity
	Name      string    `json:"name"`
	CreatedAt time.Time `json:"createdAt"`
	// Seller names the shop whose feed it is. Its rows are then offers, and Digest stands for its bytes and options.
	Seller   string `json:"seller,omitempty"`
	SellerID ID     `json:"sellerId,omitempty"`
	Digest   string `json:"digest,omitempty"`
	// Complete is false while it runs or is being undone, and if that was interrupted.
	Complete bool `json:"complete"`
	// DryRun marks the account of what an import would do. It is never stored.
	DryRun bool `json:"dryRun,omitempty"`

	// Rows is the sum of Added, Present, Repeated, Retired, Rejected and SkippedRows.
	Rows  int `json:"rows"`
	Added int `json:"added"`
	// Present rows are reviews that the graph had before.
	Present int `json:"present"`
	// Updated rows are those of them that corrected their review, or filled it in.
	Updated int `json:"updated"`
	// Repeated rows repeat an earlier row of the file.
	Repeated int `json:"repeated"`
	// Retired rows are reviews that were deleted, edited or corrected since, and are left so.
	Retired  int `json:"retired"`
	Rejected int `json:"rejected"`

	// SkippedRows hold no wine, and have no fault.
	SkippedRows int `json:"skippedRows"`

	// ReviewsAdded differs from Added where rows are wines or offers, or hold several critics' scores.
	ReviewsAdded int `json:"reviewsAdded"`
	// Withdrawn counts the offers that the shop no longer lists.
	Withdrawn  int `json:"withdrawn"`
	WinesAdded int `json:"winesAdded"`
	// Filled counts the facts that were unknown. Changes lists only the first few of those.
	Filled int `json:"filled"`
	// Warned counts the accepted rows of which a value was left out, or whose price is suspect.
	Warned int `json:"warned"`
	// Changes, Rejections, Warnings and Skips hold the first MaxRowNotes of each.
	Changes       []RowChange `json:"changes"`
	Rejections    []RowNote   `json:"rejections"`
	Warnings      []RowNote   `json:"warnings"`
	Skips         []RowNote   `json:"skips"`
	UnusedColumns []string    `json:"unusedColumns"`
	// Skipped names the parts of the file, such as sheets, that hold no reviews.
	Skipped []string `json:"skipped"`
}

// MaxRowNotes is how many changes, rejections and warnings an Import keeps of each.
const MaxRowNotes = 1000

// RowNote says what was wrong with a row.
type RowNote struct {
	Source string `json:"source"`
	Line   int    `json:"line"`
	Cause  string `json:"cause"`
}

// RowChange is one fact that a row changed in a review, a listing or an offer.
type RowChange struct {
	Source string `json:"source"`
	Line   int    `json:"line"`
	NodeID ID     `json:"nodeId"`
	Title  string `json:"title"`
	Difference
}
