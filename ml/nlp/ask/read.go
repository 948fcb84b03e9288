package ask

import (
	"slices"

	"github.com/winegraph/winegraph/kg"
)

// reading is all that one question says, before it meets the previous filter.
type reading struct {
	conditions, wishes []condition
	// relaxed are conditions to lift: "I don't mind oak". One without names lifts its whole facet.
	relaxed []condition
	// others ask for anything but what the previous filter had of their facet.
	shifts, others []piece
	order          *kg.WineOrder

	resets, adds, replaces bool
	words, ignored         []string
}

// reader goes through the pieces once, from left to right.
type reader struct {
	reading
	*scanner
	pieces []piece
	// alternatives are the stretches between each "or" that joins unlike things.
	alternatives [][]condition
	ignoredUpTo  int
	ignoredFrom  int
}

func read(s *scanner, pieces []piece) reading {
	r := &reader{scanner: s, pieces: foldDishes(pieces), alternatives: [][]condition{nil}, ignoredUpTo: -1}
	r.ignored = []string{}
	r.negateBackwards()
	for i := 0; i < len(r.pieces); {
		i = r.step(i)
	}
	r.conditions = combineAlternatives(r.alternatives)
	r.settle()
	return r.reading
}

// foldDishes makes "grilled" and "Italian" part of the food in "with grilled Italian sausage".
func foldDishes(pieces []piece) []piece {
	for i, p := range pieces {
		if p.role != roleCondition || p.condition.facet != facetFood {
			if p.role != roleAside || i == 0 || pieces[i-1].condition.facet != facetPlace {
				continue
			}
		}
		start := i
		for start > 0 && describesDish(pieces[start-1]) {
			start--
		}
		lead := start - 1
		for lead > 0 && pieces[lead].role == roleFiller {
			lead--
		}
		if lead < 0 || !slices.Contains([]role{roleWith, roleServing}, pieces[lead].role) && !continuesFoods(pieces, lead) {
			continue
		}
		for j := start; j < i; j++ {
			pieces[j] = piece{role: map[bool]role{true: roleAside, false: roleFiller}[p.role == roleAside], from: pieces[j].from, to: pieces[j].to}
		}
	}
	return pieces
}

func describesDish(p piece) bool {
	f := p.condition.facet
	return p.role == roleUnknown || p.role == roleCondition && (f == facetDescriptor || f == facetPlace || f == facetFood || f == facetStyle)
}

func continuesFoods(pieces []piece, link int) bool {
	return link > 0 && isLink(pieces[link].role) && pieces[link-1].condition.facet == facetFood
}

func isLink(r role) bool { return r == roleOr || r == roleAnd || r == roleComma }

// step reads what starts at pieces[i], and returns the index after it.
func (r *reader) step(i int) int {
	switch p := r.pieces[i]; p.role {
	case roleCondition:
		return r.affirm(i)
	case roleNot, roleDislike, roleWithout:
		return r.negate(i)
	case roleRelax:
		return r.relax(i)
	case roleLike:
		return r.liken(i)
	case roleUnknown, roleAside, roleFree:
		r.ignore(i, i+1, p.role == roleUnknown || p.ranks)
	case roleOrder:
		r.rankBy(i)
	case roleShift:
		r.shifts = append(r.shifts, p)
	case roleAny:
		r.relaxed = append(r.relaxed, p.condition)
	case roleOther:
		r.others = append(r.others, p)
	case roleToo:
		return r.complain(i + 1)
	case roleReset:
		r.resets = true
	case roleAlso:
		r.adds = true
	case roleInstead:
		r.replaces = true
	case roleOr:
		r.branch(i)
	}
	return i + 1
}

// complain reads what follows the "too" of "too sweet" or "too pricey", which asks for less of it.
func (r *reader) complain(i int) int {
	if r.roleAt(i) != roleCondition {
		return i
	}
	switch c := r.pieces[i].condition; {
	case c.facet == facetDescriptor:
		return r.negateList(roleNot, i)
	case c.facet == facetPrice && c.vague:
		r.shifts = append(r.shifts, piece{condition: condition{facet: facetPrice}, rises: floorOf(c.bounds) == nil})
		return i + 1
	}
	return i
}

// rankBy keeps one order. "Best" is the default anyway, so it yields to any other.
func (r *reader) rankBy(i int) {
	best := kg.WineOrder{Field: kg.ByPoints, Direction: kg.Descending}
	switch order := r.pieces[i].order; {
	case r.order == nil || *r.order == best:
		r.order = &order
	case order != best && order != *r.order:
		r.ignore(i, i+1, false)
	}
}

// ignore reports pieces[from:to], as one phrase with any ignored just before them.
func (r *reader) ignore(from, to int, mayRank bool) {
	first, last := r.pieces[from], r.pieces[to-1]
	if first.from == r.ignoredUpTo && last.why == "" {
		r.ignored = r.ignored[:len(r.ignored)-1]
	} else {
		r.ignoredFrom = first.from
	}
	r.ignoredUpTo = last.to
	phrase := r.typed(r.ignoredFrom, last.to)
	if last.why != "" {
		phrase, r.ignoredUpTo = phrase+" ("+last.why+")", -1
	}
	r.ignored = append(r.ignored, phrase)
	if mayRank && r.items[first.from].kind == word && r.items[last.to-1].kind == word {
		r.words = append(r.words, r.phrase(first.from, last.to))
	}
}

