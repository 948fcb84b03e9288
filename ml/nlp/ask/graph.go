package ask

import (
	"slices"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/gazetteer"
	"github.com/winegraph/winegraph/kg/index"
)

// term is a node of the graph, or a place or a grape that it would have.
type term struct {
	name  string
	wines int
	// inGazetteer is false for a region or a variety that only a source has named.
	inGazetteer bool
	// level and within, the names of all the wider regions with the nearest first, are set for a region.
	level  kg.Level
	within []string
	place  *gazetteer.Place
}

func (t term) is(other term) bool {
	return t.name == other.name && slices.Equal(t.within, other.within)
}

// find lists the terms of a kind that a phrase stands for, as a filter reads it.
func (s *scanner) find(kind kg.Kind, phrase string) []term {
	return mapped(s.graph.Resolve(kind, phrase), s.termOf)
}

func (s *scanner) termOf(node *kg.Term) term {
	t := term{name: node.Name, level: node.Level, inGazetteer: node.InGazetteer}
	if node.Kind == kg.KindRegion || node.Kind == kg.KindVariety || node.Kind == kg.KindWinery {
		t.wines, t.within = s.graph.Linked(node.ID, kg.KindWine).Count(), mapped(s.graph.Above(node.ID), nameOf)
	}
	return t
}

func nameOf(node *kg.Term) string { return node.Name }

func namesOf(found []term) []string {
	return kg.Distinct(mapped(found, func(t term) string { return t.name }))
}

func wineCount(found []term) (count int) {
	for _, t := range found {
		count += t.wines
	}
	return count
}

// isOrdinary reports whether notes use a phrase far more often than wines' names do. That allows for
// the notes that name the winery, or compare a wine with a famous one.
func (s *scanner) isOrdinary(phrase string) bool {
	inNames, inNotes := s.graph.InNames(phrase), s.graph.InNotes(phrase)
	return inNotes > 4*inNames
}

func (s *scanner) titled(phrase string) int { return s.graph.AllWines().Titled(phrase).Count() }

// wines narrows a selection. Conditions beyond a filter's limits select nothing here, and fail the answer.
func (s *scanner) wines(among *index.Selection, conditions ...condition) *index.Selection {
	wines, err := among.FilterWines(new(filterOf(conditions)))
	if err != nil {
		wines, _ = among.FilterWines(&kg.WineFilter{Not: &kg.WineFilter{}}) // It is within the limits.
	}
	return wines
}

func (s *scanner) hasWines(conditions ...condition) bool {
	return s.wines(s.question.Among, conditions...).Count() > 0
}
