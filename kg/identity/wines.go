package identity

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/facts"
	"github.com/winegraph/winegraph/kg/gazetteer"
	"github.com/winegraph/winegraph/kg/match"
	"github.com/winegraph/winegraph/kg/taste"
)

// candidate is a wine that entries may be about, with all that is said of it.
type candidate struct {
	Reviewed
	// facts and name are worked out when they are first needed.
	facts *facts.Facts
	name  match.Name
}

func (c *candidate) add(statements ...kg.Statement) {
	c.Statements, c.facts = slices.Concat(c.Statements, statements), nil
}

func (c *candidate) hasStatementOf(entry *Entry) bool {
	stated := entry.evidence.Statements[0].Encode()
	return slices.ContainsFunc(c.Statements, func(s kg.Statement) bool { return s.Encode() == stated })
}

// restate takes what curators did out of a statement that was copied from the wine, so that it can still be undone.
func (c *candidate) restate(copied *kg.Statement) {
	if c.Curated != nil && len(c.Statements) > 0 {
		*copied = c.Statements[max(0, slices.IndexFunc(c.Statements, func(s kg.Statement) bool { return s.Title == copied.Title }))]
	} else if copied.Winery != "" {
		copied.Winery = cmp.Or(c.Wine.WineryName, copied.Winery)
	}
}

func (p *Planner) factsOf(c *candidate) *facts.Facts {
	if c.facts == nil {
		c.facts = new(p.deriver.Derive(c.Evidence))
		c.name = match.NameOf(c.facts)
	}
	return c.facts
}

func (p *Planner) nameOf(c *candidate) match.Name {
	p.factsOf(c)
	return c.name
}

// readReviewed reads those of the wines that exist, in the order of their IDs.
func (p *Planner) readReviewed(ctx context.Context, graph Graph, ids []kg.ID) ([]*candidate, error) {
	reviewed, err := graph.Reviewed(ctx, ids)
	if err != nil {
		return nil, err
	}
	slices.SortFunc(reviewed, func(a, b Reviewed) int { return cmp.Compare(a.Wine.ID, b.Wine.ID) })
	all, evidence := make([]*candidate, len(reviewed)), make([]*facts.Evidence, len(reviewed))
	for i := range reviewed {
		all[i] = &candidate{Reviewed: reviewed[i]}
		p.wines[all[i].Wine.ID], evidence[i] = all[i], &all[i].Evidence
	}
	return all, p.readKnownWineries(ctx, graph, evidence)
}

// readTitles reads again, with the graph's wineries, the titles of entries that name none.
func (p *Planner) readTitles(ctx context.Context, graph Graph, entries []Entry) error {
	evidence := make([]*facts.Evidence, len(entries))
	for i := range entries {
		evidence[i] = &entries[i].evidence
	}
	err := p.readKnownWineries(ctx, graph, evidence)
	for i := range entries {
		if entries[i].evidence.KnownWinery != nil {
			entries[i].derive(p.deriver)
		}
	}
	return err
}

func (p *Planner) readWines(ctx context.Context, graph Graph, entries []Entry) error {
	var (
		titleKeys, nameKeys []string
		ids                 []kg.ID
	)
	for i := range entries {
		titleKeys, nameKeys = append(titleKeys, entries[i].wineKey), append(nameKeys, entries[i].name.Key())
		// The ID that a new wine would get may be taken by one that has since changed its title.
		ids = append(ids, cmp.Or(entries[i].WineID, kg.MintID(kg.KindWine, entries[i].wineKey)))
		if former := entries[i].Former; former != nil {
			ids = append(ids, former.WineID)
		}
	}
	titled, err := graph.WinesTitled(ctx, kg.Distinct(titleKeys))
	if err != nil {
		return err
	}
	named, err := graph.WinesKeyed(ctx, kg.Distinct(nameKeys))
	if err != nil {
		return err
	}
	if err := followMerges(ctx, graph, entries, titled); err != nil {
		return err
	}
	for _, found := range []map[string][]kg.ID{titled, named} {
		for _, ofKey := range found {
			ids = append(ids, ofKey...)
		}
	}
	all, err := p.readReviewed(ctx, graph, ids)
	for _, c := range all {
		p.winesByName[c.Wine.Key] = append(p.winesByName[c.Wine.Key], c)
		for _, former := range c.Wine.FormerIDs {
			p.wines[former] = cmp.Or(p.wines[former], c)
		}
	}
	for i := range entries {
		if c := p.wines[entries[i].WineID]; c != nil {
			c.restate(&entries[i].evidence.Statements[0])
		}
	}
	for key, ofKey := range titled {
		for _, id := range kg.Distinct(ofKey) {
			if c := p.wines[id]; c != nil {
				p.winesByTitle[key] = append(p.winesByTitle[key], c)
			}
		}
	}
	return err
}