// skipFillers is the index of the first piece from i on that matters.
func (r *reader) skipFillers(i int) int {
	for i < len(r.pieces) && slices.Contains([]role{roleFiller, roleToo, rolePraise, roleWith, roleServing}, r.pieces[i].role) {
		i++
	}
	return i
}

func (r *reader) roleAt(i int) role {
	if i < 0 || i >= len(r.pieces) {
		return roleStop
	}
	return r.pieces[i].role
}

func (r *reader) add(c condition) {
	last := &r.alternatives[len(r.alternatives)-1]
	*last = append(*last, c)
}

// branch starts an alternative at an "or" that no list has taken. At the very start, it widens the previous filter.
func (r *reader) branch(i int) {
	if len(r.alternatives[len(r.alternatives)-1]) == 0 {
		r.adds = true
	} else if r.roleAt(r.skipFillers(i+1)) == roleCondition {
		r.alternatives = append(r.alternatives, nil)
	}
}

// nextInList finds a like thing after pieces[i], and the link between them.
func (r *reader) nextInList(i int) (next int, link role, found bool) {
	next = r.skipFillers(i + 1)
	if link = r.roleAt(next); !isLink(link) {
		return 0, 0, false
	}
	next = r.skipFillers(next + 1)
	if link == roleComma && (r.roleAt(next) == roleOr || r.roleAt(next) == roleAnd) {
		link, next = r.roleAt(next), r.skipFillers(next+1)
	}
	return next, link, r.roleAt(next) == roleCondition
}

// listEndsInOr looks past commas: "cherry, plum or fig".
func (r *reader) listEndsInOr(i int) bool {
	for {
		next, link, found := r.nextInList(i)
		if !found || r.pieces[next].condition.facet != r.pieces[i].condition.facet {
			return false
		}
		if link != roleComma {
			return link == roleOr
		}
		i = next
	}
}

// affirm reads a condition and those that are listed as its alternatives.
func (r *reader) affirm(i int) int {
	c := r.pieces[i].condition
	r.wishes = append(r.wishes, r.pieces[i].wishes...)
	for {
		next, link, found := r.nextInList(i)
		if !found {
			break
		}
		if !r.areAlternatives(i, next, link) {
			if link == roleAnd && r.startsAnotherWine(c, next) {
				r.add(c)
				r.alternatives = append(r.alternatives, nil)
				return next
			}
			break
		}
		c, i = c.or(r.pieces[next].condition), next
	}
	r.add(c)
	return i + 1
}

func (r *reader) areAlternatives(i, next int, link role) bool {
	a, b := r.pieces[i].condition, r.pieces[next].condition
	switch {
	case a.facet != b.facet || a.negated || b.negated:
		return false
	case link == roleOr:
		return true
	case a.facet == facetDescriptor:
		return link == roleComma && r.listEndsInOr(i)
	case a.facet.isNumeric():
		return a.bounds.Eq != nil && b.bounds.Eq != nil
	case a.facet == facetPlace && link == roleComma:
		// "California, Napa" is one place.
		return !sharesAny(b.names, r.pieces[i].within) && !sharesAny(a.names, r.pieces[next].within)
	case a.facet == facetStyle && link == roleComma:
		return r.listEndsInOr(i)
	}
	// "A Cabernet and Merlot blend" is one wine.
	return (a.match == kg.InBlends) == (b.match == kg.InBlends)
}

// startsAnotherWine is true after the "and" of "Italian reds and French whites".
func (r *reader) startsAnotherWine(last condition, next int) bool {
	f := r.pieces[next].condition.facet
	sameFacet := func(c condition) bool { return c.facet == f && !c.negated }
	return f.identifies() && last.facet.identifies() && last.match == r.pieces[next].condition.match && slices.ContainsFunc(r.alternatives[len(r.alternatives)-1], sameFacet)
}

// relax reads "I don't mind oak or butter".
func (r *reader) relax(i int) int {
	next := r.skipFillers(i + 1)
	if r.roleAt(next) != roleCondition {
		r.ignore(i, i+1, false)
		return i + 1
	}
	for {
		r.relaxed = append(r.relaxed, r.pieces[next].condition)
		following, link, found := r.nextInList(next)
		if !found || link == roleComma || r.pieces[following].condition.facet != r.pieces[next].condition.facet {
			return next + 1
		}
		next = following
	}
}

// liken sets aside the wine in "something like Barolo", which is an example and no constraint.
func (r *reader) liken(i int) int {
	first := r.skipFillers(i + 1)
	end := first
	for r.roleAt(end) == roleCondition && r.pieces[end].condition.facet.identifies() {
		r.words = append(r.words, r.phrase(r.pieces[end].from, r.pieces[end].to))
		end++
	}
	if end > first {
		r.pieces[end-1].why = "to find wines like another, ask for its similar wines"
		r.ignore(i, end, false)
	}
	return end
}
