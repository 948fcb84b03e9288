package search

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/winegraph/winegraph/internal/mirror"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/facts"
	"github.com/winegraph/winegraph/kg/gazetteer"
	"github.com/winegraph/winegraph/kg/index"
	"github.com/winegraph/winegraph/kg/match"
)

// leastConfidence is that of a pair that is worth a curator's time.
const leastConfidence = 0.2

// Duplicate is two wines, or two wineries, that may be one.
type Duplicate struct {
	Confidence float64
	Reason     string
	Nodes      []kg.Node
}

// Labels are the names of the two, or their titles and vintages.
func (d *Duplicate) Labels() (labels []string) {
	for _, node := range d.Nodes {
		switch n := node.(type) {
		case *kg.Winery:
			labels = append(labels, n.Name)
		case *kg.Wine:
			label := n.Title
			if n.Vintage != nil && !strings.Contains(label, strconv.Itoa(*n.Vintage)) {
				label += " " + strconv.Itoa(*n.Vintage)
			}
			labels = append(labels, label)
		}
	}
	return labels
}

// Duplicates lists the likeliest pairs among the wines that match a filter, or among their wineries.
func (s *Service) Duplicates(ctx context.Context, view *mirror.View, kind kg.Kind, filter *kg.WineFilter, size int) ([]*Duplicate, error) {
	if kind != kg.KindWine && kind != kg.KindWinery {
		return nil, kg.InvalidField("kind", "only wines and wineries have duplicates")
	}
	among, err := Request{Filter: filter, First: size}.candidates(view)
	if err != nil {
		return nil, err
	}
	deriver, err := s.facts.At(ctx, view.Epoch)
	if err != nil {
		return nil, err
	}
	finder := &pairFinder{view: view, deriver: deriver, size: size}
	if kind == kg.KindWine {
		err = finder.findWines(ctx, among)
	} else {
		err = finder.findWineries(ctx, among)
	}
	return finder.likeliest(), err
}

type pairFinder struct {
	view    *mirror.View
	deriver *facts.Deriver
	size    int
	found   []*Duplicate
}

func (p *pairFinder) offer(verdict match.Verdict, a, b kg.Node) {
	if verdict.Confidence < leastConfidence {
		return
	}
	if a.NodeID() > b.NodeID() {
		a, b = b, a
	}
	if p.found = append(p.found, &Duplicate{verdict.Confidence, verdict.Reason, []kg.Node{a, b}}); len(p.found) > 2*p.size {
		p.found = p.likeliest()
	}
}

func (p *pairFinder) likeliest() []*Duplicate {
	slices.SortFunc(p.found, func(a, b *Duplicate) int {
		return cmp.Or(cmp.Compare(b.Confidence, a.Confidence),
			cmp.Compare(a.Nodes[0].NodeID(), b.Nodes[0].NodeID()), cmp.Compare(a.Nodes[1].NodeID(), b.Nodes[1].NodeID()))
	})
	return p.found[:min(len(p.found), p.size)]
}

// isAmong follows IDs that a merge has outdated.
func (p *pairFinder) isAmong(id kg.ID, others []kg.ID) bool {
	return slices.ContainsFunc(others, func(other kg.ID) bool { return p.view.Current(other) == id })
}

// findWines holds one vintage in memory at a time.
func (p *pairFinder) findWines(ctx context.Context, among *index.Selection) error {
	for _, ids := range among.ByVintage() {
		wines, err := p.view.Loaders.Wines.LoadAll(ctx, ids)
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		keys := make([]string, len(wines))
		for i, wine := range wines {
			keys[i] = wine.Key
		}
		name := memoized(func(i int) match.Name { return nameOf(p.deriver, wines[i], p.view.Lookup(ctx)) })
		for i, j := range match.NearWines(keys) {
			if a, b := wines[i], wines[j]; !p.isAmong(a.ID, b.DiffersFromIDs) && !p.isAmong(b.ID, a.DiffersFromIDs) {
				p.offer(match.Compare(name(i), name(j)), a, b)
			}
		}
	}
	return nil
}

func (p *pairFinder) findWineries(ctx context.Context, among *index.Selection) error {
	wineries := among.Wineries()
	names := make([]string, len(wineries))
	for i, winery := range wineries {
		names[i] = winery.Name
	}
	described := memoized(func(i int) match.Winery { return match.Winery{Name: names[i], Places: p.placesOf(wineries[i])} })
	for i, j := range match.NearWineries(names) {
		a, b := wineries[i], wineries[j]
		if x, y := a.Parent(kg.KindRegion), b.Parent(kg.KindRegion); x != y && x != "" && y != "" {
			continue
		}
		if !p.isAmong(a.ID, b.DiffersFromIDs) && !p.isAmong(b.ID, a.DiffersFromIDs) {
			p.offer(match.CompareWineries(described(i), described(j)), a.Typed(), b.Typed())
		}
	}
	return ctx.Err()
}

// placesOf lists where a winery's wines come from.
func (p *pairFinder) placesOf(winery *kg.Term) (places []*gazetteer.Place) {
	for _, region := range p.view.Linked(winery.ID, kg.KindWine).Regions() {
		origin := kg.RecordOf(&kg.Review{}, &kg.Wine{RegionID: region.ID}, p.view.Term).Origin
		if place := p.deriver.Gazetteer.Locate(origin).Place; place != nil {
			places = append(places, place)
		}
	}
	return places
}

func memoized[T any](work func(int) T) func(int) T {
	done := map[int]T{}
	return func(i int) T {
		result, isDone := done[i]
		if !isDone {
			result = work(i)
			done[i] = result
		}
		return result
	}
}
