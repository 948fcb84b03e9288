package kg

// Direction is the way that a list is sorted. Nulls come last either way.
type Direction string

// The directions.
const (
	Ascending  Direction = "ASC"
	Descending Direction = "DESC"
)

// OrderField is what a list is sorted by. Ties are broken by ID, so every order is total.
type OrderField string

// Wines and reviews both sort by these. For a number that belongs to reviews, such as
// sentiment, a wine has the mean of its reviews; for one that belongs to wines, a review has
// its wine's.
const (
	ByID            OrderField = "ID"
	ByTitle         OrderField = "TITLE"
	ByPoints        OrderField = "POINTS"
	ByConsensus     OrderField = "CONSENSUS"
	ByPrice         OrderField = "PRICE"
	ByValue         OrderField = "VALUE" // points above what the price usually buys
	ByVintage       OrderField = "VINTAGE"
	ByAlcohol       OrderField = "ALCOHOL"
	ByReviewCount   OrderField = "REVIEW_COUNT"
	ByDate          OrderField = "DATE"
	ByDrinkFrom     OrderField = "DRINK_FROM"
	ByDrinkUntil    OrderField = "DRINK_UNTIL"
	ByHoldingYears  OrderField = "HOLDING_YEARS"
	ByShelfLife     OrderField = "SHELF_LIFE"
	ByAgingCapacity OrderField = "AGING_CAPACITY"
	BySentiment     OrderField = "SENTIMENT"
	ByVision        OrderField = "VISION"
	BySmell         OrderField = "SMELL"
	ByTaste         OrderField = "TASTE"
	ByTouch         OrderField = "TOUCH"
	ByPrediction    OrderField = "PREDICTION" // the value, or else the probability, for Task
)

// Terms sort by ByID or by these.
const (
	ByName      OrderField = "NAME"
	ByWineCount OrderField = "WINE_COUNT"
)

// Order sorts a list.
type Order struct {
	Field     OrderField `json:"field"`
	Direction Direction  `json:"direction"`
	Task      *Task      `json:"task,omitempty"`
}

// WineOrder sorts wines.
type WineOrder = Order

// ReviewOrder sorts reviews.
type ReviewOrder = Order

// Window asks for part of a sorted list, as Relay's connection arguments do.
type Window struct {
	First, Last   *int
	After, Before *string
}

// Page sizes.
const (
	DefaultPageSize = 20
	MaxPageSize     = 1000
)

// Size is how many items the window asks for, and whether they are counted from its end.
func (w Window) Size() (size int, fromEnd bool, err error) {
	switch {
	case w.First != nil && w.Last != nil:
		return 0, false, InvalidField("last", "give first or last, not both")
	case w.First != nil:
		return *w.First, false, CheckPageSize("first", *w.First)
	case w.Last != nil:
		return *w.Last, true, CheckPageSize("last", *w.Last)
	}
	return DefaultPageSize, w.Before != nil && w.After == nil, nil
}

// CheckPageSize refuses a count of items that is negative or above MaxPageSize.
func CheckPageSize(field string, size int) error {
	if size < 0 {
		return InvalidField(field, "%s cannot be negative", field)
	}
	if size > MaxPageSize {
		return Errorf(LimitExceeded, "%s is %d, and the limit is %d; page through the rest", field, size, MaxPageSize)
	}
	return nil
}

// Page is part of a sorted list.
type Page struct {
	IDs []ID
	// Total is the length of the whole list.
	Total                int
	HasPrevious, HasNext bool
	// Cursor makes the cursor of one item.
	Cursor func(i int) string
}
