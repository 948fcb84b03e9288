package kg

import (
	"fmt"
	"reflect"
	"slices"
	"sort"
)

// Dimension is something that wines and reviews can be counted by.
type Dimension string

// The dimensions. Each Scale is one too.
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
	PerReviewYear  Dimension = "REVIEW_YEAR"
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

// Field is the field that a dimension counts by: that of the preferred kind, if both wines and
// reviews have one. It is nil for the countries, the wheel and predictions, and for an unknown dimension.
func (d Dimension) Field(preferred Kind) (found *Field) {
	for _, f := range Fields() {
		if f.Dimension == d && d != "" && (found == nil || f.Owner == preferred) {
			found = f
		}
	}
	return found
}

// filterIndex finds the dimension's field in a WineFilter.
func (d Dimension) filterIndex() []int {
	path := "review.prediction"
	switch f := d.Field(KindWine); {
	case d == PerCountry:
		path = "country"
	case d == PerDescriptor, d == PerSubcategory, d == PerCategory:
		path = "descriptors.all"
	case f != nil:
		path = f.Filter
		if _, isShortcut := fieldNamed(WineSchema.filter, path); f.Owner == KindReview && !isShortcut {
			path = "review." + path
		}
	}
	return indexOfPath(WineSchema.filter, path)
}

// Filter selects the wines whose value of the dimension meets a condition, as Field.Condition has them.
func (d Dimension) Filter(condition any) (f WineFilter) {
	setCondition(&f, d.filterIndex(), condition)
	return f
}

// Without is the filter less its own top-level field for a dimension, or less that one scale of its Taste.
func (f WineFilter) Without(dimension Dimension) WineFilter {
	index := dimension.filterIndex()
	if f.Taste != nil && slices.Contains(Scales[:], Scale(dimension)) {
		f.Taste = new(*f.Taste)
	} else {
		index = index[:1]
	}
	reflect.ValueOf(&f).Elem().FieldByIndex(index).SetZero()
	return f
}

// Bands cut a number at their edges. A band includes its lower edge and not its upper one.
type Bands struct {
	Edges []float64
	// The formats of the first band's name, the middle ones', and the last's.
	First, Middle, Last string
	// Step is taken off an upper edge in a name, for what people count in whole numbers.
	Step float64
	// Names has one for each band, in place of the formats.
	Names []string
}

// The bands of facets.
var (
	priceBands       = &Bands{[]float64{10, 15, 20, 30, 50, 100, 200}, "Under $%g", "$%g–$%g", "$%g and up", 0, nil}
	PointsBands      = &Bands{[]float64{80, 85, 88, 90, 93, 95}, "Under %g", "%g–%g", "%g and up", 1, nil}
	ProbabilityBands = &Bands{[]float64{0.25, 0.5, 0.75}, "Under %g", "%g–%g", "%g and up", 0, nil}
	YearsBands       = &Bands{[]float64{3, 6, 10, 15, 20}, "Under %g years", "%g–%g years", "%g years and up", 0, nil}
)

// Of is the band that holds a value, counted from 0.
func (b *Bands) Of(value float64) int {
	return sort.Search(len(b.Edges), func(i int) bool { return b.Edges[i] > value })
}

// Band is the name and the range of one band, counted from 0.
func (b *Bands) Band(n int) (string, *Range) {
	within := &Range{}
	if n > 0 {
		within.Gte = &b.Edges[n-1]
	}
	if n < len(b.Edges) {
		within.Lt = &b.Edges[n]
	}
	switch {
	case b.Names != nil:
		return b.Names[n], within
	case within.Gte == nil:
		return fmt.Sprintf(b.First, *within.Lt), within
	case within.Lt == nil:
		return fmt.Sprintf(b.Last, *within.Gte), within
	}
	return fmt.Sprintf(b.Middle, *within.Gte, *within.Lt-b.Step), within
}
