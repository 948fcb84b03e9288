package customers

import (
	"maps"
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/ingest/cell"
	"github.com/winegraph/winegraph/kg/ingest/table"
)

// usualColumns has each field's names, the likeliest first, without case, spaces or punctuation.
var usualColumns = map[string]string{
	"customer": "customer customerid user userid client clientid member memberid shopper shopperid visitor visitorid buyer buyerid",
	"sku":      "sku variantsku lineitemsku productsku itemsku wineid productid itemid wine product item",
	"seller":   "seller",
	"kind":     "kind eventtype event eventname interaction interactiontype action type",
	"rating":   "rating stars score",
	"date":     "date datetime timestamp eventtime eventdate createdat orderdate ratedat time",
}

func plainName(name string) string { return strings.ReplaceAll(kg.Fold(name), " ", "") }

// columnFinder has the names that each field's column may have.
type columnFinder struct {
	names map[string][]string
	// mapped are the columns that the user named, by field.
	mapped map[string]string
}

func newColumnFinder(mapped map[string]string) (columnFinder, error) {
	f := columnFinder{map[string][]string{}, mapped}
	for field, names := range usualColumns {
		f.names[field] = strings.Fields(names)
	}
	for field, column := range mapped {
		if usualColumns[field] == "" {
			return f, kg.InvalidField("map", "interactions have no field %.40q; the fields are %s", field, strings.Join(slices.Sorted(maps.Keys(usualColumns)), ", "))
		}
		f.names[field] = strings.Fields(plainName(column))
	}
	return f, nil
}

// layout has the column of each field that a header has.
type layout map[string]int

func (f columnFinder) layoutOf(header []string) layout {
	plain := make([]string, len(header))
	for i, name := range header {
		plain[i] = plainName(name)
	}
	l := layout{}
	for field, names := range f.names {
		for _, name := range slices.Backward(names) {
			if column := slices.Index(plain, name); column >= 0 {
				l[field] = column
			}
		}
	}
	return l
}

func (f columnFinder) recognise(header []string) table.Match {
	l := f.layoutOf(header)
	return table.Match{Known: len(l), Complete: l.has("customer") && l.has("sku")}
}

func (l layout) has(field string) bool {
	_, has := l[field]
	return has
}

// cell is empty if the row has no value for the field.
func (l layout) cell(row table.Row, field string) string {
	column, has := l[field]
	if !has || column >= len(row.Cells) {
		return ""
	}
	if text := strings.TrimSpace(row.Cells[column]); !cell.IsUnknown(text) {
		return text
	}
	return ""
}

func (l layout) unused(header []string) (names []string) {
	used := slices.Collect(maps.Values(l))
	for column, name := range header {
		if name != "" && !slices.Contains(used, column) {
			names = append(names, name)
		}
	}
	return names
}
