package facts

import (
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
)

// curate puts a curator's facts in place of the stated ones.
func (d *Deriver) curate(f *Facts, curated *kg.Statement) {
	if curated == nil {
		return
	}
	var given kg.Record
	given.SetStatement(*curated)
	facts := kg.Record{WineFacts: f.WineFacts, Winery: f.Winery}
	for _, field := range kg.WineSchema.RecordFields {
		value := field.Value(&given)
		if value == nil || value == false {
			continue
		}
		field.Set(&facts, value)
		if name := kg.WineField(strings.ToUpper(field.Name)); slices.Contains(kg.WineFields(), name) {
			facts.SetOrigin(name, kg.Curated)
		}
	}
	f.WineFacts, f.Winery = facts.WineFacts, facts.Winery
	if curated.Vintage != nil || curated.NonVintage {
		f.Vintage, f.NonVintage = curated.Vintage, curated.NonVintage
		f.SetOrigin(kg.FieldVintage, kg.Curated)
	}
	if len(curated.Varieties) > 0 {
		f.Grapes = d.Gazetteer.Varieties(curated.Varieties...)
	}
	if len(curated.SKUs) > 0 {
		f.SKUs = kg.Distinct(slices.Concat(curated.SKUs, f.SKUs))
	}
	if len(curated.Origin) > 0 {
		f.Location = d.Gazetteer.Locate(curated.Origin)
		f.SetOrigin(kg.FieldCountry, kg.Curated)
		f.SetOrigin(kg.FieldRegion, kg.Curated)
	}
}
