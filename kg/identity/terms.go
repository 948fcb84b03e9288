package identity

import (
	"slices"

	"github.com/winegraph/winegraph/kg"
)

func (p *Planner) key(kind kg.Kind, name string) string {
	key, known := p.keys[termName{kind, name}]
	if !known {
		key = keyOf(kind, name)
		p.keys[termName{kind, name}] = key
	}
	return key
}

// idOf is the ID of a term that its name identifies, whether or not the graph has it.
func (p *Planner) idOf(kind kg.Kind, name string) kg.ID {
	if name == "" {
		return ""
	}
	if p.minted[termName{kind, name}] == nil {
		p.minted[termName{kind, name}] = NewTerm(kind, name)
	}
	return p.minted[termName{kind, name}].ID
}

func (p *Planner) varietyIDs(record *kg.Record) []kg.ID {
	var ids []kg.ID
	for _, name := range record.Varieties {
		ids = append(ids, p.idOf(kg.KindVariety, name))
	}
	return kg.Distinct(ids)
}

func (p *Planner) knows(id kg.ID) bool { return p.terms[id] != nil }

func (p *Planner) find(id kg.ID) *kg.Term { return p.terms[id] }

func (p *Planner) knowTerm(term *kg.Term) {
	name := termName{term.Kind, term.Key}
	p.terms[term.ID], p.termsByKey[name] = term, append(p.termsByKey[name], term)
}

// ensure adds a term unless the graph has it.
func (p *Planner) ensure(term *kg.Term) *kg.Term {
	if !p.knows(term.ID) {
		p.knowTerm(term)
		p.Terms.add(term)
	}
	return p.terms[term.ID]
}

// named is the ID of a term that its name identifies, which is added if need be.
func (p *Planner) named(kind kg.Kind, name string) kg.ID {
	if p.idOf(kind, name) == "" {
		return ""
	}
	return p.ensure(p.minted[termName{kind, name}]).ID
}

func (p *Planner) taster(record *kg.Record) kg.ID {
	id := p.named(kg.KindTaster, record.Taster)
	if taster := p.terms[id]; taster != nil && fill(&taster.Handle, record.TasterHandle) {
		p.Terms.update(taster)
	}
	return id
}

// winery keeps namesakes in two countries apart. Where a country is unknown on either side,
// a name that only one winery has is that winery.
func (p *Planner) winery(name string, country kg.ID) kg.ID {
	if name == "" {
		return ""
	}
	key := p.key(kg.KindWinery, name)
	namesakes := p.termsByKey[termName{kg.KindWinery, key}]
	for _, winery := range namesakes {
		if winery.Parent(kg.KindRegion) == country {
			return winery.ID
		}
	}
	if len(namesakes) == 1 && country == "" {
		return namesakes[0].ID
	}
	if len(namesakes) == 1 && namesakes[0].Parent(kg.KindRegion) == "" {
		p.moveUnder(namesakes[0], country)
		return namesakes[0].ID
	}
	return p.addUnder(&kg.Term{Kind: kg.KindWinery, Name: name, Key: key}, country, string(country)).ID
}

func (p *Planner) moveUnder(term *kg.Term, parent kg.ID) {
	term.ParentIDs = []kg.ID{parent}
	p.Terms.update(term)
}

// addUnder mints the ID from the key and a scope, and from more only if that is taken.
func (p *Planner) addUnder(term *kg.Term, parent kg.ID, scope string) *kg.Term {
	if parent != "" {
		term.ParentIDs = []kg.ID{parent}
	}
	for term.ID = kg.MintID(term.Kind, term.Key, scope); p.knows(term.ID); {
		term.ID = kg.MintID(term.Kind, string(term.ID), string(parent))
	}
	return p.ensure(term)
}

// origin finds or adds each place of a path, and returns the narrowest and its country.
func (p *Planner) origin(places []kg.Place) (region, country kg.ID) {
	var path []*kg.Term
	for _, place := range places {
		path = kg.TermLookup(p.find).Path(p.region(place, path).ID)
	}
	if len(path) == 0 {
		return "", ""
	}
	if path[0].Level == kg.Country {
		country = path[0].ID
	}
	return path[len(path)-1].ID, country
}

// region matches a place by name and compatible ancestors: of two paths to it, one must only
// leave out steps of the other. The region then lies under the longer path.
func (p *Planner) region(place kg.Place, path []*kg.Term) *kg.Term {
	key := p.key(kg.KindRegion, place.Name)
	var parent, root kg.ID
	if len(path) > 0 {
		parent, root = path[len(path)-1].ID, path[0].ID
	}
	var deeper, shallower []*kg.Term
	for _, region := range p.termsByKey[termName{kg.KindRegion, key}] {
		own := region.Parent(kg.KindRegion)
		switch {
		case (region.Level == kg.Country) != (place.Level == kg.Country):
		case slices.Contains(path, region):
			return path[len(path)-1]
		case own == parent:
			return region
		case parent == "" || hasID(kg.TermLookup(p.find).Path(own), parent):
			deeper = append(deeper, region)
		case own == "" || hasID(path, own):
			shallower = append(shallower, region)
		}
	}
	switch {
	case len(deeper) == 1 && len(shallower) == 0:
		return deeper[0]
	case len(shallower) == 1 && len(deeper) == 0:
		shallower[0].Level = place.Level
		p.moveUnder(shallower[0], parent)
		return shallower[0]
	}
	if place.Level == kg.Country {
		root = kg.ID(kg.Country)
	}
	return p.addUnder(&kg.Term{Kind: kg.KindRegion, Name: place.Name, Key: key, Level: place.Level}, parent, string(root))
}

func hasID(terms []*kg.Term, id kg.ID) bool {
	return slices.ContainsFunc(terms, func(term *kg.Term) bool { return term.ID == id })
}

// fill sets a field that is unknown, and reports whether that changed it.
func fill[T comparable](field *T, value T) bool {
	var unknown T
	if *field != unknown || value == unknown {
		return false
	}
	*field = value
	return true
}
