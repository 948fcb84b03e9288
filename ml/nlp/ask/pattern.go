package ask

import (
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
)

// pattern is a line of intents.txt.
type pattern struct {
	topic    Topic
	elements []element
}

// element is one word of a pattern.
type element struct {
	// words are its plain choices, and classes those such as WINE and ^.
	words, classes []string
	isOptional     bool
}

func readPatterns() (patterns []pattern) {
	shorthands := map[string]string{}
	for heading, line := range linesOf("intents.txt") {
		if name, choices, isShorthand := strings.Cut(line, " = "); isShorthand {
			shorthands[name] = choices
			continue
		}
		p := pattern{topic: Topic(heading)}
		for source := range strings.FieldsSeq(line) {
			var e element
			if source, e.isOptional = strings.CutSuffix(source, "?"); shorthands[source] != "" {
				source = shorthands[source]
			}
			for choice := range strings.SplitSeq(source, "|") {
				if choice == strings.ToUpper(choice) && choice != "&" {
					e.classes = append(e.classes, choice)
				} else {
					e.words = append(e.words, choice)
				}
			}
			p.elements = append(p.elements, e)
		}
		patterns = append(patterns, p)
	}
	return patterns
}

// matcher holds a question to patterns.
type matcher struct {
	*scanner
	pieces []piece
	// pieceOf has the number of each item's piece.
	pieceOf []int
	// start is the item at which the last match began. Example is the range of pieces that its EXAMPLE or NAME
	// took, and term the range of items that its TERM took.
	start         int
	example, term [2]int
}

func (s *scanner) newMatcher(pieces []piece) *matcher {
	m := &matcher{scanner: s, pieces: pieces}
	for i, p := range pieces {
		m.pieceOf = append(m.pieceOf, slices.Repeat([]int{i}, p.to-p.from)...)
	}
	return m
}

func (m *matcher) fits(p pattern) bool {
	m.example, m.term = [2]int{}, [2]int{}
	for m.start = range m.items {
		if m.matchesHere(p.elements, m.start) {
			return true
		}
	}
	return false
}

// matches passes over up to three words such as "the".
func (m *matcher) matches(elements []element, at int) bool {
	for passed := 0; !m.matchesHere(elements, at+passed); passed++ {
		if passed == 3 || !m.is(at+passed, "a", "an", "the", "wine", "wines", "grape", "region", "really", "actually", "exactly", "usually", "typically",
			"generally", "normally", "even", "anyway", "please", "again", "lol", "bottle") {
			return false
		}
	}
	return true
}

func (m *matcher) matchesHere(elements []element, at int) bool {
	if len(elements) == 0 {
		return true
	}
	e, rest := elements[0], elements[1:]
	if m.is(at, e.words...) && !m.isProperName(at) && m.matches(rest, at+1) {
		return true
	}
	for _, class := range e.classes {
		if next, fits := m.take(class, at); fits && m.matches(rest, next) {
			return true
		}
		for next := at; class == "…" && next <= len(m.items); next++ {
			if m.matchesHere(rest, next) {
				return true
			}
		}
	}
	return e.isOptional && m.matchesHere(rest, at)
}

// isProperName keeps the New of New Zealand from being read as a word.
func (m *matcher) isProperName(at int) bool {
	p := m.pieces[m.pieceOf[at]]
	return p.name != nil || p.condition.facet == facetPlace && p.role == roleCondition || p.condition.facet == facetVariety && p.role == roleCondition
}

// take reads a class at items[at], and gives the item after it.
func (m *matcher) take(class string, at int) (next int, fits bool) {
	switch {
	case class == "^":
		return at, at == 0 || m.items[at-1].kind == sign || m.is(at-1, "hi", "hey", "hello", "so", "and", "but", "ok", "um", "also", "question", "kinda", "sorta", "maybe")
	case class == "$":
		return at, at == len(m.items) || m.items[at].kind == sign && !m.is(at, "$", "<")
	case at == len(m.items):
		return 0, false
	}
	first := m.pieceOf[at]
	switch p := m.pieces[first]; class {
	case "TASTE":
		return p.to, p.isTaste()
	case "MORE":
		return p.to, p.role == roleShift
	case "TERM":
		next, _ = m.glossAt(at)
		m.term = [2]int{at, next}
		return next, next > at
	case "WINE":
		end := m.runOf(first, piece.isSubject)
		return m.pieces[max(end-1, 0)].to, end > first
	case "NAME", "EXAMPLE":
		end := m.runOf(first, func(p piece) bool { return p.isSubject() || p.isTaste() || m.isUnknownName(p) })
		for end > first && m.pieces[end-1].isTaste() {
			end--
		}
		m.example = [2]int{first, end}
		return m.pieces[max(end-1, 0)].to, slices.ContainsFunc(m.pieces[first:end], func(p piece) bool {
			return p.name != nil || m.isUnknownName(p) || class == "EXAMPLE" && p.isSubject() && p.condition.facet != facetStyle && p.condition.facet != facetVintage
		})
	}
	return 0, false
}

func (s *scanner) isUnknownName(p piece) bool {
	return p.role == roleUnknown && s.items[p.from].kind == word && !s.isOrdinary(s.items[p.from].text)
}

// runOf is the end of the pieces from first on that belong together, as in "Pinot from the Loire".
func (m *matcher) runOf(first int, belongs func(piece) bool) (end int) {
	end = first
	for i := first; i < len(m.pieces); i++ {
		if p := m.pieces[i]; belongs(p) {
			end = i + 1
		} else if i == first || p.to > p.from+1 || !m.is(p.from, "from", "the", "wine", "wines", "of") {
			break
		}
	}
	return end
}

// glossAt explains the longest term at items[at], from the glossary or else from the wheel.
func (m *matcher) glossAt(at int) (next int, gloss string) {
	p := m.pieces[m.pieceOf[at]]
	for next = min(len(m.items), at+4); next > at && (next >= p.to || !p.isSubject()); next-- {
		if gloss = m.glossary[m.phrase(at, next)]; gloss != "" {
			return next, gloss
		}
	}
	if !p.isTaste() && p.role != roleAside {
		return at, ""
	}
	for _, descriptor := range m.graph.Resolve(kg.KindDescriptor, m.phrase(p.from, p.to)) {
		if descriptor.Gloss != "" {
			return p.to, "In a tasting note, “" + descriptor.Name + "” means: " + strings.ToLower(descriptor.Gloss[:1]) + descriptor.Gloss[1:]
		}
	}
	if wider := m.graph.Resolve(kg.KindDescriptor, m.phrase(p.from, p.to)); len(wider) > 0 && len(m.graph.Above(wider[0].ID)) > 0 {
		return p.to, "“" + wider[0].Name + "” is a word of tasting notes, which the wine wheel files under " + strings.ToLower(m.graph.Above(wider[0].ID)[0].Name) + "."
	}
	return at, ""
}
