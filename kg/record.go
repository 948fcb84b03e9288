package kg

// Record is one review with its wine, by name, as files hold it and models see it.
// Whatever is unknown is nil or empty.
type Record struct {
	WineFacts
	ReviewFacts

	Winery    string   `json:"winery,omitempty"`
	Varieties []string `json:"varieties,omitempty"`
	// Origin runs from the widest place down to the narrowest.
	Origin []Place `json:"origin,omitempty"`
	// SKUs are the sources' own IDs for the wine.
	SKUs []string `json:"skus,omitempty"`

	Taster       string `json:"taster,omitempty"`
	TasterHandle string `json:"tasterHandle,omitempty"`
	Publication  string `json:"publication,omitempty"`
	// Descriptors are those that came with the source, not from the matcher.
	Descriptors []string `json:"descriptors,omitempty"`
}

// WineFacts is what a source says of the wine itself.
type WineFacts struct {
	Title       string `json:"title"`
	Designation string `json:"designation,omitempty"`
	Vintage     *int   `json:"vintage"`
	NonVintage  bool   `json:"nonVintage,omitempty"`
	Style       Style  `json:"style,omitempty"`
	// StyleInferred marks a style derived from the grapes, title and place.
	StyleInferred bool `json:"styleInferred,omitempty"`
	// Alcohol is in percent by volume.
	Alcohol *float64 `json:"alcohol,omitempty"`
}

// ReviewFacts is what a source says of one tasting.
type ReviewFacts struct {
	Text string `json:"text"`
	// Points are out of 100. For a range they are its middle, rounded down.
	Points     *int `json:"points"`
	PointsLow  *int `json:"pointsLow,omitempty"`
	PointsHigh *int `json:"pointsHigh,omitempty"`
	// Score is a rating that was not given out of 100; Scale is its maximum, if stated.
	Score *float64 `json:"score,omitempty"`
	Scale *float64 `json:"scale,omitempty"`
	// Price is in US dollars per 750 ml.
	Price *float64 `json:"price"`
	// ListPrice is the price as listed, in Currency (ISO 4217) for BottleML, where it is not Price.
	ListPrice *float64 `json:"listPrice,omitempty"`
	Currency  string   `json:"currency,omitempty"`
	BottleML  *int     `json:"bottleMl,omitempty"`
	Date      *Date    `json:"date,omitempty"`
	URL       string   `json:"url,omitempty"`
}

// Place is one step of a wine's origin.
type Place struct {
	Name  string `json:"name"`
	Level Level  `json:"level"`
}

// Level is how wide a region is.
type Level string

// The levels, widest first. An Area is anything within a province.
const (
	Country  Level = "COUNTRY"
	Province Level = "PROVINCE"
	Area     Level = "AREA"
)

// PlaceAt is the name of the narrowest place of that level in the origin, or empty.
func (r *Record) PlaceAt(level Level) string {
	name := ""
	for _, place := range r.Origin {
		if place.Level == level {
			name = place.Name
		}
	}
	return name
}

// Style is the shelf that a wine stands on.
type Style string

// The styles.
const (
	Red       Style = "RED"
	White     Style = "WHITE"
	Rose      Style = "ROSE"
	Sparkling Style = "SPARKLING"
	Dessert   Style = "DESSERT"
	Fortified Style = "FORTIFIED"
)

// Styles lists every style.
func Styles() []Style { return []Style{Red, White, Rose, Sparkling, Dessert, Fortified} }

// Limits on one record, far above what real reviews need.
const (
	MaxTextBytes = 64 << 10
	MaxNameBytes = 1 << 10
)
