// Package ask turns a question in plain English into a wine filter and a ranking, by rule.
// What it cannot place it reports, so that no constraint is dropped unseen.
package ask

import (
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/gazetteer"
	"github.com/winegraph/winegraph/ml/nlp/wheel"
)

// Limits on one question.
const (
	MaxQuestionBytes = 2000
	MaxQuestionWords = 100
)

const maxRankingWords = 8

// Vocabulary knows the names in a graph.
type Vocabulary interface {
	// Find lists the terms of a kind that a phrase stands for, as a filter reads it.
	Find(kind kg.Kind, phrase string) []Name
	// Containing lists the terms of a kind whose names hold the words of a phrase, in order.
	Containing(kind kg.Kind, phrase string) []Name
	// IsOrdinary reports whether notes use a folded word far more often than wines' names do.
	IsOrdinary(word string) bool
	// Mend lists what a folded word that is all but unknown may be a typo of, likeliest first.
	Mend(word string) []string
}

// Name is one term of the graph.
type Name struct {
	Name  string
	Wines int
	// InGazetteer is false for a region or a variety that only a source has named.
	InGazetteer bool
	// Level and Within, the names of all the wider regions with the nearest first, are set for a region.
	Level  kg.Level
	Within []string
}

func (n Name) is(other Name) bool {
	return n.Name == other.Name && slices.Equal(n.Within, other.Within)
}

// Question is what a user asked.
type Question struct {
	Text string
	// Gazetteer is the graph's own.
	Gazetteer *gazetteer.Gazetteer
	// Previous, if set, is the filter that the question refines. It is not changed.
	Previous *kg.WineFilter
	// Typical, if set, is the usual price, points or vintage of the wines that Previous showed,
	// which "cheaper", "better" and "older" are measured from.
	Typical func(kg.OrderField) (float64, bool)
	// HasWines, if set, reports whether any wine matches a filter.
	HasWines func(kg.WineFilter) bool
	// Year is the present one.
	Year int
	// Currency is the ISO 4217 code of the graph's prices. Unset, it is the US dollar.
	Currency string
}

// Plan is how to answer a question.
type Plan struct {
	// Filter holds every constraint, those carried over from the previous filter too.
	Filter kg.WineFilter
	// Order is nil unless the question asks for one, as "cheapest" does.
	Order *kg.WineOrder
	// Prefer are wishes, the strongest first. Wines that meet them rank higher.
	Prefer []kg.WineFilter
	// Words are ignored words that may still help to rank.
	Words []string
	// Understood and Ignored account for the question, in words for its asker.
	Understood, Ignored []string
	// Descriptors and Foods are those that the wines should have, for choosing what to quote.
	Descriptors, Foods []string
}

// Parser reads questions. It is safe for concurrent use.
type Parser struct {
	wheel    *wheel.Wheel
	keywords keywords
	cues     numberCues
}

// NewParser makes a parser that also knows the terms of a wheel, which need not be the graph's.
func NewParser(w *wheel.Wheel) *Parser {
	return &Parser{wheel: w, keywords: newKeywords(), cues: newNumberCues()}
}

// Parse plans the answer to a question. Only one that is over the limits is an error.
func (p *Parser) Parse(q Question, vocabulary Vocabulary) (Plan, error) {
	if len(q.Text) > MaxQuestionBytes {
		return Plan{}, kg.Errorf(kg.LimitExceeded, "a question takes up to %d bytes", MaxQuestionBytes)
	}
	s := &scanner{Parser: p, vocabulary: vocabulary, question: q, items: lex(q.Text)}
	if s.wordCount() > MaxQuestionWords {
		return Plan{}, kg.Errorf(kg.LimitExceeded, "a question takes up to %d words", MaxQuestionWords)
	}
	pieces, mended := s.scanMending()
	r := read(s, pieces)
	refined := refine(conditionsOf(q.Previous), r, q)
	conditions := refined.kept

	plan := Plan{Filter: filterOf(conditions), Order: r.order, Words: r.words[:min(len(r.words), maxRankingWords)], Understood: []string{}, Ignored: refined.ignored}
	for _, c := range conditions {
		plan.Understood = append(plan.Understood, c.explain())
		plan.want(c)
	}
	for _, wish := range refined.wishes {
		plan.Prefer = append(plan.Prefer, wish.filter())
		plan.want(wish)
		if wish.facet == facetFood {
			plan.Understood = append(plan.Understood, "preferably "+wish.String())
		}
	}
	plan.Understood = append(append(plan.Understood, refined.notes...), mended...)
	if r.order != nil {
		plan.Understood = append(plan.Understood, describeOrder(*r.order))
	}
	for i, understood := range plan.Understood {
		plan.Understood[i] = strings.ReplaceAll(understood, "$", kg.CurrencySign(q.Currency))
	}
	return plan, nil
}

// want notes what a condition would have a review say. A named food outranks its classic match.
func (p *Plan) want(c condition) {
	switch {
	case c.negated:
	case len(c.branches) > 0:
		for _, branch := range c.branches {
			for _, part := range branch {
				p.want(part)
				if part.facet == facetFood {
					p.Prefer = append(p.Prefer, part.filter())
				}
			}
		}
	case c.facet == facetDescriptor:
		p.Descriptors = append(p.Descriptors, c.names...)
	case c.facet == facetFood:
		p.Foods = append(p.Foods, c.names...)
	}
}
