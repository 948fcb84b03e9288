package aging

import (
	"bytes"
	"strings"

	"github.com/winegraph/winegraph/ml/nlp/text"
)

// A verb governs a year up to this many words after it.
const verbReach = 14

// yearsAt reads a statement that names years: "best from 2020 through 2040", "drink now–2022".
func (s *sentence) yearsAt(i int) (statement, int) {
	first := s.calendarYear(i)
	if first == 0 || s.is(i+1, "vintage", "vintages", "harvest", "cases", "bottles", "feet", "meters", "metres") || s.is(i+2, "was", "were") {
		return statement{}, 0
	}
	last, end, isRange := s.rangeEnd(i, first)
	if isRange && s.standsAlone(i, end) && s.era.couldBeWindow(first, last) {
		return s.covering(statement{from: first, until: last}, i, end)
	}
	lead := i - 1
	for s.has(lead, hedge) || s.is(lead, "the") && s.has(lead+1, hedge) || s.is(lead, "of") && (s.has(lead-1, hedge) || s.is(lead-1, "as")) ||
		s.is(lead, "in") && s.is(lead-1, "sometime", "later") {
		lead--
	}
	if s.is(lead, "the") && lead == i-1 && (len(s.word(i)) > 4 || s.is(i+1, "s")) {
		lead-- // "into the 2030s"
	}
	if s.is(lead, "now", "today") && s.dashBefore(lead+1) {
		return s.covering(statement{now: true, until: last}, max(0, min(lead, s.lastBefore(lead, 3, anyVerb))), end)
	}
	verb := s.lastBefore(lead+1, verbReach, anyVerb|history)
	if verb >= 0 && s.has(verb, history) && (lead-verb < 6 || !s.is(lead, "through")) {
		return statement{}, 0
	}
	if isRange && first < s.era.earliest && s.has(verb, drinking) && s.plausible(last, lead, verb) {
		return s.covering(statement{until: last}, verb, end) // a misprinted start
	}
	if !s.plausible(first, lead, verb) {
		return statement{}, 0
	}

	var said statement
	switch s.sideOf(lead, verb, end+1) {
	case opens:
		said.from = first
		if isRange {
			said.until = last
		}
	case waits:
		said.from = first
	case closes:
		said.until = last
		said.now = s.is(lead-1, "now") || s.is(lead-2, "now") && s.is(lead-1, "and", "or")
	default:
		return statement{}, 0
	}
	if verb < 0 {
		verb = lead
	}
	return s.covering(said, verb, end)
}

// standsAlone reports whether tokens[first] to tokens[last] are all of a sentence, or close one that
// has no verb for them: "Long and fine (2025–2040)."
func (s *sentence) standsAlone(first, last int) bool {
	return last == len(s.tokens)-1 && s.tokens[first].Break >= text.Clause && s.lastBefore(first, verbReach, anyVerb|history) < 0 &&
		!s.is(first-1, "vintages", "harvests", "years", "wines")
}

// side is the end of the window that a year marks.
type side uint8

const (
	neither side = iota
	opens        // "from 2020", and a range that follows is the window
	waits        // "hold until 2020–2022", where the range is all of the start
	closes
)

// sideOf judges a year by the word that leads to it and by its verb, which is -1 if there is none.
func (s *sentence) sideOf(lead, verb, next int) side {
	negated := verb >= 0 && s.clauseHas(verb, 7, negation) || s.has(lead-1, negation)
	switch string(s.word(lead)) {
	case "from", "after", "between", "starting", "beginning", "as":
		return opens
	case "in", "during":
		if s.has(verb, drinking|peaking|waiting) || s.foretells(lead) || s.is(lead-1, "starting", "beginning") {
			return opens
		}
	case "through", "thru", "though", "throughout", "past", "beyond":
		if s.is(next, "before") || s.is(verb, "wait", "try") {
			return waits
		}
		return closes
	case "until", "till", "til", "to", "into":
		if negated && !s.has(verb, lasting) || s.asksToWait(verb, next) {
			return waits
		}
		return closes
	case "before", "than":
		if negated {
			return waits
		}
		if s.is(lead, "before") || s.is(lead-1, "later") {
			return closes
		}
	case "by":
		if s.is(verb, "drink", "enjoy", "consume", "drunk", "enjoyed", "consumed", "open", "serve") || s.is(lead-1, "best") && lead == 1 {
			return closes
		}
		return waits
	default:
		if s.has(lead, anyVerb) || s.has(lead-1, drinking) || s.has(lead+1, hedge) || s.tokens[lead+1].Break == text.Clause {
			return opens
		}
	}
	return neither
}

