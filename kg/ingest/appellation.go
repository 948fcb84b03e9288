package ingest

import (
	"cmp"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/gazetteer"
	"github.com/winegraph/winegraph/kg/ingest/table"
	"github.com/winegraph/winegraph/kg/title"
)

// originOfCategories is the appellation that a shop files a wine under, such as Champagne, where
// its title names no place.
func (p *rowParser) originOfCategories(wine, winery string) []kg.Place {
	for _, category := range p.categories() {
		place := appellationOf(category)
		if place != nil && placeInTitle(wine, winery) == nil && !p.looseAppellations()[place] {
			return gazetteer.Location{Place: place}.Path()
		}
	}
	return nil
}

// appellationOf is nil unless the last step of a category is just the name of one, and not of a grape too.
func appellationOf(category string) *gazetteer.Place {
	name := strings.TrimSpace(category[strings.LastIndex(category, ">")+1:])
	grape, places := gazetteer.BuiltIn().GrapeNamed(name), gazetteer.BuiltIn().PlacesNamed(name)
	if len(places) == 1 && len(places[0].Makes) > 0 && (grape == nil || grape.IsBlend) {
		return places[0]
	}
	return nil
}

func placeInTitle(wine, winery string) *gazetteer.Place {
	return titleParser().Parse(wine, title.Hints{Winery: winery}).Place
}

// looseAppellations are those under which the shop also files wines from elsewhere, as some do
// Prosecco under Champagne. It takes a pass of its own.
func (p *rowParser) looseAppellations() map[*gazetteer.Place]bool {
	if p.loose != nil {
		return p.loose
	}
	p.loose = map[*gazetteer.Place]bool{}
	p.err = cmp.Or(p.err, p.lookAhead(func(row table.Row) bool {
		other := rowParser{tableReader: p.tableReader, layout: p.layoutOf(row), source: row}
		for _, category := range other.categories() {
			if filed := appellationOf(category); filed != nil && !p.loose[filed] {
				named := placeInTitle(other.cell(fieldTitle), other.cell(fieldVendor))
				p.loose[filed] = named != nil && !named.IsIn(filed) && !filed.IsIn(named)
			}
		}
		return false
	}))
	return p.loose
}
