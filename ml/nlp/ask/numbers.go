package ask

import (
	"math"
	"strings"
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

// figureAt reads a price, score, vintage, strength or drinking year that starts at items[at].
func (s *scanner) figureAt(at int) (piece, bool) {
	var f figure
	next, found := s.cuesBefore(&f, at)
	if !found {
		return piece{}, false
	}
	first := next
	f.low, f.high = s.items[next].value, s.items[next].value
	next = s.cuesAfter(&f, s.yearSpelling(&f, next))
	if second := next + 1; s.is(next, "-", "to", "through") || f.comparison == between && s.is(next, "and", "&") {
		if s.is(second, "$", "€", "£") {
			f.hear(s.cues.before[s.items[second].text])
			second++
		}
		if s.isNumber(second) {
			f.comparison, f.high = between, s.items[second].value
			if isYear(f.low) && f.high < 100 {
				f.high += math.Floor(f.low/100) * 100
			}
			next = s.cuesAfter(&f, second+1)
		}
	}
	if f.comparison == between && f.low == f.high && !f.isDecade || f.unit == percent && f.hint != percent && f.high > maxAlcohol {
		f.unit = otherUnit
	}
	p := f.piece(s.question.Year)
	if p.to = next; p.role == roleAside && at == first && next == first+1 {
		p.role = roleUnknown
	}
	return p, true
}

// cuesBefore reads up to a number, and reports whether it came to one.
func (s *scanner) cuesBefore(f *figure, at int) (int, bool) {
	const longest = 10
	for start := at; !s.isNumber(at) && at-start < longest; {
		c, next, found := s.cueAt(s.cues.before, at)
		switch {
		case found:
			f.hear(c)
			at = next
		case at > start && s.is(at, "of", "is", "at", "a", "the", "in", "to", "be", "from", ":", "just"):
			at++
		default:
			return at, false
		}
	}
	return at, s.isNumber(at)
}

// cuesAfter reads the cues that follow a number, and leaves those that begin the next figure.
func (s *scanner) cuesAfter(f *figure, at int) int {
	for {
		c, next, found := s.cueAt(s.cues.after, at)
		if !found || c.unit != noUnit && f.unit != noUnit && c.unit != f.unit {
			return at
		}
		touches := s.items[at].start == s.items[at-1].end
		_, leadsOn := s.cuesBefore(new(figure), next)
		beginsNext := s.isNumber(next) || s.is(next, "$", "than") || leadsOn && c.unit == noUnit && c.hint != noUnit && c.comparison == unstated
		if beginsNext && !touches && (c.unit == noUnit || s.items[at].kind == sign) {
			return at
		}
		if f.hint == vintage && s.is(at, "years") {
			c.unit = yearsOld
		}
		f.hear(c)
		at = next
	}
}

// yearSpelling reads "1990s", "the 90s" and "'15", and returns the index after the number.
func (s *scanner) yearSpelling(f *figure, at int) int {
	it := s.items[at]
	century := func() float64 {
		if 2000+it.value <= float64(s.question.Year) {
			return 2000
		}
		return 1900
	}
	isShort := len(it.text) == 2 && f.unit == noUnit && (f.hint == noUnit || f.hint == vintage)
	if s.is(at+1, "s") && s.items[at+1].start <= it.end+len("’") && math.Mod(it.value, 10) == 0 {
		if isShort {
			f.low += century()
		}
		f.high, f.isDecade = f.low+9, true
		return at + 2
	}
	if before := s.question.Text[:it.start]; isShort && (strings.HasSuffix(before, " '") || strings.HasSuffix(before, " ’")) {
		f.low += century()
		f.high = f.low
	}
	return at + 1
}
