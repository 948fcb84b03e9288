package search

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/winegraph/winegraph/internal/mirror"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/gazetteer"
	"github.com/winegraph/winegraph/kg/index"
	"github.com/winegraph/winegraph/ml/nlp/ask"
)

// Answer is what a question came to.
type Answer struct {
	Understood, Ignored []string
	// Filter selects Wines. Handed back with the next question, it is refined.
	Filter kg.WineFilter
	Wines  *index.Selection
	Hits   []*Hit
	// Refilter selects by another filter, within the same wines.
	Refilter func(*kg.WineFilter) (*index.Selection, error)
}

// Ask answers with the best wines that meet every constraint that it understands. There is at
// least one question. The first refines the request's filter, and each later one is a follow-up.
func (s *Service) Ask(ctx context.Context, view *mirror.View, questions []string, r Request) (*Answer, error) {
	if err := r.check(); err != nil {
		return nil, err
	}
	deriver, err := s.facts.At(ctx, view.Epoch)
	if err != nil {
		return nil, err
	}
	var plan ask.Plan
	filter := r.Filter
	selectBy := func(filter *kg.WineFilter) (*index.Selection, error) { return r.selectBy(view, filter) }
	for _, question := range questions {
		if plan, err = s.parse(view, selectBy, deriver.Gazetteer, question, filter); err != nil {
			return nil, err
		}
		filter = new(plan.Filter)
	}
	wines, err := selectBy(filter)
	if err != nil {
		return nil, err
	}
	meaning, err := s.Meaning.OfText(ctx, view, strings.Join(questions, " "), r.Meaning)
	if err != nil {
		return nil, err
	}
	ranked, err := rank(wines, plan, meaning, r.Skip+r.First)
	if err != nil {
		return nil, err
	}
	hits, err := explain(ctx, view, wines, plan, ranked[min(r.Skip, len(ranked)):])
	return &Answer{Understood: plan.Understood, Ignored: plan.Ignored, Filter: plan.Filter, Wines: wines, Hits: hits, Refilter: selectBy}, err
}

func (s *Service) parse(
	view *mirror.View, selectBy func(*kg.WineFilter) (*index.Selection, error), g *gazetteer.Gazetteer, question string, previous *kg.WineFilter,
) (ask.Plan, error) {
	// Selecting also holds the filter to its limits before the parser takes it apart.
	before, err := selectBy(previous)
	if err != nil {
		return ask.Plan{}, err
	}
	return s.parser().Parse(ask.Question{
		Text: question, Gazetteer: g, Previous: previous, Year: time.Now().Year(), Currency: view.Currency(),
		Typical: func(field kg.OrderField) (float64, bool) { return typical(before, field) },
		HasWines: func(filter kg.WineFilter) bool {
			wines, err := selectBy(&filter)
			return err == nil && wines.Count() > 0
		},
	}, vocabulary{view.Snapshot})
}

// usualPage is what ranking takes a page to be, so that it is the same for every page of an answer.
const usualPage = 10

// typical is the median value of the wines that a selection shows first.
func typical(wines *index.Selection, field kg.OrderField) (float64, bool) {
	numbers := wines.NumbersOf(wines.Granting(nil, usualPage), field)
	if len(numbers) == 0 {
		return 0, false
	}
	slices.Sort(numbers)
	return numbers[len(numbers)/2], true
}

// rank puts the wines that are near in meaning first. Only some are, so the usual ranking follows them.
func rank(wines *index.Selection, plan ask.Plan, meaning *index.Meaning, size int) ([]kg.ID, error) {
	usual, err := rankByPlan(wines, plan, size)
	if err != nil || meaning == nil || plan.Order != nil {
		return usual, err
	}
	found, err := wines.SearchWith(meaning, strings.Join(plan.Words, " "), size)
	ids, near := make([]kg.ID, len(found.Hits)), map[kg.ID]bool{}
	for i, hit := range found.Hits {
		ids[i], near[hit.ID] = hit.ID, true
	}
	ids = append(ids, slices.DeleteFunc(usual, func(id kg.ID) bool { return near[id] })...)
	return ids[:min(len(ids), size)], err
}

func rankByPlan(wines *index.Selection, plan ask.Plan, size int) ([]kg.ID, error) {
	wishes, err := wishesOf(wines, plan)
	if err != nil {
		return nil, err
	}
	// A question of which nothing was understood has no answer but the wines that have its words.
	if len(plan.Understood) == 0 && len(plan.Words) > 0 {
		i := slices.IndexFunc(wishes, func(wish *index.Selection) bool { return wish.Count() > 0 })
		if i < 0 {
			return nil, nil
		}
		wines = wines.Saying(plan.Words[i/2])
	}
	if plan.Order == nil {
		var ids []kg.ID
		for _, scored := range wines.Granting(wishes, size) {
			ids = append(ids, scored.ID)
		}
		return ids, nil
	}
	// An order that was asked for must hold from first to last, so only a wish that fills the page counts.
	if i := slices.IndexFunc(wishes, func(wish *index.Selection) bool { return wish.Count() >= usualPage }); i >= 0 {
		wines = wishes[i]
	}
	page, err := wines.Page(plan.Order, kg.Window{First: &size})
	return page.IDs, err
}

// wishesOf lists the wines that meet each wish, the strongest first. A word counts for more in a name than in a note.
func wishesOf(wines *index.Selection, plan ask.Plan) ([]*index.Selection, error) {
	var wishes []*index.Selection
	for _, word := range plan.Words {
		wishes = append(wishes, wines.Named(word), wines.Saying(word))
	}
	for i := range plan.Prefer {
		wish, err := wines.FilterWines(&plan.Prefer[i])
		if err != nil {
			return nil, err
		}
		wishes = append(wishes, wish)
	}
	return wishes, nil
}
