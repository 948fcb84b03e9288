package kg

// Dimension is something that wines and reviews can be counted by.
type Dimension string

// The dimensions.
const (
	PerCountry     Dimension = "COUNTRY"
	PerRegion      Dimension = "REGION"
	PerWinery      Dimension = "WINERY"
	PerVariety     Dimension = "VARIETY"
	PerStyle       Dimension = "STYLE"
	PerVintage     Dimension = "VINTAGE"
	PerPriceBand   Dimension = "PRICE_BAND"
	PerPointsBand  Dimension = "POINTS_BAND"
	PerTaster      Dimension = "TASTER"
	PerPublication Dimension = "PUBLICATION"
	PerDescriptor  Dimension = "DESCRIPTOR"
	PerSubcategory Dimension = "SUBCATEGORY"
	PerCategory    Dimension = "CATEGORY"
	PerFood        Dimension = "FOOD"
	PerPolarity    Dimension = "POLARITY"
	PerDrinkFrom   Dimension = "DRINK_FROM"
	PerDrinkUntil  Dimension = "DRINK_UNTIL"
	PerPrediction  Dimension = "PREDICTION"
)

// Grouping says how to split a selection.
type Grouping struct {
	By Dimension
	// Within keeps only the regions, wineries or wheel names under this name or ID.
	Within *string
	// Level keeps only regions of one level. Unset, PerRegion has all but the countries.
	Level *Level
	// Task is the one whose promoted predictions PerPrediction groups.
	Task *Task
}

// Without is the filter less its own top-level field for a dimension.
func (f WineFilter) Without(dimension Dimension) WineFilter {
	switch dimension {
	case PerCountry:
		f.Country = nil
	case PerRegion:
		f.Region = nil
	case PerWinery:
		f.Winery = nil
	case PerVariety:
		f.Variety = nil
	case PerStyle:
		f.Style = nil
	case PerVintage:
		f.Vintage = nil
	case PerPriceBand:
		f.Price = nil
	case PerPointsBand:
		f.Points = nil
	case PerTaster:
		f.Taster = nil
	case PerFood:
		f.Food = nil
	case PerDescriptor, PerSubcategory, PerCategory:
		f.Descriptors = nil
	default:
		f.Review = nil
	}
	return f
}

// TermFilter selects wineries, regions and the other terms.
type TermFilter struct {
	// Name matches whole names, synonyms and IDs.
	Name []string `json:"name,omitempty"`
	// Search matches names that have all these words; the last may be unfinished.
	Search *string `json:"search,omitempty"`
	// Within keeps what lies under a region or a wheel name.
	Within *string `json:"within,omitempty"`
	Level  *Level  `json:"level,omitempty"`
}
