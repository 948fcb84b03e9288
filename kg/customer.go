package kg

import (
	"cmp"
	"time"
)

// These kinds are not in the table, so that nothing which follows it can show them: no index, walk,
// export or change feed.
const (
	KindCustomer Kind = "Customer"
	// KindInteractionImport labels the Import of a file of interactions.
	KindInteractionImport Kind = "InteractionImport"
)

// Customer is somebody whom a shop knows.
type Customer struct {
	// ID is random, so the change log says nothing of who it is.
	ID ID
	// Key is the shop's own ID for them, which means nothing to us.
	Key string
	// Interactions are in the order of CompareInteractions.
	Interactions []Interaction
}

// InteractionKind is what a customer did with a wine.
type InteractionKind string

// The kinds of interaction.
const (
	ViewEvent     InteractionKind = "VIEW"
	PurchaseEvent InteractionKind = "PURCHASE"
	RatingEvent   InteractionKind = "RATING"
)

// Interaction is an INTERACTED edge from a customer to a wine.
type Interaction struct {
	WineID ID
	Kind   InteractionKind
	// Rating is out of TopRating.
	Rating *float64
	Date   time.Time
	// Number counts a customer's interactions as they arrive.
	Number int
	// Sources are the imports that brought it, and Recorded if a client did.
	Sources []ID
}

// Recorded is the source of the interactions that came in no file.
const Recorded ID = "recorded"

// CompareInteractions orders by date, and then by arrival.
func CompareInteractions(a, b Interaction) int {
	return cmp.Or(a.Date.Compare(b.Date), cmp.Compare(a.Number, b.Number))
}

// Limits on customers.
const (
	TopRating           = 5
	MaxCustomerKeyBytes = 255
	// MaxInteractions is how many one customer may have.
	MaxInteractions = 20_000
)
