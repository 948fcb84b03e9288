package ingest

import (
	"slices"

	"github.com/winegraph/winegraph/kg"
)

// Column is one column of the flat layout, which holds every field of a record. Read knows the
// layout by its names, in CSV, JSON and Parquet and with other columns beside them, and gives back
// exactly the records that were written. Write every column, null or not.
type Column struct {
	Name string
	Type kg.Type
	// Value is the column's value in a record, or nil if it is unknown.
	Value func(*kg.Record) any

	set func(*kg.Record, any)
}

// Columns lists the flat layout in order.
func Columns() []Column { return slices.Clone(flatColumns) }

var flatColumns = func() (columns []Column) {
	for _, f := range kg.RecordFields() {
		if f.Type == kg.TypePlaces {
			columns = append(columns, placeColumn("country", kg.Country), placeColumn("province", kg.Province), areasColumn("areas"))
			continue
		}
		columns = append(columns, Column{
			Name: f.Name, Type: f.Type,
			Value: func(r *kg.Record) any { return f.Value(r) },
			set:   func(r *kg.Record, value any) { f.Set(r, value) },
		})
	}
	return columns
}()

func orNil(value any, known bool) any {
	if !known {
		return nil
	}
	return value
}

func placeColumn(name string, level kg.Level) Column {
	return Column{
		Name: name, Type: kg.TypeText,
		Value: func(r *kg.Record) any { return orNil(r.PlaceAt(level), r.PlaceAt(level) != "") },
		set: func(r *kg.Record, value any) {
			r.Origin = append(r.Origin, kg.Place{Name: value.(string), Level: level})
		},
	}
}

// areasColumn holds the places below the province, widest first.
func areasColumn(name string) Column {
	return Column{
		Name: name, Type: kg.TypeTexts,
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
