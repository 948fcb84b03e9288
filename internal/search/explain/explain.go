// Package explain answers a question about wine in a few sentences, from the gazetteer and from
// the graph's statistics, with the counts behind them.
package explain

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/winegraph/winegraph/internal/search/prose"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/index"
	"github.com/winegraph/winegraph/ml/nlp/ask"
)

// explainer works on one question.
type explainer struct {
	parser *ask.Parser
	ask.Question
	ask.Plan
}

// Text answers a question whose intent is ask.Explain.
func Text(parser *ask.Parser, q ask.Question, plan ask.Plan) string {
	e := explainer{parser, q, plan}
	if len(e.Subjects) == 0 {
		return servingInGeneral
	}
	answer := map[ask.Topic]func(ask.Subject) []string{
		ask.Taste: e.taste, ask.Scale: e.scale, ask.Grapes: e.grapes, ask.Where: e.where, ask.Difference: e.difference, ask.Years: e.years,
		ask.Keeping: e.keeping, ask.Serving: e.serving, ask.Food: e.food, ask.Value: e.value, ask.Ranking: e.ranking, ask.Term: e.term,
	}[e.Topic]
	var sentences []string
	for _, sentence := range answer(e.Subjects[0]) {
		if sentence != "" {
			sentences = append(sentences, prose.Capital(sentence))
		}
	}
	return strings.Join(sentences, " ")
}

func (e explainer) term(s ask.Subject) []string {
	if s.Wines == nil || s.Wines.Count() == 0 {
		return []string{s.Gloss}
	}
	return []string{s.Gloss, fmt.Sprintf("“%s” fits %s here.", s.Label, wines(s.Wines))}
}

func wines(sel *index.Selection) string { return prose.Count(sel.Count(), "wine") }

// titleOf has the subject's vintage too.
func titleOf(s ask.Subject) string {
	if s.Vintage == 0 {
		return s.Label
	}
	return strconv.Itoa(s.Vintage) + " " + s.Label
}

func noWines(s ask.Subject) string { return "There is no " + titleOf(s) + " here to judge by." }

// commonest lists up to size values that at least a share of the wines have.
func commonest(sel *index.Selection, by kg.Grouping, size int, least float64) []index.Facet {
	const spare = 5
	facets, _ := sel.Facets(by, size+spare) // Its dimensions need no model.
	facets = slices.DeleteFunc(facets, func(f index.Facet) bool { return float64(f.Count) < least*float64(sel.Count()) || isGrouping(f.Value) })
	return facets[:min(len(facets), size)]
}

// isGrouping is true of a heading such as Northern Spain, which is no place to name in an answer.
func isGrouping(v index.Value) bool { return v.Term != nil && v.Term.IsGrouping }

func narrowed(sel *index.Selection, filter kg.WineFilter) *index.Selection {
	within, _ := sel.FilterWines(&filter) // Its filters are small.
	return within
}

// mainStyle is the commonest style of some wines, with those that have it. If none has a style, that is all of them.
func mainStyle(sel *index.Selection) (kg.Style, *index.Selection) {
	for _, facet := range commonest(sel, kg.Grouping{By: kg.PerStyle}, 1, 0) {
		return facet.Filter().Style[0], narrowed(sel, facet.Filter())
	}
	return "", sel
}

// median is NaN if no wine has the number.
func (e explainer) median(sel *index.Selection, field kg.OrderField) float64 {
	if value := ask.Median(sel, e.Among, field); value != nil {
		return *value
	}
	return math.NaN()
}

// standing is "90 points and $45", as far as those are known.
func (e explainer) standing(sel *index.Selection) string {
	var known []string
	if points := e.median(sel, kg.ByPoints); !math.IsNaN(points) {
		known = append(known, prose.Points(points))
	}
	if price := e.median(sel, kg.ByPrice); !math.IsNaN(price) {
		known = append(known, prose.Money(math.Round(price), e.Graph.Currency()))
	}
	return prose.List(known)
}

// shares lists values as in "Italy (60%) and Spain (30%)".
func shares(facets []index.Facet, of *index.Selection) string {
	var all []string
	for _, facet := range facets {
		all = append(all, fmt.Sprintf("%s (%s)", facet.Name, percent(facet.Count, of.Count())))
	}
	return prose.List(all)
}

func percent(part, whole int) string { return fmt.Sprintf("%.0f%%", 100*float64(part)/float64(whole)) }

// when is a text if a condition holds, and else empty.
func when(holds bool, text string) string {
	if holds {
		return text
	}
	return ""
}

func namesOf(facets []index.Facet) (names []string) {
	for _, facet := range facets {
		names = append(names, facet.Name)
	}
	return names
}
