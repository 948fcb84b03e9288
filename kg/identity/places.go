package identity

import (
	"cmp"
	"slices"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/gazetteer"
)

// placeID is the ID of a place of the gazetteer, whether or not the graph has it.
func (p *Planner) placeID(place *gazetteer.Place) kg.ID {
	id, known := p.placeIDs[place]
	if !known {
		var country kg.ID
		if place.Parent != nil {
			country = p.placeID(place.Country())
		}
		id = p.regionID(place.Name, country)
		p.placeIDs[place] = id
	}
	return id
}

// regionID is the usual ID of a place in a country or, without one, of a country.
func (p *Planner) regionID(name string, country kg.ID) kg.ID {
	return kg.MintID(kg.KindRegion, p.key(kg.KindRegion, name), string(cmp.Or(country, kg.ID(kg.Country))))
}

func (p *Planner) countryID(location gazetteer.Location) kg.ID {
	if location.Place == nil {
		return ""
	}
	return p.placeID(location.Place.Country())
}

// wanted gathers the terms that some facts may need, so that they are read together.
type wanted struct {
	ids, cuvees []kg.ID
	// regions are keys, and wineries names.
	regions, wineries []string
	seen              map[any]bool
}

func (w *wanted) isNew(thing any) bool {
	if w.seen == nil {
		w.seen = map[any]bool{}
	}
	isNew := !w.seen[thing]
	w.seen[thing] = true
	return isNew
}

func (p *Planner) wantLocation(w *wanted, location gazetteer.Location) {
	p.wantPlace(w, location.Place)
	for _, place := range location.Below {
		w.regions = append(w.regions, p.key(kg.KindRegion, place.Name))
		w.ids = append(w.ids, p.regionID(place.Name, p.countryID(location)))
	}
	for _, grouping := range location.Groupings {
		w.regions = append(w.regions, p.key(kg.KindRegion, grouping.Name))
		p.wantPlace(w, grouping)
	}
}

func (p *Planner) wantPlace(w *wanted, place *gazetteer.Place) {
	if place == nil || !w.isNew(place) {
		return
	}
	w.ids = append(w.ids, p.placeID(place))
	for _, wider := range place.Parents() {
		p.wantPlace(w, wider)
	}
	p.wantGrapes(w, place.KnownFor()...)
}

func (p *Planner) wantGrapes(w *wanted, grapes ...*gazetteer.Grape) {
	for _, grape := range grapes {
		if grape != nil && w.isNew(grape) {
			w.ids = append(w.ids, p.idOf(kg.KindVariety, grape.Name))
			p.wantGrapes(w, grape.Parent)
			p.wantGrapes(w, grape.BlendOf...)
		}
	}
}

// place adds a place of the gazetteer if need be, with all that it lies within and its grapes.
func (p *Planner) place(place *gazetteer.Place) *kg.Term {
	id := p.placeID(place)
	if p.isCurrent(id) {
		return p.terms[id]
	}
	term := p.rewrite(&kg.Term{
		Identity: kg.Identity{ID: id}, Kind: kg.KindRegion, Name: place.Name, Key: p.key(kg.KindRegion, place.Name),
		Aliases: place.Aliases, InGazetteer: true, Level: place.Level(), IsGrouping: place.IsGrouping,
	})
	for _, product := range place.Makes {
		term.Styles = append(term.Styles, string(product.Style))
	}
	for _, wider := range place.Parents() {
		term.ParentIDs = append(term.ParentIDs, p.place(wider).ID)
	}
	if place.Parent != nil {
		term.PathParentID = p.placeID(place.Parent)
	}
	term.ParentIDs, term.GrapeIDs = kg.Distinct(term.ParentIDs), p.grapes(place.KnownFor()...)
	return term
}

// grapes adds grapes if need be, with those that they are clones or blends of.
func (p *Planner) grapes(grapes ...*gazetteer.Grape) (ids []kg.ID) {
	for _, grape := range grapes {
		id := p.idOf(kg.KindVariety, grape.Name)
		switch ids = append(ids, id); {
		case p.deriver.Gazetteer.GrapeNamed(grape.Name) == nil:
			p.named(kg.KindVariety, grape.Name)
		case !p.isCurrent(id):
			term := NewTerm(kg.KindVariety, grape.Name)
			term.Aliases, term.InGazetteer, term.Style, term.IsBlend = grape.Aliases, true, grape.Style, grape.IsBlend
			term = p.rewrite(term)
			term.GrapeIDs = p.grapes(grape.BlendOf...)
			if grape.Parent != nil {
				term.ParentIDs = p.grapes(grape.Parent)
			}
		}
	}
	return kg.Distinct(ids)
}

