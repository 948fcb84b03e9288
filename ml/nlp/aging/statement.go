package aging

import (
	"math"
	"slices"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml/nlp/text"
)

// origin is what the ends of a statement count from.
type origin uint8

const (
	calendar origin = iota // the ends are years
	tasting                // the ends are months after the review
	harvest                // the ends are months after the vintage
)

// statement is one thing that a note says about when to drink. An end that it leaves open is zero.
type statement struct {
	from, until   int
	origin        origin
	now           bool
	span          text.Span
	opensSentence bool
}

// era bounds the years that a window may name.
type era struct {
	earliest, latest int
	// ahead is the first year that cannot be the wine's own. It is a guess unless dated is set.
	ahead int
	dated bool
}

func eraOf(vintage *int, date *kg.Date) era {
	switch {
	case vintage != nil:
		return era{earliest: *vintage, latest: *vintage + maxLifeYears, ahead: *vintage + 1, dated: true}
	case date != nil:
		return era{latest: date.Year() + maxLifeYears, ahead: date.Year()}
	}
	return era{latest: math.MaxInt, ahead: math.MaxInt}
}

// couldBeWindow tells a bare range of years from a founder's dates, or from the vintages of a blend.
func (e era) couldBeWindow(first, last int) bool {
	const earliestAdvice = 1980
	return first >= max(e.earliest, earliestAdvice) && last <= e.latest && (last >= e.ahead || e.ahead == math.MaxInt)
}

// statements finds what a note says about when to drink, in order.
func statements(note string, era era) []statement {
	var found []statement
	for tokens := range text.BySentence(note) {
		s := sentence{note: note, tokens: tokens, era: era}
		for i := 0; i < len(s.tokens); i++ {
			if said, next := s.statementAt(i); next > i {
				found = append(found, said)
				i = next - 1
			}
		}
	}
	return found
}

// sentence is the scope within which words bear on a year.
type sentence struct {
	note   string
	tokens []text.Token
	era    era
}

// statementAt reads the statement whose time is named at i, and returns the index after it, or 0.
func (s *sentence) statementAt(i int) (statement, int) {
	if s.tokens[i].Word[0] <= '9' {
		return s.yearsAt(i)
	}
	switch string(s.tokens[i].Word) {
	case "year", "years", "yrs", "decade", "decades", "month", "months":
		return s.periodAt(i)
	case "now", "today", "tonight", "immediately", "already":
		return s.nowAt(i)
	case "soon", "sooner", "up", "young", "early":
		return s.soonAt(i)
	case "or":
		return s.eitherAt(i)
	case "ready":
		return s.readyAt(i)
	}
	return statement{}, 0
}

// covering completes a statement with the text from its verb, and what leads to that, to tokens[last].
func (s *sentence) covering(said statement, verb, last int) (statement, int) {
	for verb > 0 && s.tokens[verb].Break <= text.Space && (s.has(verb-1, auxiliary|modal|negation) || s.has(verb-1, anyVerb)) {
		verb--
	}
	said.span = text.Span{Start: s.tokens[verb].Start, End: s.tokens[last].End}
	said.opensSentence = verb == 0
	return said, last + 1
}

// word is the word at i, or nil outside the sentence.
func (s *sentence) word(i int) []byte {
	if i < 0 || i >= len(s.tokens) {
		return nil
	}
	return s.tokens[i].Word
}

func (s *sentence) is(i int, words ...string) bool {
	word := s.word(i)
	return slices.ContainsFunc(words, func(wanted string) bool { return string(word) == wanted })
}

func (s *sentence) has(i int, wanted role) bool { return roleOf(s.word(i))&wanted != 0 }

// lastBefore finds the nearest word with a wanted role within reach of i, or returns -1.
func (s *sentence) lastBefore(i, reach int, wanted role) int {
	for at := i - 1; at >= max(0, i-reach); at-- {
		// "Barrel-fermented" and "wood-aged" are no verbs.
		if s.has(at, wanted) && s.tokens[at].Break != text.Hyphen {
			return at
		}
	}
	return -1
}

// clauseHas reports whether a word with a wanted role comes shortly before i, in its clause.
func (s *sentence) clauseHas(i, reach int, wanted role) bool {
	for at := i - 1; at >= max(0, i-reach) && s.tokens[at+1].Break <= text.Space; at-- {
		if s.has(at, wanted) {
			return true
		}
		if s.is(at, "but", "so", "although", "though", "and") {
			break
		}
	}
	return false
}

// asksToWait tells "hold until 2020" and "needs two years" from "should hold until 2020".
// The time is named between verb and next.
func (s *sentence) asksToWait(verb, next int) bool {
	switch {
	case s.is(next, "before") && !s.is(next+1, "it", "the"), s.is(next, "then"), s.is(next+1, "then") && s.is(next, "and"):
		return true
	case s.has(verb, waiting):
		return !s.is(verb, "take") || !s.is(verb+1, "it")
	case s.is(verb-1, "to") && s.is(verb-2, "wait", "waiting"), s.is(verb-1, "on", "off") && s.has(verb-2, keeping):
		return true
	case !s.has(verb, keeping), s.is(verb+1, "well", "nicely", "beautifully", "gracefully"):
		return false
	case s.is(verb-1, "or") || s.is(verb-2, "or") || s.is(verb-1, "and") && s.has(verb-2, drinking):
		return false // "Drink now or hold until 2025"
	case s.clauseHas(verb, 6, waiting):
		return true
	case s.clauseHas(verb, 6, modal):
		return s.is(verb-1, "be") && s.is(verb-2, "should", "must") && s.is(verb, "aged", "kept", "held", "cellared")
	}
	return !s.is(verb-1, "to", "for", "of") || s.has(verb-2, peaking)
}
