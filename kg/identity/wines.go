package identity

import (
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/facts"
)

func (p *Planner) know(wine *kg.Wine) {
	p.wines[wine.ID], p.winesByKey[wine.Key] = wine, append(p.winesByKey[wine.Key], wine)
}

// wine finds or adds the wine of an entry: the one with its title and vintage that it does not contradict.
func (p *Planner) wine(entry *Entry) (wine *kg.Wine, isNew bool) {
	if entry.WineID != "" {
		return p.wines[entry.WineID], false
	}
	for _, wine := range p.winesByKey[entry.wineKey] {
		if !p.contradicts(&entry.facts, wine) {
			return wine, false
		}
	}
	record, wine := entry.Record, &kg.Wine{}
	for wine.ID = kg.MintID(kg.KindWine, entry.wineKey); p.wines[wine.ID] != nil; {
		wine.ID = kg.MintID(kg.KindWine, string(wine.ID), kg.Fold(strings.Join(record.Varieties, " ")), string(record.Style), kg.Fold(record.Winery))
	}
	p.setFacts(wine, &entry.facts)
	p.know(wine)
	p.Wines.add(wine)
	return wine, true
}

// contradicts goes by what both sides state. All that is inferred comes from the title, which is the same.
func (p *Planner) contradicts(f *facts.Facts, wine *kg.Wine) bool {
	colours := []kg.Style{kg.Red, kg.White, kg.Rose}
	otherColour := f.Style != wine.Style && slices.Contains(colours, f.Style) && slices.Contains(colours, wine.Style) &&
		statesColour(&f.WineFacts, len(f.Grapes)) && statesColour(&wine.WineFacts, len(wine.VarietyIDs))
	if len(f.Grapes) > 0 && len(wine.VarietyIDs) > 0 && !f.IsInferred(kg.FieldVarieties) && !wine.IsInferred(kg.FieldVarieties) {
		var grapes []kg.ID
		for _, grape := range f.Grapes {
			grapes = append(grapes, p.idOf(kg.KindVariety, grape.Name))
		}
		if !includes(grapes, wine.VarietyIDs) && !includes(wine.VarietyIDs, grapes) {
			return true
		}
		// With the same grapes, a colour that was only inferred is the weaker evidence.
		otherColour = otherColour && !f.StyleInferred && !wine.StyleInferred
	}
	return otherColour || p.hasOtherMaker(f, wine)
}

// statesColour reports whether a source gave the style, or the grapes that it follows from.
func statesColour(w *kg.WineFacts, grapes int) bool {
	return !w.StyleInferred || grapes > 0 && !w.IsInferred(kg.FieldVarieties)
}

// hasOtherMaker catches a title such as "Reserve Chardonnay", which names no winery and so no one wine.
func (p *Planner) hasOtherMaker(f *facts.Facts, wine *kg.Wine) bool {
	maker := p.terms[wine.WineryID]
	if maker == nil || f.Winery == "" || p.key(kg.KindWinery, f.Winery) == maker.Key {
		return false
	}
	title := kg.Fold(f.Title)
	return !strings.Contains(title, kg.Fold(maker.Name)) && !strings.Contains(title, kg.Fold(f.Winery))
}

func includes[T comparable](all, some []T) bool {
	return !slices.ContainsFunc(some, func(item T) bool { return !slices.Contains(all, item) })
}

// complete gives a review's statement what a repeat of it adds, and reports whether that was anything.
func complete(review *kg.Review, entry *Entry) bool {
	repeat := entry.evidence.Statements[0]
	own, _ := kg.DecodeStatement(review.Stated)
	var merged, more kg.Record
	merged.SetStatement(own)
	more.SetStatement(repeat)
	for _, f := range kg.WineSchema.RecordFields {
		if f.Type != kg.TypePlaces && f.Value(&merged) == nil {
			f.Set(&merged, f.Value(&more))
		}
	}
	if len(repeat.Varieties) > len(own.Varieties) {
		merged.Varieties = repeat.Varieties
	}
	if len(repeat.Origin) > len(own.Origin) {
		merged.Origin = repeat.Origin
	}
	if !slices.Equal(own.SKUs, repeat.SKUs) && !includes(own.SKUs, repeat.SKUs) {
		merged.SKUs = kg.Distinct(slices.Concat(own.SKUs, repeat.SKUs))
	}
	before := review.Stated
	review.Stated = new(merged.Statement()).Encode()
	return review.Stated != before
}

// anyOf takes results that must all be evaluated, as || would not.
func anyOf(results ...bool) bool { return slices.Contains(results, true) }
