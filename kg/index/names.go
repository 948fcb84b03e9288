package index

import (
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/names"
)

func onWheel(kind kg.Kind) bool {
	return kind == kg.KindDescriptor || kind == kg.KindSubcategory || kind == kg.KindCategory
}

// isOffWheel is true of a descriptor that only a source has. It is found by its name, but says
// nothing of taste that other sources' wines can be compared on.
func isOffWheel(term *kg.Term) bool {
	return term != nil && term.Kind == kg.KindDescriptor && len(term.ParentIDs) == 0
}

// The three tiers of the wheel share their names, since a filter takes any of them.
func namespace(kind kg.Kind) kg.Kind {
	if onWheel(kind) {
		return kg.KindDescriptor
	}
	return kind
}

func exactSpelling(kind kg.Kind, name string) string {
	return string(namespace(kind)) + "=" + names.Key(namespace(kind), name)
}

// looseSpelling is tried when no name matches exactly. It is blind to plurals, and covers aliases.
func looseSpelling(kind kg.Kind, name string) string {
	return string(namespace(kind)) + "~" + strings.Join(stems(name), " ")
}

func spellingsOf(term *kg.Term) []string {
	spellings := []string{exactSpelling(term.Kind, term.Name)}
	for _, name := range append([]string{term.Name}, term.Aliases...) {
		if !onWheel(term.Kind) {
			spellings = append(spellings, exactSpelling(term.Kind, name))
		}
		if term.Kind != kg.KindWinery {
			spellings = append(spellings, looseSpelling(term.Kind, name))
		}
	}
	return spellings
}

// namesOf is what search and suggestions know a term by.
func namesOf(term *kg.Term) []string {
	switch {
	case onWheel(term.Kind):
		return []string{term.Name}
	case term.Kind == kg.KindPublication:
		return slices.Concat(names.PublicationSpellings(term.Name), term.Aliases)
	}
	all := append([]string{term.Name}, term.Aliases...)
	if term.Kind == kg.KindRegion || term.Kind == kg.KindVariety {
		for _, name := range all {
			if key := names.Key(term.Kind, name); names.Abbreviated(key) != key {
				all = append(all, key, names.Abbreviated(key))
			}
		}
	}
	return all
}

func (s *Snapshot) spelled(spelling string) []uint32 {
	return s.terms.spellings.rows.at(s.labels.find(spelling))
}

// resolve finds the terms that a name or ID stands for. A wider place after a comma picks
// among namesakes: "Central Valley, Chile".
func (s *Snapshot) resolve(kind kg.Kind, name string) []uint32 {
	row := s.terms.row(kg.ID(name))
	if term := s.terms.nodes.at(row); term != nil && namespace(term.Kind) == namespace(kind) {
		return []uint32{row}
	}
	if rows := s.spelled(exactSpelling(kind, name)); len(rows) > 0 {
		return rows
	}
	comma := strings.LastIndexByte(name, ',')
	if comma < 0 || kind != kg.KindRegion && kind != kg.KindWinery {
		return s.spelled(looseSpelling(kind, name))
	}
	wider := s.spelled(exactSpelling(kg.KindRegion, name[comma+1:]))
	return filtered(s.spelled(exactSpelling(kind, name[:comma])), func(row uint32) bool { return s.liesUnder(row, wider) })
}

func (s *Snapshot) resolveAll(kind kg.Kind, all []string) []uint32 {
	var rows []uint32
	for _, name := range all {
		rows = append(rows, s.resolve(kind, name)...)
	}
	return rows
}

func (s *Snapshot) liesUnder(row uint32, wider []uint32) bool {
	return slices.ContainsFunc(s.ancestry(row)[1:], func(above uint32) bool { return slices.Contains(wider, above) })
}

// Resolve lists the terms of a kind that a name or ID stands for, as a filter reads it.
// Any tier of the wheel stands for all three.
func (s *Snapshot) Resolve(kind kg.Kind, name string) []*kg.Term {
	return s.termsAt(s.resolve(kind, name))
}

func (s *Snapshot) termsAt(rows []uint32) []*kg.Term {
	terms := make([]*kg.Term, 0, len(rows))
	for _, row := range rows {
		if term := s.terms.nodes.at(row); term != nil {
			terms = append(terms, term)
		}
	}
	return terms
}

// Above lists all that a term lies under, nearest first.
func (s *Snapshot) Above(term kg.ID) []*kg.Term {
	ancestry := s.ancestry(s.terms.row(term))
	return s.termsAt(ancestry[min(1, len(ancestry)):])
}

// Children lists the terms of a kind that lie directly under a term, by name.
func (s *Snapshot) Children(parent kg.ID, kind kg.Kind) []*kg.Term {
	children := s.termsByName(s.terms.parents.rows.at(s.terms.row(parent)))
	return slices.DeleteFunc(children, func(t *kg.Term) bool { return t.Kind != kind })
}

// distinctName is the term's name, with a wider place where that tells it from a namesake.
func (s *Snapshot) distinctName(row uint32) string {
	term := s.terms.nodes.at(row)
	if term.Kind != kg.KindRegion && term.Kind != kg.KindWinery || len(s.resolve(term.Kind, term.Name)) == 1 {
		return term.Name
	}
	for _, wider := range slices.Backward(s.termsAt(s.ancestry(row)[1:])) {
		if name := term.Name + ", " + wider.Name; len(s.resolve(term.Kind, name)) == 1 {
			return name
		}
	}
	return term.Name
}
