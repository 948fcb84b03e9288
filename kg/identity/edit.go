package identity

import (
	"slices"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/facts"
	"github.com/winegraph/winegraph/kg/gazetteer"
	"github.com/winegraph/winegraph/kg/match"
)

// Rewrite plans an entry's Review to say what the entry says. It keeps its ID and its sources.
func (p *Planner) Rewrite(entry *Entry) *kg.Review {
	review := *entry.Review
	p.Reviews.update(&review)
	p.withdraw(entry)
	p.describe(&review, entry)
	return &review
}

// Edit is Rewrite by hand. It refuses what would not show on the review's wine.
func (p *Planner) Edit(entry *Entry) error {
	for _, other := range p.reviews[entry.fingerprint] {
		if other.ID != entry.Review.ID && p.repeats(entry, other) {
			return kg.Errorf(kg.Conflict, "that would make it a copy of review %s", other.ID)
		}
	}
	review := p.Rewrite(entry)
	review.Handwritten, review.Rows = true, ""
	if entry.WineID != "" {
		return nil
	}
	if field := overruled(&entry.facts, p.factsOf(p.wines[review.WineID])); field != "" {
		return &kg.Error{Code: kg.Conflict, Field: "wine." + field, Message: "the other reviews of wine " + string(review.WineID) +
			", or a curator, say otherwise of its " + field + "; updateWine changes the wine, and split takes a review out of it"}
	}
	return nil
}

// withdraw takes what a review or an offer has said out of its wine's evidence, so that it does not contradict its own correction.
func (p *Planner) withdraw(entry *Entry) {
	c := p.wines[entry.Former.WineID]
	if c == nil || entry.WineID != "" {
		return
	}
	i := slices.IndexFunc(c.Statements, func(s kg.Statement) bool { return s.Encode() == entry.Former.Stated })
	if i < 0 {
		return
	}
	said := p.deriver.Derive(facts.Evidence{Statements: c.Statements[i : i+1]})
	// It stays where it is unless it now speaks of another wine, since a curator may have put it there.
	if entry.wineKey == entry.Former.Key && !conflict(&entry.facts, &said) {
		entry.staysWith = c
	}
	c.Statements, c.facts = slices.Concat(c.Statements[:i], c.Statements[i+1:]), nil
}

// overruled names a fact that a row states and that its wine does not have, if there is one.
func overruled(row, wine *facts.Facts) string {
	states := func(field kg.WineField) bool { return row.OriginOf(field) == kg.Stated }
	place := row.Location.Place
	switch {
	case row.Winery != "" && states(kg.FieldWinery) && match.WineryKey(row.Winery) != match.WineryKey(wine.Winery):
		return "winery"
	case row.Designation != "" && states(kg.FieldDesignation) && kg.Fold(row.Designation) != kg.Fold(wine.Designation):
		return "designation"
	case differ(row.Vintage, wine.Vintage):
		return "vintage"
	case states(kg.FieldVarieties) && !includes(gazetteer.GrapeNames(wine.Grapes), gazetteer.GrapeNames(row.Grapes)):
		return "varieties"
	case place != nil && states(kg.FieldCountry) && (wine.Location.Place == nil || !wine.Location.Place.IsIn(place)):
		return "regions"
	case row.Style != "" && states(kg.FieldStyle) && row.Style != wine.Style:
		return "style"
	case differ(row.Alcohol, wine.Alcohol):
		return "alcohol"
	}
	return ""
}
