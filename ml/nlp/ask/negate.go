package ask

import "slices"

// negateBackwards moves a negation that follows its object in front of it: "oak-free", "Merlot is not my thing".
func (r *reader) negateBackwards() {
	for i, p := range r.pieces {
		dangles := p.role.negates() && slices.Contains([]role{roleStop, roleComma}, r.roleAt(r.skipFillers(i+1)))
		if p.role != roleFree && !dangles {
			continue
		}
		object := i - 1
		for r.roleAt(object) == roleFiller || p.role == roleFree && r.roleAt(object) == roleComma {
			object--
		}
		if r.roleAt(object) == roleCondition && !r.roleAt(object-1).negates() {
			r.pieces[object], r.pieces[i].role = r.pieces[object].negation(), roleFiller
		}
	}
}

func (p piece) negation() piece {
	negated := piece{role: p.role, from: p.from, to: p.to, condition: p.condition.negation()}
	if p.opposite != nil {
		negated.condition = *p.opposite
	}
	return negated
}

// negate reads the negation at pieces[cue] and what it governs. Where its reach is in doubt, the
// words are ignored and reported, since either guess could invert what was asked.
func (r *reader) negate(cue int) int {
	kind := r.pieces[cue].role
	at := r.skipFillers(cue + 1)
	// "Not" after "don't" undoes it, but "no" before "without" or "not" may just be an answer.
	if r.roleAt(at).negates() {
		if r.is(r.pieces[cue].from, "no") {
			return at
		}
		if object := r.skipFillers(at + 1); r.roleAt(object) == roleCondition && kind != roleWithout && r.roleAt(at) == roleWithout {
			return object
		}
		at = r.skipFillers(at + 1)
	}
	unknownEnd := cue + 1
	for r.roleAt(at) == roleUnknown || r.roleAt(at) == roleAside {
		unknownEnd, at = at+1, r.skipFillers(at+1)
	}
	if unknownEnd > cue+1 {
		return r.negateUnknown(cue, unknownEnd, at)
	}
	switch r.roleAt(at) {
	case roleCondition:
		return r.negateList(kind, at)
	case roleShift, roleOrder, roleAny, roleOther, roleLike:
		r.ignore(cue, at+1, false)
		return at + 1
	}
	if at > cue+1 || r.roleAt(at) != roleComma {
		r.ignore(cue, at, false)
	}
	return at
}

// negateUnknown deals with "no sulfites", "don't appreciate oak" and "not disgustingly sweet".
func (r *reader) negateUnknown(cue, unknownEnd, next int) int {
	kind := r.pieces[cue].role
	switch link := r.roleAt(unknownEnd); {
	case link == roleOr && r.roleAt(r.skipFillers(unknownEnd+1)) == roleCondition,
		link == roleAnd && kind == roleWithout && r.roleAt(r.skipFillers(unknownEnd+1)) == roleCondition:
		r.ignore(cue, unknownEnd, false)
		return r.negateList(kind, r.skipFillers(unknownEnd+1))
	case r.roleAt(next) != roleCondition || r.pieces[next].condition.facet.isNumeric() || r.roleAt(unknownEnd-1) == roleAside && kind != roleDislike:
		r.ignore(cue, unknownEnd, false)
		return unknownEnd
	case kind == roleDislike && next == unknownEnd && r.roleAt(unknownEnd-1) == roleUnknown:
		r.ignore(r.skipFillers(cue+1), unknownEnd, false)
		return r.negateList(kind, next)
	}
	r.ignore(cue, next+1, false)
	return next + 1
}

// negateList negates pieces[i] and the rest of its list: "no oak, butter or vanilla", but not the
// fruit of "not oaky and fruity" or the price of "not oaky under $30".
func (r *reader) negateList(kind role, i int) int {
	for {
		i = r.negateOne(i)
		next, link, found := r.nextInList(i)
		if !found {
			return i + 1
		}
		this, that := r.pieces[i].condition, r.pieces[next].condition
		alike := this.facet == that.facet && !that.facet.isNumeric() || this.bounds.Eq != nil && that.bounds.Eq != nil
		goesOn := link == roleOr && (that.vague || !that.facet.isNumeric() || this.facet.isNumeric() && this.facet != that.facet) ||
			alike && (link == roleOr || r.listEndsInOr(i)) ||
			alike && link == roleAnd && (kind != roleNot || that.facet != facetDescriptor) ||
			alike && link == roleComma && kind == roleWithout && that.facet != facetDescriptor
		if !goesOn {
			return i + 1
		}
		i = next
	}
}

// negateOne negates pieces[i]. "No French Chardonnay" rules out the two together, and neither alone.
func (r *reader) negateOne(i int) int {
	together := []condition{r.pieces[i].condition}
	for r.roleAt(i+1) == roleCondition && r.pieces[i].condition.facet == facetPlace && r.pieces[i+1].condition.facet == facetVariety {
		i++
		together = append(together, r.pieces[i].condition)
	}
	if len(together) > 1 {
		r.add(either(together).negation())
	} else {
		r.add(r.pieces[i].negation().condition)
		// Most notes of a sweet wine take its sweetness for granted.
		if c := r.pieces[i].condition; c.facet == facetDescriptor && !c.negated && slices.Contains(c.names, "sweet") {
			r.wishes = append(r.wishes, named(facetDescriptor, "dry"))
		}
	}
	return i
}
