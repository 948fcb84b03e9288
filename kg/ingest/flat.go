package ingest

import (
	"slices"

	"github.com/winegraph/winegraph/kg"
)

// Type is the Go type of a column's values.
type Type int

// The types.
const (
	String  Type = iota // string
	Int                 // int
	Float               // float64
	Bool                // bool
	Date                // kg.Date
	Strings             // []string
)

// Column is one column of the flat layout, which holds every field of a record. Read knows the
// layout by its names, in CSV, JSON and Parquet and with other columns beside them, and gives back
// exactly the records that were written. Write every column, null or not.
type Column struct {
	Name string
	Type Type
	// Value is the column's value in a record, or nil if it is unknown.
	Value func(*kg.Record) any

	set func(*kg.Record, any)
}

// Columns lists the flat layout in order.
func Columns() []Column { return slices.Clone(flatColumns) }

var flatColumns = []Column{
	stringColumn("title", func(r *kg.Record) *string { return &r.Title }),
	optionalColumn("vintage", Int, func(r *kg.Record) **int { return &r.Vintage }),
	boolColumn("nonVintage", func(r *kg.Record) *bool { return &r.NonVintage }),
	stringColumn("winery", func(r *kg.Record) *string { return &r.Winery }),
	stringColumn("designation", func(r *kg.Record) *string { return &r.Designation }),
	listColumn("varieties", func(r *kg.Record) *[]string { return &r.Varieties }),
	placeColumn("country", kg.Country),
	placeColumn("province", kg.Province),
	areasColumn("areas"),
	stringColumn("style", func(r *kg.Record) *string { return (*string)(&r.Style) }),
	boolColumn("styleInferred", func(r *kg.Record) *bool { return &r.StyleInferred }),
	optionalColumn("alcohol", Float, func(r *kg.Record) **float64 { return &r.Alcohol }),
	listColumn("skus", func(r *kg.Record) *[]string { return &r.SKUs }),
	stringColumn("text", func(r *kg.Record) *string { return &r.Text }),
	optionalColumn("points", Int, func(r *kg.Record) **int { return &r.Points }),
	optionalColumn("pointsLow", Int, func(r *kg.Record) **int { return &r.PointsLow }),
	optionalColumn("pointsHigh", Int, func(r *kg.Record) **int { return &r.PointsHigh }),
	optionalColumn("score", Float, func(r *kg.Record) **float64 { return &r.Score }),
	optionalColumn("scale", Float, func(r *kg.Record) **float64 { return &r.Scale }),
	optionalColumn("price", Float, func(r *kg.Record) **float64 { return &r.Price }),
	optionalColumn("listPrice", Float, func(r *kg.Record) **float64 { return &r.ListPrice }),
	stringColumn("currency", func(r *kg.Record) *string { return &r.Currency }),
	optionalColumn("bottleMl", Int, func(r *kg.Record) **int { return &r.BottleML }),
	optionalColumn("date", Date, func(r *kg.Record) **kg.Date { return &r.Date }),
	stringColumn("taster", func(r *kg.Record) *string { return &r.Taster }),
	stringColumn("tasterHandle", func(r *kg.Record) *string { return &r.TasterHandle }),
	stringColumn("publication", func(r *kg.Record) *string { return &r.Publication }),
	stringColumn("url", func(r *kg.Record) *string { return &r.URL }),
	listColumn("descriptors", func(r *kg.Record) *[]string { return &r.Descriptors }),
}

func valueColumn[T any](name string, kind Type, at func(*kg.Record) *T, known func(T) bool) Column {
	return Column{
		Name: name, Type: kind,
		Value: func(r *kg.Record) any { return orNil(*at(r), known(*at(r))) },
		set:   func(r *kg.Record, value any) { *at(r) = value.(T) },
	}
}

func orNil(value any, known bool) any {
	if !known {
		return nil
	}
	return value
}

func stringColumn(name string, at func(*kg.Record) *string) Column {
	return valueColumn(name, String, at, func(text string) bool { return text != "" })
}

func boolColumn(name string, at func(*kg.Record) *bool) Column {
	return valueColumn(name, Bool, at, func(bool) bool { return true })
}

func listColumn(name string, at func(*kg.Record) *[]string) Column {
	return valueColumn(name, Strings, at, func(list []string) bool { return len(list) > 0 })
}

func optionalColumn[T any](name string, kind Type, at func(*kg.Record) **T) Column {
	return Column{
		Name: name, Type: kind,
		Value: func(r *kg.Record) any {
			if value := *at(r); value != nil {
				return *value
			}
			return nil
		},
		set: func(r *kg.Record, value any) { *at(r) = new(value.(T)) },
	}
}

func placeColumn(name string, level kg.Level) Column {
	return Column{
		Name: name, Type: String,
		Value: func(r *kg.Record) any { return orNil(r.PlaceAt(level), r.PlaceAt(level) != "") },
		set: func(r *kg.Record, value any) {
			r.Origin = append(r.Origin, kg.Place{Name: value.(string), Level: level})
		},
	}
}

// areasColumn holds the places below the province, widest first.
func areasColumn(name string) Column {
	return Column{
		Name: name, Type: Strings,
		Value: func(r *kg.Record) any {
			var areas []string
			for _, place := range r.Origin {
				if place.Name != r.PlaceAt(kg.Country) && place.Name != r.PlaceAt(kg.Province) {
					areas = append(areas, place.Name)
				}
			}
			return orNil(areas, len(areas) > 0)
		},
		set: func(r *kg.Record, value any) {
			for _, area := range value.([]string) {
				r.Origin = append(r.Origin, kg.Place{Name: area, Level: kg.Area})
			}
		},
	}
}