// plausible keeps out years that tell of the past, or of the vintage itself: "the best wine from 2010".
func (s *sentence) plausible(year, lead, verb int) bool {
	switch {
	case year < s.era.earliest || year > s.era.latest || lead < 0 || s.is(lead, "the", "this", "a", "their", "its"):
		return false
	case s.is(lead, "through", "thru") || s.is(lead-1, "now"):
		return true
	case s.is(lead, "to", "than", "into", "though"):
		return verb >= 0 && lead-verb <= 3 && (year >= s.era.ahead || s.has(verb, drinking|keeping))
	case s.is(lead, "until", "till", "til"):
		return verb >= 0 || year >= s.era.ahead || s.foretells(lead)
	case year >= s.era.ahead:
		return verb >= 0 || s.is(lead, "from", "after") || s.foretells(lead)
	case s.has(verb, drinking) && (lead-verb <= 6 || verb == 0) || s.is(verb, "ready", "drinkable", "maturity"):
		return true
	case s.era.dated:
		return false
	case s.has(verb, peaking) && lead-verb <= 1:
		// "The best 2010 we tasted" and "did better in 2010" speak of a vintage.
		return s.tokens[verb].Break > text.Space || s.foretells(lead) || s.has(lead+1, hedge) ||
			s.has(verb-1, drinking|hedge) || s.is(verb-1, "but", "and", "or") || lead > verb && !s.is(lead, "in") && !s.is(verb-1, "the")
	}
	return s.is(lead, "from", "after", "by", "as") && s.foretells(lead)
}

// foretells reports whether the sentence speaks of the future around the year that follows lead.
func (s *sentence) foretells(lead int) bool {
	return s.lastBefore(lead+1, verbReach, modal) >= 0 || lead == 0 && s.lastBefore(7, 5, modal) >= 0
}

// rangeEnd follows "2020" to the end of "2020–2025", "2020 through '25" or "2020 or 2021".
func (s *sentence) rangeEnd(i, first int) (last, end int, isRange bool) {
	next := i + 1
	isRange = !s.is(next, "or")
	switch {
	case s.is(next, "and") && s.is(next+1, "through", "until"):
		next += 2
	case s.is(next, "to", "through", "thru", "until", "till", "and", "or"):
		next++
	case !s.dashBefore(next):
		return first, i, false
	}
	for s.has(next, hedge) || s.is(next, "the", "of") && (s.has(next+1, hedge) || s.has(next-1, hedge)) {
		next++
	}
	last = s.calendarYear(next)
	if short, ok := digits(s.word(next)); ok && len(s.word(next)) == 2 && !s.is(next+1, "years", "months", "cases") {
		if last = first/100*100 + short; last < first {
			last += 100
		}
	}
	if last == 0 {
		return first, i, false
	}
	if last < first || last > first+maxLifeYears {
		return first, next, false
	}
	return last, next, isRange
}

func (s *sentence) dashBefore(i int) bool {
	if i < 1 || i >= len(s.tokens) {
		return false
	}
	gap := s.note[s.tokens[i-1].End:s.tokens[i].Start]
	return strings.ContainsAny(gap, "-‐‑‒–—―−~/")
}

// calendarYear is the year at i, or 0. "The mid-2020s" are 2025.
func (s *sentence) calendarYear(i int) int {
	word, isDecade := bytes.CutSuffix(s.word(i), []byte("s"))
	year, ok := digits(word)
	switch {
	case !ok || year < 1900 || year >= 2200:
		return 0
	case !isDecade && (year%10 != 0 || !s.is(i+1, "s")):
		return year
	case s.is(i-1, "early"):
		return year + 2
	case s.is(i-1, "late"):
		return year + 8
	case s.is(i-1, "mid", "the"):
		return year + 5
	}
	return 0
}

func digits(word []byte) (number int, ok bool) {
	if len(word) == 0 || len(word) > 4 {
		return 0, false
	}
	for _, c := range word {
		if c < '0' || c > '9' {
			return 0, false
		}
		number = number*10 + int(c-'0')
	}
	return number, true
}
