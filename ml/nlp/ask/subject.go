package ask

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/gazetteer"
	"github.com/winegraph/winegraph/kg/index"
)

// Subject is a kind of wine, or a term, that a question speaks of.
type Subject struct {
	// Label names it without its Vintage, and Typed is how the asker named its grape.
	Label, Typed string
	Vintage      int
	// Filter selects it. Wines are all that the graph has of it, and AnyYear those of every vintage.
	Filter         kg.WineFilter
	Wines, AnyYear *index.Selection
	// Place and Grape are set if it has one, and Name if it is a wine or a winery.
	Place *gazetteer.Place
	Grape *gazetteer.Grape
	Name  []string
	// Gloss explains a term.
	Gloss string
	// IsUnknown marks a name that the graph lacks.
	IsUnknown bool

	pieces []piece
}

// Quality is a word of taste that a question asks about.
type Quality struct {
	Word   string
	Filter kg.WineFilter
	// Scale is empty for a descriptor.
	Scale kg.Scale
	// IsAlways is set if the question is whether all have it, and IsOpen if it takes no yes or no.
	IsAlways, IsOpen bool
}

func (s *scanner) subjectOf(pieces []piece) Subject {
	subject := Subject{pieces: filtered(pieces, func(p piece) bool { return p.role == roleCondition })}
	var anyYear []condition
	var labels [3][]string
	for _, p := range pieces {
		c, rank := p.condition, 1
		label := strings.Join(c.names, " or ")
		switch {
		case p.role == roleUnknown:
			subject.IsUnknown, label = true, c.typed
		case p.role != roleCondition:
			continue
		case c.facet == facetVintage:
			subject.Vintage = int(*c.bounds.Eq)
			continue
		case p.name != nil && c.facet != facetWinery:
			subject.Name, label = p.name, cases.Title(language.English).String(strings.Join(p.name, " "))
		case p.name != nil:
			subject.Name = p.name
		case c.facet == facetPlace:
			if subject.Place == nil || p.place != nil && p.place.IsIn(subject.Place) {
				subject.Place = p.place
			}
			if len(c.names) > 1 && p.place != nil && !c.onlyCountries {
				label = p.place.Name
			} else if len(c.names) > 1 {
				label, subject.Place = c.typed, nil
			}
		case c.facet == facetVariety:
			subject.Grape, subject.Typed, rank = s.question.Gazetteer.GrapeNamed(c.names[0]), c.typed, 2
		case c.facet == facetStyle:
			label, rank = c.String(), 0
		default:
			label, rank = c.typed, 2*int(flag(!p.isTaste()))
		}
		if labels[rank] = append(labels[rank], label); p.role == roleCondition {
			anyYear = append(anyYear, c)
		}
	}
	if labels[1] == nil && labels[2] == nil {
		labels[2] = []string{"wine"}
	}
	subject.Label, subject.Filter = strings.Join(slices.Concat(labels[:]...), " "), filterOf(conditionsIn(pieces))
	subject.Wines, subject.AnyYear = s.wines(s.graph.AllWines(), conditionsIn(pieces)...), s.wines(s.graph.AllWines(), anyYear...)
	return subject
}

// explained finds what a question would have explained. Of the rest, only prices and demands count for its examples.
func (m *matcher) explained(topic Topic) finding {
	found := finding{topic: topic}
	isTerm := func(p piece) bool { return topic == Term && p.from < m.term[1] && m.term[0] < p.to }
	for i, p := range m.pieces {
		switch {
		case p.role == roleCondition && (p.condition.facet == facetPrice && !p.condition.vague && topic != Value || p.condition.demand() != "") && !isTerm(p):
			if i > 0 && m.pieces[i-1].role.negates() {
				found.rest = append(found.rest, m.pieces[i-1])
			}
			found.rest = append(found.rest, p, piece{role: roleStop})
		case topic == Ranking && p.role == roleOrder:
			found.rest = append(found.rest, p)
		case topic == Scale && p.isTaste(), topic == Difference && p.role == roleShift && p.condition.facet.isScale():
			found.asked = cmp.Or(found.asked, m.quality(p))
		}
	}
	subjects := filtered(m.pieces, piece.isSubject)
	switch {
	case topic == Term:
		found.subjects = []Subject{m.termSubject(filtered(m.pieces, isTerm))}
	case topic == Difference:
		found.subjects = m.compared()
	case topic == Ranking:
		found.dimension, found.subjects = m.dimension(), []Subject{m.subjectOf(subjects)}
	case count(subjects, func(p piece) bool { return p.condition.facet == facetStyle }) > 1:
		// The colours of "is Sancerre red or white" are the question.
		subjects = filtered(subjects, func(p piece) bool { return p.condition.facet != facetStyle })
		fallthrough
	case subjects != nil:
		found.subjects = []Subject{m.narrowest(subjects)}
	}
	if len(found.subjects) > 0 && found.subjects[0].Wines != nil {
		branches := mapped(found.subjects, func(s Subject) []condition { return conditionsIn(s.pieces) })
		found.conditions = either(slices.CompactFunc(branches, func(a, b []condition) bool { return allOf(a...).String() == allOf(b...).String() })...).parts()
	}
	return found
}

