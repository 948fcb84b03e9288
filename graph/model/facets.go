package model

import (
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/index"
)

// Facets counts a selection of wines.
type Facets struct {
	Selection *index.Selection
	// Filter made the selection, and Reselect makes it again from another.
	Filter   *kg.WineFilter
	Reselect func(*kg.WineFilter) (*index.Selection, error)
}

// Facet is a value and its count.
type Facet struct{ index.Facet }

// Node is nil for a value that is not one.
func (f *Facet) Node() kg.AnyTerm { return f.Term.Typed() }

// FilterJSON selects the wines that have the value.
func (f *Facet) FilterJSON() any { return f.Filter() }

func (f *Facets) count(grouping kg.Grouping, first int, excludeOwnFilter bool) ([]Facet, error) {
	sel, err := f.Selection, kg.CheckPageSize("first", first)
	if err == nil && excludeOwnFilter && f.Filter != nil {
		sel, err = f.Reselect(new(f.Filter.Without(grouping.By)))
	}
	if err != nil {
		return nil, err
	}
	counted, err := sel.Facets(grouping, first)
	facets := make([]Facet, len(counted))
	for i := range counted {
		facets[i].Facet = counted[i]
	}
	return facets, err
}

// By counts by any dimension.
func (f *Facets) By(dimension kg.Dimension, task *kg.Task, first int, excludeOwnFilter bool) ([]Facet, error) {
	return f.count(kg.Grouping{By: dimension, Task: task}, first, excludeOwnFilter)
}

// Region counts by region.
func (f *Facets) Region(first int, excludeOwnFilter bool, within *string, level *kg.Level) ([]Facet, error) {
	return f.count(kg.Grouping{By: kg.PerRegion, Within: within, Level: level}, first, excludeOwnFilter)
}

// Descriptor counts by descriptor.
func (f *Facets) Descriptor(first int, excludeOwnFilter bool, within *string) ([]Facet, error) {
	return f.count(kg.Grouping{By: kg.PerDescriptor, Within: within}, first, excludeOwnFilter)
}

// Subcategory counts by subcategory.
func (f *Facets) Subcategory(first int, excludeOwnFilter bool, within *string) ([]Facet, error) {
	return f.count(kg.Grouping{By: kg.PerSubcategory, Within: within}, first, excludeOwnFilter)
}

// Country counts by country.
func (f *Facets) Country(first int, excludeOwnFilter bool) ([]Facet, error) {
	return f.By(kg.PerCountry, nil, first, excludeOwnFilter)
}

// Winery counts by winery.
func (f *Facets) Winery(first int, excludeOwnFilter bool) ([]Facet, error) {
	return f.By(kg.PerWinery, nil, first, excludeOwnFilter)
}

// Variety counts by variety.
func (f *Facets) Variety(first int, excludeOwnFilter bool) ([]Facet, error) {
	return f.By(kg.PerVariety, nil, first, excludeOwnFilter)
}

// Style counts by style.
func (f *Facets) Style(first int, excludeOwnFilter bool) ([]Facet, error) {
	return f.By(kg.PerStyle, nil, first, excludeOwnFilter)
}

// Vintage counts by vintage.
func (f *Facets) Vintage(first int, excludeOwnFilter bool) ([]Facet, error) {
	return f.By(kg.PerVintage, nil, first, excludeOwnFilter)
}

// PriceBand counts by price band.
func (f *Facets) PriceBand(first int, excludeOwnFilter bool) ([]Facet, error) {
	return f.By(kg.PerPriceBand, nil, first, excludeOwnFilter)
}

// PointsBand counts by points band.
func (f *Facets) PointsBand(first int, excludeOwnFilter bool) ([]Facet, error) {
	return f.By(kg.PerPointsBand, nil, first, excludeOwnFilter)
}

// Sweetness counts by band of sweetness.
func (f *Facets) Sweetness(first int, excludeOwnFilter bool) ([]Facet, error) {
	return f.By(kg.Dimension(kg.Sweetness), nil, first, excludeOwnFilter)
}

// Body counts by band of body.
func (f *Facets) Body(first int, excludeOwnFilter bool) ([]Facet, error) {
	return f.By(kg.Dimension(kg.Body), nil, first, excludeOwnFilter)
}

// Tannin counts by band of tannin.
func (f *Facets) Tannin(first int, excludeOwnFilter bool) ([]Facet, error) {
	return f.By(kg.Dimension(kg.Tannin), nil, first, excludeOwnFilter)
}

// Acidity counts by band of acidity.
func (f *Facets) Acidity(first int, excludeOwnFilter bool) ([]Facet, error) {
	return f.By(kg.Dimension(kg.Acidity), nil, first, excludeOwnFilter)
}

// Oak counts by band of oak.
func (f *Facets) Oak(first int, excludeOwnFilter bool) ([]Facet, error) {
	return f.By(kg.Dimension(kg.Oak), nil, first, excludeOwnFilter)
}

// Taster counts by taster.
func (f *Facets) Taster(first int, excludeOwnFilter bool) ([]Facet, error) {
	return f.By(kg.PerTaster, nil, first, excludeOwnFilter)
}

// Food counts by food.
func (f *Facets) Food(first int, excludeOwnFilter bool) ([]Facet, error) {
	return f.By(kg.PerFood, nil, first, excludeOwnFilter)
}

// Category counts by category.
func (f *Facets) Category(first int, excludeOwnFilter bool) ([]Facet, error) {
	return f.By(kg.PerCategory, nil, first, excludeOwnFilter)
}
