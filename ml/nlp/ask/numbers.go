package ask

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/winegraph/winegraph/ml/nlp/text"
)

// cueAt finds the longest of the cues at items[at].
func (s *scanner) cueAt(cues map[string]cue, at int) (cue, int, bool) {
	const longest = 4
	for to := min(len(s.items), at+longest); to > at; to-- {
		if c, found := cues[s.phrase(at, to)]; found {
			return c, to, true
		}
	}
	return cue{}, at, false
}

func (s *scanner) isNumber(at int) bool { return at < len(s.items) && s.items[at].kind == number }

// quantityAt reads a price, score, vintage, strength or drinking year that starts at items[at].
func (s *scanner) quantityAt(at int) (piece, bool) {
	var q quantity
	next, found := s.cuesBefore(&q, at)
	if !found {
		return piece{}, false
	}
	first := next
	q.low, q.high = s.items[next].value, s.items[next].value
	next = s.cuesAfter(&q, s.yearSpelling(&q, next))
	if second := next + 1; s.is(next, "-", "to", "through") || q.comparison == between && s.is(next, "and", "&") {
		if s.is(second, "$", "€", "£", "¥") {
			q.hear(s.cues.before[s.items[second].text])
			second++
		}
		if s.isNumber(second) {
			q.comparison, q.high = between, s.items[second].value
			if isYear(q.low) && q.high < 100 {
				q.high += math.Floor(q.low/100) * 100
			}
			next = s.cuesAfter(&q, second+1)
		}
	}
	if q.comparison == between && q.low == q.high && !q.isDecade || q.unit == percent && q.hint != percent && q.high > maxAlcohol {
		q.unit = otherUnit
	}
	// The calories of "under 100 calories" are left to be read as a demand.
	if s.is(next, "calories", "cal", "cals", "kcal", "carbs", "grams", "g", "mg", "ppm") {
		q.unit = otherUnit
	}
	if q.cue == (cue{}) && s.isCash(first) {
		q.unit = amount
	}
	p := q.piece(s.question.Year, s.question.Rates)
	if p.to = next; p.role == roleAside && at == first && next == first+1 {
		p.role = roleUnknown
	}
	// A Tawny of 20 years has no vintage.
	if s.is(first+1, "year", "years", "yr", "yrs", "yo") && slices.ContainsFunc(s.items, func(it item) bool { return it.text == "tawny" || it.text == "port" }) {
		age := strconv.Itoa(int(q.low))
		p.role, p.condition, p.opposite, p.to = roleCondition, named(facetNamed, age+" year", age+" anos", age+" yr"), nil, max(next, first+2)
	}
	return p, true
}

// isCash is true of the number in "I've got 30" and "a twenty in my pocket", which counts nothing else.
func (s *scanner) isCash(at int) bool {
	isLast := at+1 == len(s.items) || s.items[at+1].kind == sign || text.IsStopWord([]byte(s.items[at+1].text)) || s.is(at+1, "left", "spare")
	return isLast && s.items[at].value >= 5 && !isYear(s.items[at].value) && !s.is(at+1, "of", "s") && s.is(at-1, "a", "got", "have", "only", "afford", "spare")
}

// cuesBefore reads up to a number, and reports whether it came to one.
func (s *scanner) cuesBefore(q *quantity, at int) (int, bool) {
	const longest = 10
	for start := at; !s.isNumber(at) && at-start < longest; {
		c, next, found := s.cueAt(s.cues.before, at)
		switch {
		case found:
			q.hear(c)
			at = next
		case at > start && s.is(at, "of", "is", "at", "a", "the", "in", "to", "be", "from", ":", "just"):
			at++
		default:
			return at, false
		}
	}
	return at, s.isNumber(at)
}

// cuesAfter reads the cues that follow a number, and leaves those that begin the next quantity.
func (s *scanner) cuesAfter(q *quantity, at int) int {
	for {
		c, next, found := s.cueAt(s.cues.after, at)
		if !found || c.unit != noUnit && q.unit != noUnit && c.unit != q.unit {
			return at
		}
		if c.currency != "" && q.currency != "$" && q.currency != "" {
			return at
		}
		touches := s.items[at].start == s.items[at-1].end
		_, leadsOn := s.cuesBefore(new(quantity), next)
		beginsNext := s.isNumber(next) || s.is(next, "$", "than") || leadsOn && c.unit == noUnit && c.hint != noUnit && c.comparison == unstated
		if beginsNext && !touches && (c.unit == noUnit || s.items[at].kind == sign) {
			return at
		}
		if q.hint == vintage && s.is(at, "years") {
			c.unit = yearsOld
		}
		q.hear(c)
		at = next
	}
}

// yearSpelling reads "1990s", "the 90s" and "'15", and returns the index after the number.
func (s *scanner) yearSpelling(q *quantity, at int) int {
	it := s.items[at]
	century := func() float64 {
		if 2000+it.value <= float64(s.question.Year) {
			return 2000
		}
		return 1900
	}
	isShort := len(it.text) == 2 && q.unit == noUnit && (q.hint == noUnit || q.hint == vintage)
	if s.is(at+1, "s") && s.items[at+1].start <= it.end+len("’") && math.Mod(it.value, 10) == 0 {
		if isShort {
			q.low += century()
		}
		q.high, q.isDecade = q.low+9, true
		return at + 2
	}
	if before := s.question.Text[:it.start]; isShort && (strings.HasSuffix(before, " '") || strings.HasSuffix(before, " ’") || it.text[0] == '0') {
		q.low += century()
		q.high = q.low
	}
	return at + 1
}