// followMerges leads an entry to the wine that was kept, if the one that it names, or that its title
// would make, has been merged away.
func followMerges(ctx context.Context, graph Graph, entries []Entry, titled map[string][]kg.ID) error {
	ids := make([]kg.ID, len(entries))
	for i := range entries {
		ids[i] = cmp.Or(entries[i].WineID, kg.MintID(kg.KindWine, entries[i].wineKey))
	}
	successors, err := graph.Successors(ctx, ids)
	for i := range entries {
		if entry, kept := &entries[i], successors[ids[i]]; kept != "" {
			titled[entry.wineKey] = append(titled[entry.wineKey], kept)
			if entry.WineID != "" {
				entry.WineID = kept
			}
		}
	}
	return err
}

// findWine is the wine that an entry is about, or nil if the graph lacks it: one that has a review of
// the same title and that it does not contradict, or else the only one that its name surely matches.
func (p *Planner) findWine(entry *Entry) *candidate {
	if entry.WineID != "" {
		return p.wines[entry.WineID]
	}
	if entry.staysWith != nil {
		return entry.staysWith
	}
	namesakes := p.winesByTitle[entry.wineKey]
	// Between namesakes that a curator has told apart, a row goes to the one of which the same was said before.
	if i := slices.IndexFunc(namesakes, func(c *candidate) bool { return len(c.Wine.DiffersFromIDs) > 0 && c.hasStatementOf(entry) }); i >= 0 {
		return namesakes[i]
	}
	if i := slices.IndexFunc(namesakes, func(c *candidate) bool { return !p.contradicts(entry, c) }); i >= 0 {
		return namesakes[i]
	}
	if entry.name.Key() == "" {
		return nil
	}
	return p.surelyAmong(p.winesByName[entry.name.Key()], entry.name, func(c *candidate) bool { return slices.Contains(namesakes, c) })
}

// mostCompared keeps a name that very many wines share from making an import slow. It is too vague to join on.
const mostCompared = 200

func (p *Planner) surelyAmong(candidates []*candidate, name match.Name, isRuledOut func(*candidate) bool) (found *candidate) {
	if len(candidates) > mostCompared {
		return nil
	}
	for _, c := range candidates {
		if len(c.Statements) == 0 || isRuledOut(c) || !match.Compare(name, p.nameOf(c)).Sure {
			continue
		}
		if found != nil {
			return nil
		}
		found = c
	}
	return found
}

// wine finds or adds the wine of an entry.
func (p *Planner) wine(entry *Entry) (wine *kg.Wine, isNew bool) {
	c := p.findWine(entry)
	isNew = c == nil
	if isNew {
		c = p.newWine(entry)
	} else if len(c.Statements) < mostCompared {
		c.add(entry.evidence.Statements...)
	}
	if !slices.Contains(p.winesByTitle[entry.wineKey], c) {
		p.winesByTitle[entry.wineKey] = append(p.winesByTitle[entry.wineKey], c)
	}
	return c.Wine, isNew
}

// pricedWine is wine for a new review, offer or listing. A wine that has no other takes its points, price and note, which spares a query.
func (p *Planner) pricedWine(entry *Entry, points *int, price *float64, notes ...taste.Note) kg.ID {
	wine, isNew := p.wine(entry)
	if !isNew || entry.facts.LacksPredictable() && slices.ContainsFunc(entry.Predictions, facts.MayFill) {
		p.Derive = append(p.Derive, wine.ID)
		return wine.ID
	}
	p.setTaste(wine, &entry.facts, &facts.Evidence{Notes: notes})
	if wine.Price = price; points != nil {
		wine.Points = new(float64(*points))
	}
	return wine.ID
}

