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

	// Wine is its wine in the graph, and File the name of the file that brought it. Both are set
	// only where critics are to be compared.
	Wine ID     `json:"-"`
	File string `json:"-"`
}

// IsReview is false for a record that only names a wine.
func (r *Record) IsReview() bool {
	return r.Text != "" || r.Points != nil || r.Score != nil || len(r.Descriptors) > 0
}

// Place is one step of a wine's origin.
type Place struct {
	Name  string `json:"name"`
	Level Level  `json:"level"`
}

// PathOf is an origin as people give it: a country, which may be empty, and places of unknown level within it.
func PathOf(country string, regions []string) (path []Place) {
	if country != "" {
		path = []Place{{Name: country, Level: Country}}
	}
	for _, name := range regions {
		path = append(path, Place{Name: name})
	}
	return path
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

// Limits on one record, far above what real reviews need.
const (
	MaxTextBytes = 64 << 10
	MaxNameBytes = 1 << 10
)
