package eval

import (
	"maps"
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
)

// erasers take a fact from a record.
var erasers = map[string]func(*kg.Record){
	"price":       func(r *kg.Record) { r.Price = nil },
	"taster":      func(r *kg.Record) { r.Taster = "" },
	"publication": func(r *kg.Record) { r.Publication = "" },
	"date":        func(r *kg.Record) { r.Date = nil },
	"vintage":     func(r *kg.Record) { r.Vintage = nil },
	"winery":      func(r *kg.Record) { r.Winery = "" },
	"title":       func(r *kg.Record) { r.Title = "" },
	"variety":     func(r *kg.Record) { r.Varieties, r.Style = nil, "" },
	"place":       func(r *kg.Record) { r.Origin = nil },
	"appellation": func(r *kg.Record) {
		r.Origin = slices.DeleteFunc(slices.Clone(r.Origin), func(p kg.Place) bool { return p.Level == kg.Area })
	},
}

// Hideable lists the facts that a Plan can hide.
func Hideable() string { return strings.Join(slices.Sorted(maps.Keys(erasers)), ", ") }

func checkHidden(facts []string) error {
	for _, fact := range facts {
		if erasers[kg.Fold(fact)] == nil {
			return kg.InvalidField("hide", "%.40q cannot be hidden; choose from %s", fact, Hideable())
		}
	}
	return nil
}

func without(facts []string, records []kg.Record) []kg.Record {
	if len(facts) > 0 {
		records = slices.Clone(records)
	}
	for _, fact := range facts {
		erase := erasers[kg.Fold(fact)]
		for i := range records {
			erase(&records[i])
		}
	}
	return records
}