func (p *Planner) newWine(entry *Entry) *candidate {
	record, wine := entry.Record, &kg.Wine{}
	for wine.ID = kg.MintID(kg.KindWine, entry.wineKey); p.wines[wine.ID] != nil; {
		wine.ID = kg.MintID(kg.KindWine, string(wine.ID), kg.Fold(strings.Join(record.Varieties, " ")), string(record.Style), kg.Fold(record.Winery))
	}
	p.setFacts(wine, &entry.facts, entry.name)
	p.Wines.add(wine)
	c := &candidate{Reviewed: Reviewed{Wine: wine, Evidence: entry.evidence}, facts: &entry.facts, name: entry.name}
	p.wines[wine.ID], p.winesByName[wine.Key] = c, append(p.winesByName[wine.Key], c)
	return c
}

// contradicts reports whether an entry and a wine of the same title state different things. If the
// wine was corrected or merged, it is enough that the entry agrees with the rows of that title.
func (p *Planner) contradicts(entry *Entry, c *candidate) bool {
	if len(c.Statements) == 0 || !conflict(&entry.facts, p.factsOf(c)) {
		return false
	}
	if c.Curated == nil && len(c.Wine.FormerIDs) == 0 {
		return true
	}
	title := kg.Fold(entry.facts.Title)
	rows := slices.DeleteFunc(slices.Clone(c.Statements), func(s kg.Statement) bool { return kg.Fold(s.Title) != title })
	return len(rows) == 0 || !c.hasStatementOf(entry) && conflict(&entry.facts, new(p.deriver.Derive(facts.Evidence{Statements: rows})))
}

// conflict passes over what is inferred, since that comes from the title.
func conflict(a, b *facts.Facts) bool {
	bothState := func(field kg.WineField) bool { return !a.IsInferred(field) && !b.IsInferred(field) }
	colours := []kg.Style{kg.Red, kg.White, kg.Rose}
	otherColour := a.Style != b.Style && slices.Contains(colours, a.Style) && slices.Contains(colours, b.Style) && statesColour(a) && statesColour(b)
	if len(a.Grapes) > 0 && len(b.Grapes) > 0 && bothState(kg.FieldVarieties) {
		ours, theirs := gazetteer.GrapeNames(a.Grapes), gazetteer.GrapeNames(b.Grapes)
		if !includes(ours, theirs) && !includes(theirs, ours) && !isBlendOf(a.Grapes, b.Grapes) && !isBlendOf(b.Grapes, a.Grapes) {
			return true
		}
		// With the same grapes, a colour that was only inferred is the weaker evidence.
		otherColour = otherColour && bothState(kg.FieldStyle)
	}
	return otherColour || bothState(kg.FieldCountry) && areFarApart(a.Location.Place, b.Location.Place) || bothState(kg.FieldWinery) && haveOtherMakers(a, b)
}

// isBlendOf reports whether one source only names the blend whose grapes another lists.
func isBlendOf(blend, grapes []*gazetteer.Grape) bool {
	return len(blend) == 1 && includes(blend[0].BlendOf, grapes)
}

// statesColour reports whether a source gave the style, or the grapes that it follows from.
func statesColour(f *facts.Facts) bool {
	return !f.IsInferred(kg.FieldStyle) || len(f.Grapes) > 0 && !f.IsInferred(kg.FieldVarieties)
}

// areFarApart reports whether two places are in different countries or provinces. Within one, sources are loose.
func areFarApart(a, b *gazetteer.Place) bool {
	if a == nil || b == nil || a.IsIn(b) || b.IsIn(a) {
		return false
	}
	return a.Country() != b.Country() || !a.IsGrouping && !b.IsGrouping && !a.IsIn(b.Path()[1]) && !b.IsIn(a.Path()[1])
}

// haveOtherMakers catches a title such as "Reserve Chardonnay", which names no winery and so no one wine.
func haveOtherMakers(a, b *facts.Facts) bool {
	if a.Winery == "" || b.Winery == "" || match.WineryKey(a.Winery) == match.WineryKey(b.Winery) {
		return false
	}
	title := kg.Fold(a.Title)
	return !strings.Contains(title, kg.Fold(a.Winery)) && !strings.Contains(title, kg.Fold(b.Winery))
}

func includes[T comparable](all, some []T) bool {
	return !slices.ContainsFunc(some, func(item T) bool { return !slices.Contains(all, item) })
}
