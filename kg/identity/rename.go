package identity

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/facts"
)

// Renamed is a term's state under another name. Rows find it by both names. The name of another term is refused.
func Renamed(ctx context.Context, graph Graph, deriver *facts.Deriver, s State, name string) (State, error) {
	p := newPlanner(deriver, "")
	claim := p.claimName
	if s.ID.Is(kg.KindWinery) {
		claim = p.claimWineryName
	}
	if err := claim(ctx, graph, &s, name); err != nil {
		return s, err
	}
	s.Aliases, s.OriginalName = kg.Without(s.Names(), name), cmp.Or(s.OriginalName, s.Name)
	s.Name, s.IsInferred = name, false
	return s, nil
}

func (p *Planner) claimWineryName(ctx context.Context, graph Graph, s *State, name string) error {
	err := p.readWineries(ctx, graph, []string{name})
	for _, other := range p.wineriesLike(name) {
		country := other.Parent(kg.KindRegion)
		inOneCountry := country == "" || s.CountryID == "" || country == s.CountryID || slices.Contains(s.OtherCountryIDs, country)
		if other.ID != s.ID && isSpelled(other, name) && inOneCountry {
			return nameTaken(name, other.ID)
		}
	}
	return err
}

// claimName makes the ID that the name would get one of the term's own.
func (p *Planner) claimName(ctx context.Context, graph Graph, s *State, name string) error {
	kind, g := s.ID.Kind(), p.deriver.Gazetteer
	id := p.idOf(kind, name)
	var listed []kg.ID
	switch kind {
	case kg.KindVariety:
		for _, grape := range g.Varieties(name) {
			if g.GrapeNamed(grape.Name) != nil {
				listed = append(listed, p.idOf(kind, grape.Name))
			}
		}
	case kg.KindRegion:
		terms, err := graph.TermsWithAncestors(ctx, []kg.ID{s.ID})
		if err != nil {
			return err
		}
		p.knowTerms(terms)
		var country kg.ID
		if path := p.pathTo(p.terms[s.ID]); len(path) > 1 {
			country = path[0].ID
		}
		id = p.regionID(name, country)
		for _, place := range g.PlacesNamed(name) {
			if place.Parent == nil || p.placeID(place.Country()) == cmp.Or(country, s.ID) {
				listed = append(listed, p.placeID(place))
			}
		}
	}
	if len(kg.Without(listed, s.ID)) > 0 {
		return kg.Errorf(kg.Conflict, "the gazetteer knows %q as another %s; to make the two one, list both names with `winegraph gazetteer`",
			name, strings.ToLower(string(kind)))
	}
	successors, err := graph.Successors(ctx, []kg.ID{id})
	if err != nil {
		return err
	}
	owners, err := graph.Terms(ctx, []kg.ID{cmp.Or(successors[id], id)})
	switch {
	case len(owners) > 0 && owners[0].ID != s.ID:
		return nameTaken(name, owners[0].ID)
	case len(owners)+len(listed) == 0:
		s.FormerIDs = kg.Distinct(append(slices.Clone(s.FormerIDs), id))
	}
	return err
}

func nameTaken(name string, by kg.ID) error {
	return kg.Errorf(kg.Conflict, "%q is a name of %s; if the two are one, merge them", name, by)
}
