package identity

import (
	"context"
	"slices"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/facts"
	"github.com/winegraph/winegraph/kg/match"
)

// SameWines finds, among wines that are in the graph apart, those that an import would have joined.
func SameWines(ctx context.Context, graph Graph, deriver *facts.Deriver, ids []kg.ID) (merges []Merge, err error) {
	p := newPlanner(deriver, "")
	all, err := p.readReviewed(ctx, graph, ids)
	for _, c := range all {
		if len(c.Statements) == 0 {
			continue
		}
		// Namesakes were kept apart for a reason.
		same := p.surelyAmong(p.winesByName[c.Wine.Key], p.nameOf(c), func(other *candidate) bool {
			return kg.Fold(other.Wine.Title) == kg.Fold(c.Wine.Title) || slices.Contains(c.Wine.DiffersFromIDs, other.Wine.ID)
		})
		if same == nil {
			p.winesByName[c.Wine.Key] = append(p.winesByName[c.Wine.Key], c)
			continue
		}
		same.add(c.Statements...)
		merges = append(merges, Merge{From: c.Wine.ID, Into: same.Wine.ID})
	}
	return merges, err
}

// SameWineries does the same for all the graph's wineries.
func SameWineries(ctx context.Context, graph Graph, deriver *facts.Deriver) (merges []Merge, err error) {
	p := newPlanner(deriver, "")
	wineries, err := graph.AllTerms(ctx, kg.KindWinery)
	if err != nil {
		return nil, err
	}
	p.knowTerms(wineries)
	wineries = slices.DeleteFunc(wineries, func(w *kg.Term) bool { return len(p.wineriesLike(w.Name)) < 2 })
	spellings, err := graph.Spellings(ctx, kg.IDsOf(wineries))
	if err != nil {
		return nil, err
	}
	described := func(w *kg.Term) match.Winery { return match.Winery{Name: w.Name, Places: p.placesIn(spellings[w.ID])} }
	kept := map[string][]*kg.Term{}
	for _, winery := range wineries {
		country := winery.Parent(kg.KindRegion)
		same := slices.IndexFunc(kept[winery.Key], func(other *kg.Term) bool {
			return country != "" && other.Parent(kg.KindRegion) == country && !slices.Contains(winery.DiffersFromIDs, other.ID) &&
				match.CompareWineries(described(winery), described(other)).Sure
		})
		if same < 0 {
			kept[winery.Key] = append(kept[winery.Key], winery)
		} else {
			merges = append(merges, Merge{From: winery.ID, Into: kept[winery.Key][same].ID})
		}
	}
	return merges, nil
}

// EmptiedWineries finds the wineries whose only wines are about to be joined with another winery's.
// Merged with that one, they keep their IDs.
func EmptiedWineries(ctx context.Context, graph Graph, joins []Merge) (merges []Merge, err error) {
	var ids []kg.ID
	for _, join := range joins {
		ids = append(ids, join.From, join.Into)
	}
	wines, err := graph.Wines(ctx, kg.Distinct(ids))
	if err != nil {
		return nil, err
	}
	byID, isTaken := kg.ByNodeID(wines), map[kg.ID]bool{}
	for _, join := range joins {
		for _, pair := range [][2]kg.ID{{join.From, join.Into}, {join.Into, join.From}} {
			from, into := byID[pair[0]].WineryID, byID[pair[1]].WineryID
			if from == into || from == "" || into == "" || isTaken[from] || slices.ContainsFunc(merges, func(m Merge) bool { return m.From == into }) {
				continue
			}
			own, err := graph.WinesOf(ctx, from)
			if err != nil {
				return nil, err
			}
			if len(kg.Without(own, ids...)) == 0 {
				merges, isTaken[from], isTaken[into] = append(merges, Merge{From: from, Into: into}), true, true
			}
		}
	}
	return merges, nil
}

// Merged plans wines or terms to become one. The one that is kept then answers to all their IDs. It
// first takes its state, if that is among those given.
func Merged(ctx context.Context, graph Graph, merges []Merge, states ...State) (*Plan, error) {
	var ids []kg.ID
	for _, m := range merges {
		ids = append(ids, m.From, m.Into)
	}
	p := newPlanner(nil, "")
	wines, err := graph.Wines(ctx, kg.OfKind(kg.Distinct(ids), kg.KindWine))
	if err != nil {
		return nil, err
	}
	terms, err := graph.Terms(ctx, kg.Distinct(ids))
	if err != nil {
		return nil, err
	}
	p.knowTerms(terms)
	winesByID := kg.ByNodeID(wines)
	for _, state := range states {
		if wine := winesByID[state.ID]; wine != nil {
			state.giveTo(wine)
		} else if term := p.terms[state.ID]; term != nil {
			p.setTerm(term, state)
		}
	}
	for _, m := range merges {
		if from, into := winesByID[m.From], winesByID[m.Into]; from != nil && into != nil {
			into.FormerIDs = kg.Distinct(slices.Concat(into.FormerIDs, from.FormerIDs, []kg.ID{from.ID}))
			p.Wines.update(into)
			p.release(from, &kg.Wine{})
			p.Derive = append(p.Derive, into.ID)
		} else if from, into := p.terms[m.From], p.terms[m.Into]; from != nil && into != nil {
			into.FormerIDs = kg.Distinct(slices.Concat(into.FormerIDs, from.FormerIDs, []kg.ID{from.ID}))
			p.Terms.update(into)
			p.Released, p.Respell = append(p.Released, from.ParentIDs...), append(p.Respell, kg.OfKind([]kg.ID{into.ID}, kg.KindWinery)...)
		} else {
			return nil, kg.Errorf(kg.NotFound, "%.80q and %.80q are not two wines or two terms of the graph", m.From, m.Into)
		}
	}
	p.Merges = merges
	return &p.Plan, nil
}
