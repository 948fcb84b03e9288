package ask

import (
	"slices"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/index"
)

// reading is all that one question says, before it meets the previous filter.
type reading struct {
	conditions, demands, wishes []condition
	// relaxed are conditions to lift: "I don't mind oak". One without names lifts its whole facet.
	relaxed []condition
	// others ask for anything but what the previous filter had of their facet.
	shifts, others, occasions []piece
	order                     *kg.WineOrder
	// example has the wines to find the like of, and name the words of those that are asked for by name.
	example *index.Selection
	name    []string

	resets, adds, replaces bool
	// notes tell the asker what was done beside the conditions.
	words, ignored, notes []string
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
	r := &reader{scanner: s, pieces: s.foldModifiers(pieces), alternatives: [][]condition{nil}, ignoredUpTo: -1}
	r.ignored = []string{}
	r.shareTotal()
	r.takeDemands()
	r.negateBackwards()
	for i := 0; i < len(r.pieces); {
		i = r.step(i)
	}
	r.conditions = combineAlternatives(r.alternatives)
	r.settle()
	return r.reading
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
	case roleOccasion:
		r.occasions = append(r.occasions, p)
	case roleUnknown, roleAside, roleEveryday, roleForeign, roleFree:
		r.ignore(i, i+1, p.role == roleUnknown || p.role == roleEveryday && len(r.pieces) == 1)
	case roleOrder:
		r.rankBy(i)
	case roleShift:
		r.shifts = append(r.shifts, p)
	case roleAny:
		if r.relaxed = append(r.relaxed, p.condition); p.order.Field != "" {
			r.rankBy(i)
		}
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
	case c.facet.isTaste():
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
	case order.Field == "" && r.order != nil:
		r.order.Direction = order.Direction
	case order.Field == "":
		r.ignore(i, i+1, false)
	case r.order == nil || *r.order == best:
		r.order = &order
	case order != best && order != *r.order:
		r.ignore(i, i+1, false)
	}
}

// ignore reports pieces[from:to], as one phrase with any ignored just before them.
func (r *reader) ignore(from, to int, mayRank bool) {
	first, last := r.pieces[from], r.pieces[to-1]
	if first.from == r.ignoredUpTo {
		r.ignored = r.ignored[:len(r.ignored)-1]
	} else {
		r.ignoredFrom = first.from
	}
	r.ignoredUpTo = last.to
	r.ignored = append(r.ignored, r.typed(r.ignoredFrom, last.to))
	if mayRank && r.items[first.from].kind == word && r.items[last.to-1].kind == word {
		r.words = append(r.words, r.phrase(first.from, last.to))
	}
}

// skipFillers is the index of the first piece from i on that matters.
func (r *reader) skipFillers(i int) int {
	for i < len(r.pieces) && slices.Contains([]role{roleFiller, roleWine, roleToo, rolePraise, roleWith, roleServing}, r.pieces[i].role) {
		i++
	}
	return i
}

// lastBeforeFillers is the index of the last piece before i that is no filler.
func (r *reader) lastBeforeFillers(i int) int {
	for i--; r.roleAt(i).isFiller(); {
		i--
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
		if !found || !r.pieces[next].condition.facet.isLike(r.pieces[i].condition.facet) {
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
	if r.wishes = append(r.wishes, r.pieces[i].wishes...); r.name == nil {
		r.name = r.pieces[i].name
	}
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
		if c, i = c.or(r.pieces[next].condition), next; c.facet == facetFood {
			c.typed = r.pieces[i].condition.typed
		}
	}
	r.add(c)
	return i + 1
}

func (r *reader) areAlternatives(i, next int, link role) bool {
	a, b := r.pieces[i].condition, r.pieces[next].condition
	switch {
	case a.negated || b.negated:
		return false
	case r.pieces[i].name != nil && r.pieces[next].name != nil:
		return true
	case !a.facet.isLike(b.facet) || a.facet == facetOther:
		return false
	case link == roleOr:
		return true
	case a.facet == facetFood:
		return false
	case a.facet.isTaste():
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
		if !found || link == roleComma || !r.pieces[following].condition.facet.isLike(r.pieces[next].condition.facet) {
			return next + 1
		}
		next = following
	}
}
