package identity

import (
	"cmp"
	"context"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/facts"
)

// Relist plans the graph's regions and varieties to be as the gazetteer now has them. Those that it
// takes for one place or grape become one node. Wineries get the keys of this release.
func Relist(ctx context.Context, graph Graph, deriver *facts.Deriver) (*Plan, error) {
	p, g := newPlanner(deriver, ""), deriver.Gazetteer
	var terms []*kg.Term
	for _, kind := range []kg.Kind{kg.KindVariety, kg.KindRegion} {
		ofKind, err := graph.AllTerms(ctx, kind)
		if err != nil {
			return nil, err
		}
		terms = append(terms, sortedByID(ofKind)...)
	}
	for _, term := range terms {
		p.knowTerm(term)
		p.outdated[term.ID] = true
	}
	// The paths are read first, since the regions on them are about to change.
	paths, countries := map[kg.ID][]kg.Place{}, map[kg.ID]kg.ID{}
	for _, term := range terms {
		path := p.pathTo(term)
		if len(path) > 1 {
			countries[term.ID] = path[0].ID
		}
		for _, region := range path {
			paths[term.ID] = append(paths[term.ID], kg.Place{Name: region.ListedName(), Level: region.Level})
		}
	}
	listedAs, isKept := map[kg.ID]kg.ID{}, map[kg.ID]bool{}
	for _, term := range terms {
		if term.Kind == kg.KindVariety {
			if grapes := g.Varieties(term.ListedName()); len(grapes) > 0 && g.GrapeNamed(grapes[0].Name) != nil {
				// A name such as Cabernet Merlot leads to its first grape.
				listedAs[term.ID] = p.grapes(grapes[0])[0]
			}
		} else if location := g.Locate(paths[term.ID]); location.Place != nil && len(location.Below) == 0 {
			listedAs[term.ID] = p.place(location.Place).ID
		}
	}
	for _, term := range terms {
		isKept[term.ID] = !p.outdated[term.ID]
	}
	for _, term := range terms {
		switch listed := p.terms[listedAs[term.ID]]; {
		case isKept[term.ID]:
		case listed != nil:
			listed.FormerIDs = kg.Distinct(append(append(listed.FormerIDs, term.ID), term.FormerIDs...))
			p.Merges = append(p.Merges, Merge{From: term.ID, Into: listed.ID})
		case term.InGazetteer:
			p.unlist(term, cmp.Or(listedAs[countries[term.ID]], countries[term.ID]))
		}
	}
	return &p.Plan, p.rekeyWineries(ctx, graph)
}

func (p *Planner) rekeyWineries(ctx context.Context, graph Graph) error {
	wineries, err := graph.AllTerms(ctx, kg.KindWinery)
	for _, winery := range wineries {
		p.spell(winery, knownSpellings(winery))
	}
	return err
}

// unlist leaves of a term that has left the gazetteer its name and its country, if anything needs it.
// The rows that name a region then put it where they have it.
func (p *Planner) unlist(term *kg.Term, country kg.ID) {
	bare := &kg.Term{Identity: term.Identity, Kind: term.Kind, Name: term.ListedName(), Key: term.Key, Level: term.Level}
	if country != "" {
		bare.ParentIDs = []kg.ID{country}
	}
	p.rewrite(bare)
	p.Released = append(p.Released, term.ID)
}
