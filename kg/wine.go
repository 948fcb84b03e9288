package kg

import (
	"cmp"
	"time"
)

// Wine is one bottling of one vintage.
type Wine struct {
	Identity
	WineFacts
	// Key finds the wines whose names a new record's might be another spelling of.
	Key string
	// FormerIDs are those of the wines that were merged into it.
	FormerIDs []ID
	// Curated is the encoded Statement of the facts that a curator has set, or empty.
	Curated string
	// WineryName and CuveeName are those names as its own rows spell them.
	WineryName, CuveeName string
	SKUs                  []string
	// Points is the mean of its reviews'. Price is for 750 ml in the graph's currency: its lowest in
	// stock, or else the mean of its reviews', or else of its listings'.
	Points *float64
	Price  *float64

	Taste Taste
	// TasteOrigins names the scales that are not just typical, as in "BODY=NOTES".
	TasteOrigins []string
	// UsualFlavours are those of its grapes and place, by their names on the wheel.
	UsualFlavours []string

	WineryID   ID
	RegionID   ID
	VarietyIDs []ID
	CuveeID    ID
	// DiffersFromIDs are wines that a curator has said it is not.
	DiffersFromIDs []ID
}

// WineFacts is what a source says of the wine itself.
type WineFacts struct {
	Title       string `json:"title"`
	Designation string `json:"designation,omitempty"`
	Vintage     *int   `json:"vintage,omitempty"`
	NonVintage  bool   `json:"nonVintage,omitempty"`
	Style       Style  `json:"style,omitempty"`
	// StyleInferred marks a style derived from the grapes, title and place.
	StyleInferred bool `json:"styleInferred,omitempty"`
	// Origins names those of its facts that no source stated, each as a FieldOrigin.
	Origins []string `json:"origins,omitempty"`
	// Alcohol is in percent by volume.
	Alcohol *float64 `json:"alcohol,omitempty"`
}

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
	Cuvee   []ID     `json:"cuvee,omitempty"`
	// Named needs one of these words or phrases in the title, or in a name of the winery, a grape or a place.
	Named []string `json:"named,omitempty"`
	// VarietyMatch says how Variety is read. It is Listed if unset.
	VarietyMatch *VarietyMatch `json:"varietyMatch,omitempty"`
	Style        []Style       `json:"style,omitempty"`
	// Stated leaves out the wines for which one of these facts was inferred.
	Stated []WineField `json:"stated,omitempty"`

	Vintage     *Range `json:"vintage,omitempty"`
	NonVintage  *bool  `json:"nonVintage,omitempty"`
	Points      *Range `json:"points,omitempty"`
	Price       *Range `json:"price,omitempty"`
	Alcohol     *Range `json:"alcohol,omitempty"`
	ReviewCount *Range `json:"reviewCount,omitempty"`

	Taste *TasteFilter `json:"taste,omitempty"`

	// Descriptors are those of all the wine's reviews and offers together.
	Descriptors *DescriptorFilter `json:"descriptors,omitempty"`
	// Mentions needs one of the descriptors itself, and not a narrower one.
	Mentions []string `json:"mentions,omitempty"`
	// Taster, Food and Review each need one review of the wine to match.
	Taster []string      `json:"taster,omitempty"`
	Food   []string      `json:"food,omitempty"`
	Review *ReviewFilter `json:"review,omitempty"`

	// Offer needs one offer of the wine to match, and all the Offers that are ANDed need the same one.
	// The wine's price is then the lowest among the matching offers.
	Offer *OfferFilter `json:"offer,omitempty"`
}

// Both is the filter that two make together. Either may be nil.
func Both(a, b *WineFilter) *WineFilter {
	if a == nil || b == nil {
		return cmp.Or(a, b)
	}
	return &WineFilter{And: []WineFilter{*a, *b}}
}

// VarietyMatch is which wines count as those of a grape.
type VarietyMatch string

// The matches, narrowest first.
const (
	Alone    VarietyMatch = "ALONE"
	Listed   VarietyMatch = "LISTED"
	InBlends VarietyMatch = "IN_BLENDS"
)

