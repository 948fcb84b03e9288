package search

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/winegraph/winegraph/internal/mirror"
	"github.com/winegraph/winegraph/internal/search/explain"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/index"
	"github.com/winegraph/winegraph/ml/nlp/ask"
)

// Answer is what a question came to.
type Answer struct {
	Intent ask.Intent
	// Text is a sentence or two for the asker.
	Text string
	// Unmet lists the demands that no wine is known to meet.
	Understood, Ignored, Unmet []string
	// Filter selects Wines, unless the question was declined. Handed back with the next question, it is refined.
	Filter kg.WineFilter
	Wines  *index.Selection
	Hits   []*Hit
	// Refilter selects by another filter, within the same wines.
	Refilter func(*kg.WineFilter) (*index.Selection, error)
}

// Ask answers a question. Every hit meets every constraint that it understands. There is at least
// one question. The first refines the request's filter, and each later one is a follow-up.
func (s *Service) Ask(ctx context.Context, view *mirror.View, questions []string, r Request) (*Answer, error) {
	if err := r.check(); err != nil {
		return nil, err
	}
	q, err := s.question(ctx, view, r)
	if err != nil {
		return nil, err
	}
	a := &answering{view: view, Request: r}
	for _, q.Text = range questions {
		// Selecting also holds the filter to its limits before the parser takes it apart.
		if _, err := r.selectBy(view, q.Previous); err != nil {
			return nil, err
		}
		if a.plan, err = s.parser().Parse(q); err != nil {
			return nil, err
		}
		if err := a.selectWines(q.Previous); err != nil {
			return nil, err
		}
		q.Previous = new(a.plan.Filter)
	}
	meaning, err := s.Meaning.OfText(ctx, view, strings.Join(questions, " "), r.Meaning)
	if err != nil {
		return nil, err
	}
	answer := &Answer{
		Intent: a.plan.Topic.Intent(), Understood: a.plan.Understood, Ignored: a.plan.Ignored, Unmet: a.plan.Unmet, Filter: a.plan.Filter, Wines: a.wines,
		Refilter: func(filter *kg.WineFilter) (*index.Selection, error) { return r.selectBy(view, filter) },
	}
	if answer.Hits, err = a.hits(ctx, meaning); answer.Intent == ask.Explain {
		answer.Text = explain.Text(s.parser(), q, a.plan)
	} else {
		answer.Text = a.summary(len(answer.Hits))
	}
	return answer, err
}

// question has all but its text.
func (s *Service) question(ctx context.Context, view *mirror.View, r Request) (q ask.Question, err error) {
	deriver, err := s.facts.At(ctx, view.Epoch)
	if err != nil {
		return q, err
	}
	q = ask.Question{Graph: view.Snapshot, Gazetteer: deriver.Gazetteer, Previous: r.Filter, ByMeaning: r.Meaning > 0, Year: time.Now().Year()}
	if q.Rates, err = s.rates.At(ctx, view.Epoch); err != nil {
		return q, err
	}
	q.Among, err = r.selectBy(view, nil)
	return q, err
}

// answering is the work on one question.
type answering struct {
	Request
	view  *mirror.View
	plan  ask.Plan
	wines *index.Selection
	// alike are the wines that resemble the question's examples, the nearest first.
	alike []index.Likeness
}

// selectWines narrows the plan's filter to the wines that are alike, so that a follow-up keeps to them.
func (a *answering) selectWines(previous *kg.WineFilter) (err error) {
	const nearest = 100
	if a.alike = nil; a.plan.IsWithoutWines() {
		a.plan.Filter, a.wines = *cmp.Or(previous, &kg.WineFilter{}), a.view.AllWines().None()
		return nil
	}
	if a.wines, err = a.selectBy(a.view, &a.plan.Filter); err != nil || a.plan.Topic != ask.Likeness {
		return err
	}
	if a.alike, err = a.resembling(max(nearest, a.Skip+a.First)); err != nil || len(a.alike) == 0 {
		return err
	}
	for _, likeness := range a.alike {
		a.plan.Filter.ID = append(a.plan.Filter.ID, likeness.ID)
	}
	a.wines, err = a.selectBy(a.view, &a.plan.Filter)
	return err
}

func (a *answering) hits(ctx context.Context, meaning *index.Meaning) ([]*Hit, error) {
	ranked, err := a.rank(meaning, a.Skip+a.First)
	if err != nil {
		return nil, err
	}
	hits, err := quoteEvidence(ctx, a.view, a.wines, a.plan, ranked[min(a.Skip, len(ranked)):])
	if err != nil || a.alike == nil {
		return hits, err
	}
	return hits, a.addResemblances(ctx, hits)
}
