package search

import (
	"context"
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/index"
	"github.com/winegraph/winegraph/ml/nlp/ask"
)

// usualPage is what ranking takes a page to be, so that it is the same for every page of an answer.
const usualPage = 10

// rank puts the wines that are near in meaning first. Only some are, so the usual ranking follows them.
func (a *answering) rank(meaning *index.Meaning, size int) ([]kg.ID, error) {
	usual, err := a.rankByPlan(size)
	if err != nil || meaning == nil || a.plan.Order != nil || a.alike != nil || a.plan.Topic.Intent() == ask.Explain {
		return usual, err
	}
	found, err := a.wines.SearchWith(meaning, strings.Join(a.plan.Words, " "), size)
	ids, near := make([]kg.ID, len(found.Hits)), map[kg.ID]bool{}
	for i, hit := range found.Hits {
		ids[i], near[hit.ID] = hit.ID, true
	}
	ids = append(ids, slices.DeleteFunc(usual, func(id kg.ID) bool { return near[id] })...)
	return ids[:min(len(ids), size)], err
}

func (a *answering) rankByPlan(size int) ([]kg.ID, error) {
	plan := a.plan
	switch {
	case a.alike != nil && plan.Order == nil:
		return plan.Filter.ID[:min(len(plan.Filter.ID), size)], nil
	case plan.Topic == ask.Difference:
		return a.rankSides(size), nil
	}
	wines := a.wines
	// A question of which nothing was understood has no answer but the wines that have its words.
	if a.isUnread() {
		wines = a.wines.None()
		for _, word := range plan.Words {
			if saying := a.wines.Saying(word); wines.Count() == 0 {
				wines = saying
			}
		}
	}
	wishes, err := a.wishes(wines)
	if err != nil {
		return nil, err
	}
	if plan.Order == nil {
		wishes = slices.Insert(wishes, min(1, len(wishes)), a.notTrophies(wines))
		return idsOf(wines.Preferred(index.Preferences{Wishes: append(wishes, usualStyles(wines)), Name: plan.Name, OrdinaryPrice: plan.OrdinaryPrice}, size)), nil
	}
	page, err := fillingPages(wines, wishes).Page(plan.Order, kg.Window{First: &size})
	return page.IDs, err
}

// isUnread is true if the question seems to name a wine, and nothing else of it was understood.
func (a *answering) isUnread() bool {
	return len(a.plan.Words) > 0 && len(a.plan.Understood) == 0 && a.plan.IsTerse ||
		a.plan.Topic == ask.Likeness && a.alike == nil && !slices.ContainsFunc(a.plan.Subjects, func(s ask.Subject) bool { return len(s.Filter.Variety)+len(s.Filter.Region)+len(s.Filter.Style) > 0 })
}

// rankSides takes turns among the sides of a comparison.
func (a *answering) rankSides(size int) (ids []kg.ID) {
	var sides [][]kg.ID
	for _, s := range a.plan.Subjects {
		wines := a.wines.Intersection(s.Wines)
		sides = append(sides, idsOf(wines.Preferred(index.Preferences{Wishes: []*index.Selection{usualStyles(wines), wines.Titled(s.Typed)}, Name: s.Name, OrdinaryPrice: a.plan.OrdinaryPrice}, size)))
	}
	for place := range size {
		for _, side := range sides {
			if place < len(side) && !slices.Contains(ids, side[place]) {
				ids = append(ids, side[place])
			}
		}
	}
	return ids[:min(len(ids), size)]
}

// wishes lists the wines that meet each, the strongest first. In a few bare words, one that no rule
// knows is a wish too, and counts for more in a name than in a note.
func (a *answering) wishes(wines *index.Selection) (wishes []*index.Selection, err error) {
	for i := range a.plan.Prefer {
		wish, err := wines.FilterWines(&a.plan.Prefer[i])
		if err != nil {
			return nil, err
		}
		wishes = append(wishes, wish)
	}
	for _, word := range a.plan.Words {
		if a.plan.IsTerse {
			wishes = append(wishes, wines.Titled(word), wines.Saying(word))
		}
	}
	return wishes, nil
}

// notTrophies keeps the lesser wishes from bringing up the dearest wines, for an asker who gave no budget.
func (a *answering) notTrophies(wines *index.Selection) *index.Selection {
	const timesOrdinary = 4
	if a.plan.OrdinaryPrice == 0 || a.plan.Name != nil {
		return wines
	}
	within, _ := wines.FilterWines(&kg.WineFilter{Price: &kg.Range{Lte: new(timesOrdinary * a.plan.OrdinaryPrice)}}) // It is within the limits.
	return within
}

// usualStyles keeps a rare sweet or sparkling wine from leading a list of dry, still ones.
func usualStyles(wines *index.Selection) *index.Selection {
	const leastShare = 0.25
	var usual kg.WineFilter
	for _, dimension := range []kg.Dimension{kg.PerStyle, kg.Dimension(kg.Sweetness)} {
		var common kg.WineFilter
		facets, _ := wines.Facets(kg.Grouping{By: dimension}, len(kg.Styles())) // These need no model.
		for _, facet := range facets {
			if float64(facet.Count) >= leastShare*float64(wines.Count()) {
				common.Or = append(common.Or, facet.Filter())
			}
		}
		usual.And = append(usual.And, common)
	}
	narrowed, _ := wines.FilterWines(&usual) // It is within the limits.
	return narrowed
}

// fillingPages applies the wishes that leave a full page. That is for an order which must hold from first to last.
func fillingPages(wines *index.Selection, wishes []*index.Selection) *index.Selection {
	for _, wish := range wishes {
		if both := wines.Intersection(wish); both.Count() >= usualPage {
			wines = both
		}
	}
	return wines
}

// resembling ranks the selected wines by their likeness to the examples that the graph has.
func (a *answering) resembling(size int) ([]index.Likeness, error) {
	const standingFor = 12
	var liked []kg.ID
	for _, example := range a.plan.Subjects {
		if !example.IsUnknown {
			liked = append(liked, idsOf(example.Wines.Middling(standingFor))...)
		}
	}
	wishes, err := a.wishes(a.wines)
	if err != nil || len(liked) == 0 {
		return nil, err
	}
	alike, err := fillingPages(a.wines, wishes).Recommend(liked[:min(len(liked), index.MaxTastes)], nil, size, a.plan.Options)
	return append([]index.Likeness{}, alike...), err
}

// addResemblances begins each reason with what the wine has in common with the example.
func (a *answering) addResemblances(ctx context.Context, hits []*Hit) error {
	for _, hit := range hits {
		likeness := a.alike[slices.IndexFunc(a.alike, func(l index.Likeness) bool { return l.ID == hit.Wine.ID })]
		resemblance, err := (&Match{Wine: hit.Wine, Shared: likeness.Shared, LikeID: likeness.Like}).Explain(ctx, a.view)
		if err != nil {
			return err
		}
		hit.Score, hit.Resemblance, hit.Reason = likeness.Score, resemblance, resemblance+" "+hit.Reason
	}
	return nil
}

func idsOf(ranked []index.Scored) []kg.ID {
	ids := make([]kg.ID, len(ranked))
	for i, wine := range ranked {
		ids[i] = wine.ID
	}
	return ids
}
