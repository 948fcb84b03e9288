package ingest

import (
	"maps"
	"slices"
	"strings"
	"sync"
)

// exporter is a program whose exports use some column names in a way of their own.
type exporter struct {
	name string
	// marks are sets of columns, any of which tells its exports from other files.
	marks    []string
	meanings meanings
	// isShop marks one whose rows are products, with the shop's own descriptions.
	isShop bool
	// scale is its top score.
	scale float64
}

var exporters = sync.OnceValue(func() []*exporter {
	return []*exporter{
		{
			name: "Shopify", isShop: true, meanings: feedMeanings(),
			marks: []string{"handle variantprice", "handle variantsku", "handle bodyhtml", "handle option1value", "urlhandle title"},
		},
		{
			name: "WooCommerce", isShop: true, marks: []string{"type regularprice name", "type regularprice parent"},
			meanings: feedMeanings().with(true, map[field]string{fieldPostID: "id", fieldPostType: "type"}),
		},
		{
			name: "Google Merchant", isShop: true, meanings: feedMeanings(),
			marks: []string{"id title price availability", "id title price imagelink"},
		},
		{
			name: "CellarTracker", marks: []string{"iwine", "wine locale mastervarietal"},
			meanings: usualMeanings().with(true, map[field]string{
				fieldSKU: "iwine", fieldTaster: "name", fieldPoints: "rating, pscore",
				// A note on a bottle is private, and the location is a rack.
				ignored: "note, notes, location, category",
			}),
		},
		{
			name: "Vivino", marks: []string{"winename scandate", "winename regionalwinestyle"}, scale: 5,
			meanings: usualMeanings().with(true, map[field]string{fieldDate: "scan date"}),
		},
		{
			name: "LWIN", marks: []string{"lwin displayname"},
			meanings: usualMeanings().with(true, map[field]string{
				fieldProducersTitle: "producer title", fieldVineyard: "site", fieldProductType: "type, sub type", fieldStatus: "status",
				// The designation is the class of the appellation, such as AOP.
				ignored: "designation",
			}),
		},
	}
})

// inFeed adds the names of a feed's columns to its own.
func (e *exporter) inFeed() meanings {
	merged := maps.Clone(feedMeanings())
	for key, meant := range e.meanings {
		if meant != usualMeanings()[key] {
			merged[key] = meant
		}
	}
	return merged
}

// exporterOf is nil for the header of any other file.
func exporterOf(header []string) *exporter {
	keys := make([]string, 0, len(header))
	for _, name := range header {
		if len(name) <= maxColumnNameBytes {
			keys = append(keys, columnKey(name))
		}
	}
	lacks := func(key string) bool { return !slices.Contains(keys, key) }
	for _, e := range exporters() {
		if slices.ContainsFunc(e.marks, func(mark string) bool { return !slices.ContainsFunc(strings.Fields(mark), lacks) }) {
			return e
		}
	}
	return nil
}
