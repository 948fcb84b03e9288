package kg

// WineFilter selects wines. Every field that is set must hold, and an empty list sets nothing.
// A list of names matches any of them, without regard to case or accents; an ID may stand for
// a name. A comparison never matches null, and Not is the complement, so it keeps nulls.
type WineFilter struct {
	And []WineFilter `json:"and,omitempty"`
	Or  []WineFilter `json:"or,omitempty"`
	Not *WineFilter  `json:"not,omitempty"`

	ID      []ID     `json:"id,omitempty"`
	SKU     []string `json:"sku,omitempty"`
	Country []string `json:"country,omitempty"`
	// Region includes the regions within it.
	Region  []string `json:"region,omitempty"`
	Winery  []string `json:"winery,omitempty"`
	Variety []string `json:"variety,omitempty"`
	Style   []Style  `json:"style,omitempty"`

	Vintage     *Range `json:"vintage,omitempty"`
	NonVintage  *bool  `json:"nonVintage,omitempty"`
	Points      *Range `json:"points,omitempty"`
	Price       *Range `json:"price,omitempty"`
	Alcohol     *Range `json:"alcohol,omitempty"`
	ReviewCount *Range `json:"reviewCount,omitempty"`

	// Descriptors are those of all the wine's reviews together.
	Descriptors *DescriptorFilter `json:"descriptors,omitempty"`
	// Taster, Food and Review each need one review of the wine to match.
	Taster []string      `json:"taster,omitempty"`
	Food   []string      `json:"food,omitempty"`
	Review *ReviewFilter `json:"review,omitempty"`
}

// ReviewFilter selects reviews, by the same rules as WineFilter.
type ReviewFilter struct {
	And []ReviewFilter `json:"and,omitempty"`
	Or  []ReviewFilter `json:"or,omitempty"`
	Not *ReviewFilter  `json:"not,omitempty"`

	ID          []ID        `json:"id,omitempty"`
	Wine        *WineFilter `json:"wine,omitempty"`
	Taster      []string    `json:"taster,omitempty"`
	HasTaster   *bool       `json:"hasTaster,omitempty"`
	Publication []string    `json:"publication,omitempty"`
	Import      []ID        `json:"import,omitempty"`

	Points *Range     `json:"points,omitempty"`
	Price  *Range     `json:"price,omitempty"`
	Date   *DateRange `json:"date,omitempty"`

	Descriptors *DescriptorFilter `json:"descriptors,omitempty"`
	// Lacks matches reviews that deny a descriptor, as in "no oak".
	Lacks []string `json:"lacks,omitempty"`
	Food  []string `json:"food,omitempty"`

	// ReadyIn matches reviews whose stated drinking window includes that year.
	ReadyIn    *int   `json:"readyIn,omitempty"`
	DrinkFrom  *Range `json:"drinkFrom,omitempty"`
	DrinkUntil *Range `json:"drinkUntil,omitempty"`
	// HoldingYears, ShelfLife and AgingCapacity are the years from the vintage to each end of the
	// window, and between its ends.
	HoldingYears  *Range `json:"holdingYears,omitempty"`
	ShelfLife     *Range `json:"shelfLife,omitempty"`
	AgingCapacity *Range `json:"agingCapacity,omitempty"`

	Sentiment  *Range            `json:"sentiment,omitempty"`
	Polarity   []Polarity        `json:"polarity,omitempty"`
	Senses     *SensesFilter     `json:"senses,omitempty"`
	Prediction *PredictionFilter `json:"prediction,omitempty"`
}

// Range compares a number. IsNull asks for unknown values, or for known ones.
type Range struct {
	Eq     *float64 `json:"eq,omitempty"`
	Gt     *float64 `json:"gt,omitempty"`
	Gte    *float64 `json:"gte,omitempty"`
	Lt     *float64 `json:"lt,omitempty"`
	Lte    *float64 `json:"lte,omitempty"`
	IsNull *bool    `json:"isNull,omitempty"`
}

// DateRange compares a date; both ends are included.
type DateRange struct {
	Gte    *Date `json:"gte,omitempty"`
	Lte    *Date `json:"lte,omitempty"`
	IsNull *bool `json:"isNull,omitempty"`
}

// DescriptorFilter takes any name on the wheel, which includes everything under it.
type DescriptorFilter struct {
	All  []string `json:"all,omitempty"`
	Any  []string `json:"any,omitempty"`
	None []string `json:"none,omitempty"`
}

// SensesFilter compares the chance that a note speaks of each sense.
type SensesFilter struct {
	Vision *Range `json:"vision,omitempty"`
	Smell  *Range `json:"smell,omitempty"`
	Taste  *Range `json:"taste,omitempty"`
	Touch  *Range `json:"touch,omitempty"`
}

// PredictionFilter matches reviews that have such a stored prediction.
type PredictionFilter struct {
	Task Task `json:"task"`
	// Model is a name or an ID; unset, it is the task's promoted model.
	Model       *string  `json:"model,omitempty"`
	Value       *Range   `json:"value,omitempty"`
	Probability *Range   `json:"probability,omitempty"`
	Label       []string `json:"label,omitempty"`
	HeldOut     *bool    `json:"heldOut,omitempty"`
}

// Limits on one filter.
const (
	MaxFilterDepth   = 16
	MaxFilterClauses = 256
	MaxFilterValues  = 2000
)