// narrowest drops the later pieces of a subject until it has wines: "is Chablis Chardonnay or Riesling?"
func (m *matcher) narrowest(pieces []piece) Subject {
	subject := m.subjectOf(pieces)
	if last := len(pieces) - 1; subject.AnyYear.Count() == 0 && last > 0 && pieces[last].condition.facet != facetVintage {
		if wider := m.narrowest(pieces[:last]); wider.AnyYear.Count() > 0 && wider.Label != "wine" {
			return wider
		}
	}
	return subject
}

func (m *matcher) quality(p piece) *Quality {
	q := &Quality{Word: p.condition.typed, Filter: p.condition.filter()}
	if p.condition.facet.isScale() {
		q.Scale = kg.Scale(p.condition.facet.field())
	}
	q.IsAlways = slices.ContainsFunc(m.items, func(it item) bool { return it.text == "always" || it.text == "all" })
	q.IsOpen = m.is(p.from-1, "how", "have") || count(m.pieces, piece.isTaste) > 1
	return q
}

// termSubject has as its wines those that the term asks for, or else those whose names have it.
func (m *matcher) termSubject(pieces []piece) Subject {
	from, to := m.term[0], m.term[1]
	if from == to {
		return Subject{Label: "open bottle", Gloss: m.glossary["open bottle"]}
	}
	phrase := m.phrase(from, to)
	if len(pieces) != 1 || pieces[0].role != roleCondition {
		pieces = []piece{conditionPiece(named(facetNamed, phrase))}
	}
	subject := m.subjectOf(pieces)
	_, subject.Gloss = m.glossAt(from)
	subject.Label = m.typed(from, to)
	return subject
}

// compared lists the sides of a comparison. In "French vs Oregon Pinot" they share the grape.
func (m *matcher) compared() (subjects []Subject) {
	const most = 3
	belongs := func(p piece) bool { return p.isSubject() || p.isTaste() && p.condition.facet.isScale() }
	var sides [][]piece
	for i := 0; i < len(m.pieces) && len(sides)+len(subjects) < most; i++ {
		p, end := m.pieces[i], m.runOf(i, belongs)
		if next, _ := m.glossAt(p.from); next > p.from && (end == i || end == i+1 && p.condition.facet != facetStyle) && p.role != roleWine && p.condition.facet != facetPlace {
			m.term = [2]int{p.from, next}
			if end == i || m.runOf(min(i+2, len(m.pieces)), belongs) < i+4 {
				subjects = append(subjects, m.termSubject([]piece{p}))
				continue
			}
		}
		if end > i {
			sides, i = append(sides, m.pieces[i:end]), end-1
		}
	}
	for _, side := range sides {
		if last := sides[len(sides)-1]; len(side) == 1 && len(last) > 1 && side[0].condition.facet == last[0].condition.facet && side[0].condition.facet != facetVariety {
			if shared := slices.Concat(side, last[1:]); m.subjectOf(shared).Wines.Count() > 0 {
				side = shared
			}
		}
		subjects = append(subjects, m.subjectOf(side))
	}
	return subjects
}

func (m *matcher) dimension() kg.Dimension {
	for _, it := range m.items {
		for start, dimension := range map[string]kg.Dimension{"countr": kg.PerCountry, "grape": kg.PerVariety, "produc": kg.PerWinery, "winer": kg.PerWinery, "who": kg.PerWinery} {
			if strings.HasPrefix(it.text, start) {
				return dimension
			}
		}
	}
	return kg.PerRegion
}