// isCurrent reports whether the graph has a term as the gazetteer does.
func (p *Planner) isCurrent(id kg.ID) bool {
	return p.knows(id) && p.terms[id].InGazetteer && !p.outdated[id]
}

// rewrite adds a term, or gives its content to the one that has its ID.
func (p *Planner) rewrite(term *kg.Term) *kg.Term {
	delete(p.outdated, term.ID)
	own := p.terms[term.ID]
	if own == nil {
		return p.ensure(term)
	}
	term.FormerIDs = own.FormerIDs
	if own.IsRenamed() {
		term.Aliases = kg.Without(kg.Distinct(slices.Concat([]string{term.Name}, term.Aliases, own.Aliases)), own.Name)
		term.Name, term.OriginalName = own.Name, term.Name
	}
	*own = *term
	p.Terms.update(own)
	return own
}

// locate finds or adds the regions of a location, and returns the narrowest and its country.
func (p *Planner) locate(location gazetteer.Location) (region, country kg.ID) {
	var path []*kg.Term
	if location.Place != nil {
		listed := p.place(location.Place)
		path = p.pathTo(listed)
		for _, grouping := range location.Groupings {
			p.putInGrouping(listed, grouping)
		}
	}
	for _, place := range location.Below {
		region := p.terms[p.successors[p.regionID(place.Name, p.countryID(location))]]
		if region == nil {
			region = p.unlistedRegion(place, path)
		}
		path = p.pathTo(region)
	}
	if len(path) == 0 {
		return "", ""
	}
	if path[0].Level == kg.Country {
		country = path[0].ID
	}
	return path[len(path)-1].ID, country
}

func (p *Planner) pathTo(region *kg.Term) []*kg.Term { return kg.TermLookup(p.find).Path(region.ID) }

// putInGrouping keeps a source's own heading working as a filter.
func (p *Planner) putInGrouping(member *kg.Term, grouping *gazetteer.Place) {
	var wider *kg.Term
	if p.deriver.Gazetteer.Has(grouping) {
		wider = p.place(grouping)
	} else {
		wider = p.unlistedRegion(kg.Place{Name: grouping.Name, Level: grouping.Level()}, p.pathTo(p.place(grouping.Parent)))
	}
	if !slices.Contains(member.ParentIDs, wider.ID) && !slices.Contains(p.pathTo(wider), member) {
		member.ParentIDs = kg.Distinct(append(member.ParentIDs, wider.ID))
		p.Terms.update(member)
	}
}

// unlistedRegion matches a place that the gazetteer lacks, by name and compatible ancestors: of two
// paths to it, one must only leave out steps of the other. The region then lies under the longer path.
func (p *Planner) unlistedRegion(place kg.Place, path []*kg.Term) *kg.Term {
	key := p.key(kg.KindRegion, place.Name)
	var parent, scope kg.ID
	if len(path) > 0 {
		parent, scope = path[len(path)-1].ID, path[0].ID
	}
	if len(path) > 1 {
		place.Level = kg.Area
	}
	var deeper, shallower []*kg.Term
	for _, region := range p.termsByKey[termName{kg.KindRegion, key}] {
		own := region.Parent(kg.KindRegion)
		switch {
		case slices.Contains(path, region):
			return path[len(path)-1]
		case region.InGazetteer, (region.Level == kg.Country) != (place.Level == kg.Country):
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
	case len(p.deriver.Gazetteer.PlacesNamed(place.Name)) > 0:
		// The usual ID is kept for its namesake in the gazetteer.
		scope = parent + "/"
	case place.Level == kg.Country:
		scope = kg.ID(kg.Country)
	}
	return p.addUnder(&kg.Term{Kind: kg.KindRegion, Name: place.Name, Key: key, Level: place.Level}, parent, key, string(scope))
}

func hasID(terms []*kg.Term, id kg.ID) bool {
	return slices.ContainsFunc(terms, func(term *kg.Term) bool { return term.ID == id })
}
