package explain

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/winegraph/winegraph/internal/search/prose"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/index"
	"github.com/winegraph/winegraph/ml/nlp/ask"
)

// ranked groups wines, the highest mean first. A group needs a share of them, so that a few trophies do not lead.
func ranked(sel *index.Selection, by kg.Grouping, field kg.OrderField, descending bool, share float64) []index.Group {
	const enough = 30
	order := &index.GroupOrder{Descending: descending, Number: func(group *index.Selection) *float64 { return group.Mean(field) }}
	groups, _ := sel.Groups(by, order, kg.MaxPageSize, min(enough, int(math.Ceil(share*float64(sel.Count()))))) // Its dimensions need no model.
	return slices.DeleteFunc(groups, func(g index.Group) bool { return g.Mean(field) == nil || isGrouping(g.Value) })
}

// years allows for price where it can, since a year's dear wines are reviewed long after its cheap ones.
func (e explainer) years(s ask.Subject) []string {
	const noticeable = 0.4
	points, field, basis := s.AnyYear.Mean(kg.ByPoints), kg.ByPoints, ""
	if priced := narrowed(s.AnyYear, kg.WineFilter{Price: &kg.Range{IsNull: new(false)}}); s.Name == nil && 2*priced.Count() > s.AnyYear.Count() {
		field, basis = kg.ByValue, ", allowing for price"
	}
	years := ranked(s.AnyYear, kg.Grouping{By: kg.PerVintage}, field, true, 0.02)
	if len(years) < 2 {
		return []string{"There are too few rated vintages of " + s.Label + " here to compare."}
	}
	level := *points - *s.AnyYear.Mean(field)
	rating := func(sel *index.Selection) string { return prose.Points(*sel.Mean(field)+level) + " over " + wines(sel) }
	var best []string
	for _, year := range years[:min(3, len(years)-1)] {
		best = append(best, fmt.Sprintf("%s (%s)", year.Name, rating(year.Selection)))
	}
	last, mean := years[len(years)-1], s.Wines.Mean(field)
	chart := fmt.Sprintf("The best years for %s here%s are %s; the weakest is %s (%s).", s.Label, basis+when(basis != "", ","), prose.List(best), last.Name, rating(last.Selection))
	switch {
	case s.Vintage == 0:
		return []string{chart}
	case mean == nil:
		return []string{noWines(s), chart}
	}
	verdict := cmp.Or(when(*mean+level >= *points+noticeable, "a good"), when(*mean+level <= *points-noticeable, "a weaker"), "an average")
	if !slices.ContainsFunc(years, func(year index.Group) bool { return year.Name == strconv.Itoa(s.Vintage) }) {
		verdict = "perhaps " + verdict
	}
	return []string{fmt.Sprintf("%d was %s year for %s: %s, against %s for all years.", s.Vintage, verdict, s.Label, rating(s.Wines), prose.Points(*points)), chart}
}

// value sets a subject's points against those that its price usually buys among its peers.
func (e explainer) value(s ask.Subject) []string {
	const noticeable = 1
	if s.Wines.Count() == 0 {
		s.Wines, s.Vintage = s.AnyYear, 0
	}
	if s.Wines.Count() == 0 {
		return []string{noWines(s)}
	}
	_, own := mainStyle(s.Wines)
	peers, kind := e.peers(s, own)
	worth := func(sel *index.Selection) float64 {
		return index.ValueOf(e.median(sel, kg.ByPoints), e.median(sel, kg.ByPrice))
	}
	gap := worth(own) - worth(peers)
	if math.IsNaN(gap) {
		return []string{fmt.Sprintf("The %s of %s here lack the points, prices or peers to judge its value by.", wines(own), titleOf(s))}
	}
	verdict := cmp.Or(when(gap >= noticeable, "is good value"), when(gap <= -noticeable, "costs more than its points alone would justify"), "is fair value")
	return []string{fmt.Sprintf("%s %s: the medians of its %s here are %s, against %s for %s.", titleOf(s), verdict, wines(own), e.standing(own), e.standing(peers), kind)}
}

// peers have the same style and, for a name, the narrowest place in which there are enough others.
func (e explainer) peers(s ask.Subject, own *index.Selection) (*index.Selection, string) {
	const enough = 20
	style, _ := mainStyle(own)
	others := e.Graph.AllWines().Except(s.AnyYear.IDs())
	if style != "" {
		others = narrowed(others, kg.WineFilter{Style: []kg.Style{style}})
	}
	peers, from := others, ""
	for _, region := range commonest(own, kg.Grouping{By: kg.PerRegion}, 10, 0.6) {
		if near := narrowed(others, region.Filter()); s.Name != nil && near.Count() >= enough && near.Count() < peers.Count() {
			peers, from = near, " from "+region.Name
		}
	}
	return peers, prose.Count(peers.Count(), "other "+prose.Style(style)) + from
}

func (e explainer) ranking(s ask.Subject) []string {
	order := cmp.Or(e.Order, &kg.WineOrder{Field: kg.ByPoints, Direction: kg.Descending})
	grouping, share := kg.Grouping{By: e.Dimension}, 0.01
	if e.Dimension == kg.PerRegion && s.Place == nil {
		grouping.Level = new(kg.Province)
	} else if e.Dimension == kg.PerWinery {
		share = min(share, 3/float64(max(s.Wines.Count(), 1)))
	}
	groups := ranked(s.Wines, grouping, order.Field, order.Direction == kg.Descending, share)
	var leaders []string
	for _, g := range groups[:min(len(groups), 3)] {
		leaders = append(leaders, fmt.Sprintf("%s (%s, over %s)", g.Name, e.standing(g.Selection), wines(g.Selection)))
	}
	if leaders == nil {
		return []string{noWines(s)}
	}
	by := cmp.Or(map[kg.OrderField]string{kg.ByValue: "value for money", kg.ByPrice: "price"}[order.Field], "points")
	return []string{fmt.Sprintf("For %s, the leaders here by %s are %s.", titleOf(s), by, prose.List(leaders))}
}
