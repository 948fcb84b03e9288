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
		for r.roleAt(object).isFiller() || p.role == roleFree && r.roleAt(object) == roleComma {
			object--
		}
		if r.roleAt(object) == roleCondition && !r.roleAt(object-1).negates() {
			r.pieces[object], r.pieces[i].role = r.pieces[object].negation(), roleFiller
		}
	}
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
	if floor := r.spentOver(cue); floor > 0 {
		return r.negateList(kind, floor)
	}
	unknownEnd := cue + 1
	for r.roleAt(at) == roleUnknown || r.roleAt(at).isAside() || r.roleAt(at) == roleOccasion {
		unknownEnd, at = at+1, r.skipFillers(at+1)
	}
	if unknownEnd > cue+1 {
		return r.negateUnknown(cue, unknownEnd, at)
	}
	switch r.roleAt(at) {
	case roleCondition:
		// A wine that "won't overpower the fish" goes with it.
		if r.pieces[at].isFood() && kind == roleDislike && at > cue+1 && !r.is(r.pieces[cue+1].from, "like", "want") {
			return at
		}
		// "Nothing too good under $20" keeps its budget.
		if c := r.pieces[at].condition; c.facet == facetPrice && !c.vague && ceilingOf(c.bounds) != nil && !r.onlySpends(cue+1, at) {
			r.ignore(cue, at, false)
			return at
		}
		return r.negateList(kind, at)
	case roleShift, roleOrder, roleAny, roleOther:
		r.ignore(cue, at+1, false)
		return at + 1
	}
	if at > cue+1 || r.roleAt(at) != roleComma {
		r.ignore(cue, at, false)
	}
	return at
}

// spentOver finds the price of "cannot spend a single cent over $9", whatever words lead up to it. Otherwise it is 0.
func (r *reader) spentOver(cue int) int {
	spends := false
	for i := cue + 1; r.roleAt(i) != roleStop && r.roleAt(i) != roleComma; i++ {
		p := r.pieces[i]
		if p.role == roleCondition && p.name == nil {
			return i * int(flag(spends && p.condition.facet == facetPrice && ceilingOf(p.condition.bounds) == nil))
		}
		spends = spends || r.is(p.from, "spend", "spending", "pay", "paying", "go", "going", "afford", "cost", "costs", "cent", "penny", "dime", "dollar")
	}
	return 0
}

func (r *reader) onlySpends(from, to int) bool {
	return every(r.pieces[from:to], func(p piece) bool { return r.is(p.from, "want", "to", "spend", "pay", "go", "be", "anything") })
}

// negateUnknown deals with "no sulfites", "don't appreciate oak" and "not disgustingly sweet".
func (r *reader) negateUnknown(cue, unknownEnd, next int) int {
	kind, last := r.pieces[cue].role, r.roleAt(unknownEnd-1)
	isNoun := last == roleOccasion || last == roleAside && kind != roleDislike
	switch link := r.roleAt(unknownEnd); {
	case link == roleOr && r.roleAt(r.skipFillers(unknownEnd+1)) == roleCondition,
		link == roleAnd && kind == roleWithout && r.roleAt(r.skipFillers(unknownEnd+1)) == roleCondition:
		r.ignore(cue, unknownEnd, false)
		return r.negateList(kind, r.skipFillers(unknownEnd+1))
	case r.roleAt(next) != roleCondition || r.pieces[next].condition.facet.isQuantity() && !r.pieces[next].condition.vague && ceilingOf(r.pieces[next].condition.bounds) != nil || isNoun:
		r.ignore(cue, unknownEnd, false)
		return unknownEnd
	case kind == roleDislike && next == unknownEnd || last == roleEveryday || r.pieces[next].condition.facet.isQuantity():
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
		alike := this.facet.isLike(that.facet) && !that.facet.isQuantity() || this.bounds.Eq != nil && that.bounds.Eq != nil
		goesOn := link == roleOr && (that.vague || !that.facet.isQuantity() || this.facet != that.facet && ceilingOf(that.bounds) == nil) ||
			alike && (link == roleOr || r.listEndsInOr(i)) ||
			alike && link == roleAnd && (kind != roleNot || !that.facet.isTaste() || isHeavyHanded(this) && isHeavyHanded(that)) ||
			alike && link == roleComma && kind == roleWithout && !that.facet.isTaste()
		if !goesOn {
			return i + 1
		}
		i = next
	}
}

// isHeavyHanded is true of the tastes that people dislike together: "not all butter and oak".
func isHeavyHanded(c condition) bool {
	return slices.Contains([]facet{facetOak, facetTannin, facetBody}, c.facet) && ceilingOf(c.bounds) == nil || sharesAny(c.names, []string{"butter", "vanilla", "jam"})
}

// negateOne negates pieces[i]. "No French Chardonnay" rules out the two together, and neither alone.
func (r *reader) negateOne(i int) int {
	together := []condition{r.pieces[i].condition}
	for r.roleAt(i+1) == roleCondition && r.pieces[i].condition.facet == facetPlace && r.pieces[i+1].condition.facet == facetVariety && !r.is(r.pieces[i].from-1, "non") {
		i++
		together = append(together, r.pieces[i].condition)
	}
	if len(together) > 1 {
		r.add(either(together).negation())
	} else {
		negated := r.pieces[i].negation()
		r.add(negated.condition)
		r.wishes = append(r.wishes, negated.wishes...)
	}
	return i
}
