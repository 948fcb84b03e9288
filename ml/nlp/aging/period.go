package aging

import "github.com/winegraph/winegraph/ml/nlp/text"

const monthsInYear = 12

// periodAt reads a statement that counts time, its unit at i: "drink over the next 3–5 years".
func (s *sentence) periodAt(i int) (statement, int) {
	least, most, first := s.amountBefore(i)
	last := i
	if s.is(i+1, "or") && s.is(i+2, "two", "so", "more") {
		if last = i + 2; s.is(last, "two") {
			most = 2
		}
	}
	lead, upcoming := first-1, false
	for ; s.has(lead, hedge) || s.is(lead, "the", "next", "coming", "another", "further", "additional", "a", "an", "good"); lead-- {
		upcoming = upcoming || s.is(lead, "next", "coming")
	}
	if first == i && s.tokens[i].Word[len(s.tokens[i].Word)-1] != 's' {
		if !upcoming && !s.is(i-1, "another") {
			return statement{}, 0 // "a wine of the year"
		}
		least, most = 1, 1
	}
	unit := monthsIn(s.word(i))
	reach := verbReach / 2
	if s.is(lead, "in") {
		reach = verbReach
	}
	verb := s.lastBefore(lead+1, reach+1, anyVerb|history)
	switch {
	case first == i && !upcoming && !s.is(lead, "for", "over", "in") && !s.is(i-1, "another"):
		return statement{}, 0 // "its drinking years"
	case s.is(last+1, "of") && s.is(last+3, "potential") && s.has(last+2, keeping):
		return s.covering(statement{origin: tasting, until: most * unit}, first, last+3)
	case s.is(lead, "promises", "promising", "promise", "guarantees") && first < i:
		return s.covering(statement{origin: tasting, until: most * unit}, lead, last)
	case verb < 0 && s.is(last+1, "will", "would", "should") && (lead < 0 || s.is(lead, "but", "and", "though", "although")):
		return s.covering(statement{origin: tasting, from: least * unit}, first, last) // "Two more years will help."
	case s.is(lead, "given") && lead == 0:
		return s.covering(statement{origin: tasting, from: least * unit}, lead, last)
	case verb < 0 && upcoming && s.is(lead, "over", "for", "within"):
		return s.covering(statement{origin: tasting, until: most * unit}, lead, last)
	case verb < 0 || s.has(verb, history) || s.tellsOfThePast(verb, last+1):
		return statement{}, 0
	}

	said := statement{origin: tasting}
	if s.is(last+1, "from", "after", "past") {
		for at := last + 2; at <= last+3; at++ {
			if s.is(at, "vintage", "harvest") {
				said.origin, last = harvest, at
			}
		}
	}
	peaksThen := s.has(verb, peaking) && lead == verb || s.has(verb, peaking|lasting) && s.is(lead, "with")
	nextYear := s.is(i-1, "next") && !s.is(i-2, "the")
	if nextYear && !s.is(lead, "through", "by", "until") || !upcoming && (peaksThen || s.is(lead, "in", "after")) || s.asksToWait(verb, last+1) {
		said.from = least * unit
	} else {
		said.until = most * unit
		said.now = s.has(verb, drinking|peaking) && said.origin == tasting && !s.is(verb, "better") && s.lastBefore(verb, 3, sequel) < 0
	}
	return s.covering(said, verb, last)
}

// tellsOfThePast knows "aged 18 months in oak" and "40 years old" from advice.
func (s *sentence) tellsOfThePast(verb, next int) bool {
	if s.is(verb, "aged", "kept", "held", "cellared", "matured", "given", "left") && !s.is(verb-1, "be", "if", "best", "or") && !s.is(verb-2, "be") {
		return true
	}
	if s.is(next, "old", "ago", "older", "running", "prior") || s.is(next+1, "age") && s.is(next, "of") && !s.has(verb, waiting) {
		return true
	}
	for at := next; at < min(next+6, len(s.tokens)) && s.tokens[at].Break <= text.Space; at++ {
		if s.has(at, winemaking) && (s.is(next, "in", "on", "of", "before") || at == next) {
			return true
		}
	}
	return s.has(verb-1, winemaking) || s.is(verb, "aging", "ageing", "ages") && !s.clauseHas(verb, 6, waiting|modal) && !s.is(verb-1, "for", "worth")
}

// amountBefore reads "3–5", "a couple of" or "two more" before the unit at i, and returns its
// first word. A vague amount, such as "a few", is zero.
func (s *sentence) amountBefore(i int) (least, most, first int) {
	at := i - 1
	for s.is(at, "more", "additional", "extra", "plus", "of", "further") || s.is(at, "so") && s.is(at-1, "or") {
		if at--; s.is(at, "or") {
			at--
		}
	}
	if s.is(at, "few", "several", "many", "some") {
		return 0, 0, at
	}
	if most = s.number(at); most == 0 {
		return 0, 0, i
	}
	before := at - 1
	if s.is(before, "to", "or") {
		before--
	} else if !s.dashBefore(at) {
		return most, most, at
	}
	if least = s.number(before); least == 0 || least > most {
		return most, most, at
	}
	return least, most, before
}

var numberWords = map[string]int{
	"a": 1, "one": 1, "two": 2, "couple": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7,
	"eight": 8, "nine": 9, "ten": 10, "eleven": 11, "twelve": 12, "dozen": 12, "fifteen": 15,
	"eighteen": 18, "twenty": 20, "thirty": 30, "forty": 40, "fifty": 50,
}

func (s *sentence) number(i int) int {
	if number, ok := digits(s.word(i)); ok && number <= 100 {
		return number
	}
	return numberWords[string(s.word(i))]
}

func monthsIn(unit []byte) int {
	switch unit[0] {
	case 'm':
		return 1
	case 'd':
		return 10 * monthsInYear
	}
	return monthsInYear
}