// WineSchema declares wines.
var WineSchema = declare[Wine, WineFilter](KindWine,
	field("key", func(w *Wine) *string { return &w.Key }),
	field("formerIds", func(w *Wine) *[]ID { return &w.FormerIDs }),
	field("curated", func(w *Wine) *string { return &w.Curated }),
	field("wineryName", func(w *Wine) *string { return &w.WineryName }),
	field("cuveeName", func(w *Wine) *string { return &w.CuveeName }),
	field("title", func(w *WineFacts) *string { return &w.Title }).
		imported("wine title, product title, wine name, product name, title, full name, display name, wine full, "+
			"wine, name, product, item name, item, vin, vino, vinho, wein, titre, titulo, titolo, titel, nom, nombre, nome"),
	field("vintage", func(w *WineFacts) **int { return &w.Vintage }).
		imported("vintage, vintage year, wine vintage, year, wine year, millesime, jahrgang, annata, anada, cosecha, colheita").
		checked(checkVintage).filters().sorts().facets(PerVintage),
	field("nonVintage", func(w *WineFacts) *bool { return &w.NonVintage }).filters(),
	field("winery", func(r *Record) *string { return &r.Winery }).
		imported("winery, winery full, winery name, producer, producer name, estate, domaine, brand, vendor, "+
			"producteur, weingut, bodega, cantina, produttore"),
	field("designation", func(w *WineFacts) *string { return &w.Designation }).imported("designation, cuvee, bottling"),
	field("varieties", func(r *Record) *[]string { return &r.Varieties }).
		imported("varieties, variety, varietal, varietals, grapes, grape, grape variety, grape varieties, wine variety, "+
			"cepage, cepages, rebsorte, variedad, uva, vitigno, casta").
		upTo(MaxVarieties),
	field("origin", func(r *Record) *[]Place { return &r.Origin }).imported("origin, areas, location"),
	field("style", func(w *WineFacts) *string { return (*string)(&w.Style) }).
		imported("wine type, wine style, style, category, type").oneOf(Strings[string](Styles())).filters().facets(PerStyle),
	field("styleInferred", func(w *WineFacts) *bool { return &w.StyleInferred }),
	field("origins", func(w *WineFacts) *[]string { return &w.Origins }).indexed(),
	field("alcohol", func(w *WineFacts) **float64 { return &w.Alcohol }).
		imported("alcohol, abv, alc, alcohol content, alcohol percent, alcohol percentage, alcohol by volume, alcool, alkohol").
		between(0, MaxAlcohol).filters().sorts(),
	field("skus", func(r *Record) *[]string { return &r.SKUs }).
		importedAs("sku", "sku, variant sku, product id, wine id, item number, lwin, lwin7, lwin11, lwin16, lwin18, upc, ean, gtin, id").upTo(100_000),
	field("skus", func(w *Wine) *[]string { return &w.SKUs }).filtersAs("sku"),
	field("points", func(w *Wine) **float64 { return &w.Points }).filters().sorts().facetsInBands(PerPointsBand, PointsBands),
	field("price", func(w *Wine) **float64 { return &w.Price }).filters().sorts().facetsInBands(PerPriceBand, priceBands),
	scaleField(Sweetness, func(w *Wine) **float64 { return &w.Taste.Sweetness }, 0.2, 0.5, "dry", "off-dry", "sweet"),
	scaleField(Body, func(w *Wine) **float64 { return &w.Taste.Body }, 0.4, 0.65, "light", "medium", "full"),
	scaleField(Tannin, func(w *Wine) **float64 { return &w.Taste.Tannin }, 0.35, 0.65, "low", "medium", "high"),
	scaleField(Acidity, func(w *Wine) **float64 { return &w.Taste.Acidity }, 0.45, 0.7, "low", "medium", "high"),
	scaleField(Oak, func(w *Wine) **float64 { return &w.Taste.Oak }, 0.2, 0.5, "unoaked", "lightly oaked", "oaky"),
	field("tasteOrigins", func(w *Wine) *[]string { return &w.TasteOrigins }),
	field("usualFlavours", func(w *Wine) *[]string { return &w.UsualFlavours }),

	edge("winery", "MADE_BY", KindWinery, func(w *Wine) *ID { return &w.WineryID }).filters().facets(PerWinery),
	edge("varieties", "OF_VARIETY", KindVariety, func(w *Wine) *[]ID { return &w.VarietyIDs }).filtersAs("variety").facets(PerVariety),
	edge("region", "FROM_REGION", KindRegion, func(w *Wine) *ID { return &w.RegionID }).filters().facets(PerRegion),
	edge("cuvee", "VINTAGE_OF", KindCuvee, func(w *Wine) *ID { return &w.CuveeID }).filters(),
	edge("differsFrom", "DIFFERS_FROM", KindWine, func(w *Wine) *[]ID { return &w.DiffersFromIDs }).mutual(),
)

// Limits on a wine's facts.
const (
	MaxVarieties = 32
	// MaxAlcohol is above the strongest fortified wine, in percent by volume.
	MaxAlcohol = 25
)

// IsVintage reports whether grapes can have been picked in a year.
func IsVintage(year int) bool {
	// Past years spare the clock.
	const oldest, past = 1700, 2025
	return year >= oldest && (year <= past || year <= time.Now().Year()+1)
}

func checkVintage(year float64) error {
	if IsVintage(int(year)) {
		return nil
	}
	return InvalidField("vintage", "%.0f is not a vintage", year)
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
