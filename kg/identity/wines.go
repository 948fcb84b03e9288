package identity

import (
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
)

func (p *Planner) know(wine *kg.Wine) {
	p.wines[wine.ID], p.winesByKey[wine.Key] = wine, append(p.winesByKey[wine.Key], wine)
}

// wine finds or adds the wine of an entry: the one with its title and vintage that it does not contradict.
func (p *Planner) wine(entry *Entry) (wine *kg.Wine, isNew bool) {
	record := entry.Record
	if entry.WineID != "" {
		return p.wines[entry.WineID], false
	}
	for _, wine := range p.winesByKey[entry.wineKey] {
		if !p.contradicts(record, wine) {
			p.complete(wine, record)
			return wine, false
		}
	}
	wine = &kg.Wine{WineFacts: record.WineFacts, Key: entry.wineKey}
	for wine.ID = kg.MintID(kg.KindWine, entry.wineKey); p.wines[wine.ID] != nil; {
		wine.ID = kg.MintID(kg.KindWine, string(wine.ID), kg.Fold(strings.Join(record.Varieties, " ")), string(record.Style), kg.Fold(record.Winery))
	}
	p.know(wine)
	p.Wines.add(wine)
	p.complete(wine, record)
	return wine, true
}

func (p *Planner) contradicts(record *kg.Record, wine *kg.Wine) bool {
	colours := []kg.Style{kg.Red, kg.White, kg.Rose}
	otherColour := record.Style != wine.Style && slices.Contains(colours, record.Style) && slices.Contains(colours, wine.Style)
	if grapes := p.varietyIDs(record); len(grapes) > 0 && len(wine.VarietyIDs) > 0 {
		if !includes(grapes, wine.VarietyIDs) && !includes(wine.VarietyIDs, grapes) {
			return true
		}
		// With the same grapes, a colour that was only inferred is the weaker evidence.
		otherColour = otherColour && !record.StyleInferred && !wine.StyleInferred
	}
	return otherColour || p.hasOtherMaker(record, wine)
}

// hasOtherMaker catches a title such as "Reserve Chardonnay", which names no winery and so no one wine.
func (p *Planner) hasOtherMaker(record *kg.Record, wine *kg.Wine) bool {
	maker := p.terms[wine.WineryID]
	if maker == nil || record.Winery == "" || p.key(kg.KindWinery, record.Winery) == maker.Key {
		return false
	}
	title := kg.Fold(record.Title)
	return !strings.Contains(title, kg.Fold(maker.Name)) && !strings.Contains(title, kg.Fold(record.Winery))
}

func includes(all, some []kg.ID) bool {
	return !slices.ContainsFunc(some, func(id kg.ID) bool { return !slices.Contains(all, id) })
}

// complete gives a wine the facts that it lacks and the record has.
func (p *Planner) complete(wine *kg.Wine, record *kg.Record) {
	changed := wine.Vintage == nil && fill(&wine.NonVintage, record.NonVintage)
	if record.Style != "" && (wine.Style == "" || wine.StyleInferred && !record.StyleInferred) {
		wine.Style, wine.StyleInferred, changed = record.Style, record.StyleInferred, true
	}
	for i, sku := range record.SKUs {
		// An export has them all on each of the wine's rows, in the same order.
		if inPlace := i < len(wine.SKUs) && wine.SKUs[i] == sku; !inPlace && !slices.Contains(wine.SKUs, sku) {
			wine.SKUs, changed = append(wine.SKUs, sku), true
		}
	}
	if grapes := p.varietyIDs(record); len(grapes) > len(wine.VarietyIDs) && includes(grapes, wine.VarietyIDs) {
		for _, name := range record.Varieties {
			p.named(kg.KindVariety, name)
		}
		wine.VarietyIDs, changed = grapes, true
	}
	var country kg.ID
	if p.narrows(record.Origin, wine.RegionID) {
		before := wine.RegionID
		wine.RegionID, country = p.origin(record.Origin)
		changed = changed || wine.RegionID != before
	} else if path := kg.TermLookup(p.find).Path(wine.RegionID); len(path) > 0 && path[0].Level == kg.Country {
		country = path[0].ID
	}
	if wine.WineryID == "" && record.Winery != "" {
		wine.WineryID, changed = p.winery(record.Winery, country), true
	}
	if kg.WineSchema.FillIn(wine, record) || changed {
		p.Wines.update(wine)
	}
}

// narrows reports whether a path leads through the wine's region, and on.
func (p *Planner) narrows(origin []kg.Place, region kg.ID) bool {
	current := p.terms[region]
	if current == nil || len(origin) == 0 {
		return len(origin) > 0
	}
	return slices.ContainsFunc(origin[:len(origin)-1], func(place kg.Place) bool { return p.key(kg.KindRegion, place.Name) == current.Key })
}

// anyOf takes results that must all be evaluated, as || would not.
func anyOf(results ...bool) bool { return slices.Contains(results, true) }
