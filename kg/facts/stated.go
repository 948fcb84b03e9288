package facts

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/gazetteer"
	"github.com/winegraph/winegraph/kg/ingest/cell"
)

// fullestFirst orders statements by how much they say, and so that no two orders give different facts.
func fullestFirst(statements []kg.Statement) []kg.Statement {
	if len(statements) == 1 {
		return statements
	}
	size := func(s *kg.Statement) int {
		return min(len(s.Winery), 1) + min(len(s.Varieties), 1) + min(len(s.Origin), 2)
	}
	// A title that speaks of one bottle or sample is a poor name for the wine.
	asides := func(s *kg.Statement) int {
		return min(cell.SizeInTitle(s.Title), 1) + strings.Count(strings.ToLower(s.Title), "barrel sample")
	}
	return slices.SortedFunc(slices.Values(statements), func(a, b kg.Statement) int {
		if order := cmp.Or(size(&b)-size(&a), asides(&a)-asides(&b), len(b.Title)-len(a.Title)); order != 0 {
			return order
		}
		return strings.Compare(a.Encode(), b.Encode())
	})
}

func otherTitles(statements []kg.Statement, own string) (titles []string) {
	for _, s := range statements {
		if s.Title != own && !slices.Contains(titles, s.Title) {
			titles = append(titles, s.Title)
		}
	}
	return titles
}

// stated merges what the rows say. Where they differ, the commonest value wins; of grapes the
// longest list, and of places the narrowest.
func (d *Deriver) stated(statements []kg.Statement) Facts {
	first := &statements[0]
	f := Facts{WineFacts: first.WineFacts, Winery: first.Winery, SKUs: first.SKUs, Location: d.Gazetteer.Locate(first.Origin)}
	f.Grapes = d.Gazetteer.Varieties(first.Varieties...)
	if len(statements) == 1 {
		return f
	}
	records := make([]kg.Record, len(statements))
	for i, s := range statements {
		records[i].SetStatement(s)
		f.SKUs = slices.Concat(f.SKUs, s.SKUs)
		if grapes := d.Gazetteer.Varieties(s.Varieties...); isFuller(grapes, f.Grapes) {
			f.Grapes = grapes
		}
		f.Location = f.Location.Merged(d.Gazetteer.Locate(s.Origin))
	}
	merged := kg.Record{WineFacts: first.WineFacts}
	for _, field := range kg.WineSchema.RecordFields {
		if field.Name != "title" && field.Type != kg.TypeTexts && field.Type != kg.TypePlaces {
			field.Set(&merged, commonest(field, records))
		}
	}
	merged.NonVintage = merged.NonVintage && merged.Vintage == nil
	f.WineFacts, f.Winery, f.SKUs = merged.WineFacts, merged.Winery, kg.Distinct(f.SKUs)
	return f
}

// isFuller prefers more grapes to fewer, and any grape to the name of a blend.
func isFuller(grapes, than []*gazetteer.Grape) bool {
	return len(grapes) > len(than) || len(grapes) == 1 && len(than) == 1 && than[0].IsBlend && !grapes[0].IsBlend
}

// commonest is the first of a field's known values that occur most often, or nil.
func commonest(field *kg.Field, records []kg.Record) (winner any) {
	counts, most := map[string]int{}, 0
	values := make([]any, len(records))
	for i := range records {
		if values[i] = field.Value(&records[i]); values[i] != nil && values[i] != false {
			counts[fmt.Sprint(values[i])]++
		}
	}
	for _, value := range values {
		if count := counts[fmt.Sprint(value)]; value != nil && count > most {
			winner, most = value, count
		}
	}
	return winner
}
