package title

import (
	"slices"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/gazetteer"
)

// What speaks for a place. Each outweighs all of those below it.
const (
	asOwnName = 1 << iota
	asFirmName
	forItsGrape
	forEachWiderPlace
	forTheHint     = forEachWiderPlace << 3
	forTheBrackets = forTheHint << 1
)

// findPlace picks the place with the most that speaks for it. Namesakes that tie tell nothing.
func (r *reading) findPlace() {
	best := 0
	for i, p := range r.rest {
		if p.isRead {
			continue
		}
		var place *gazetteer.Place
		most := 0
		for _, c := range p.places {
			switch score := r.score(i, c); {
			case score > most:
				place, most = c.Place, score
			case score == most && place != nil:
				place = widerOfBoth(place, c.Place)
			}
		}
		if place != nil && (r.Place == nil || !r.Place.IsIn(place) && (most > best || place.IsIn(r.Place))) {
			r.Place, best = place, max(most, best)
		}
	}
	for i, p := range r.rest {
		if r.Place != nil && !p.isRead && p.holds(r.Place) && (!r.isInName(r.rest, i) || r.isLastBracket(p)) {
			r.rest[i].isRead = true
		}
	}
}

// widerOfBoth is the narrowest place that holds two others, or nil.
func widerOfBoth(a, b *gazetteer.Place) *gazetteer.Place {
	if a.IsIn(b) {
		return b
	}
	for a != nil && !b.IsIn(a) {
		a = a.Parent
	}
	return a
}

func (t *term) holds(place *gazetteer.Place) bool {
	return slices.ContainsFunc(t.places, func(c candidate) bool { return place.IsIn(c.Place) })
}

// score is 0 if the phrase at i does not mean the candidate.
func (r *reading) score(i int, c candidate) (score int) {
	p, within := r.rest[i], r.hints.Within
	before, after := r.before(r.rest, i), r.after(r.rest, i)
	growsTheGrape := func() bool { return len(r.Grapes) > 0 && slices.ContainsFunc(c.KnownFor(), r.Grapes[0].Is) }
	if r.isLastBracket(p) {
		score += forTheBrackets
	} else if r.isInName(r.rest, i) && (c.isVague || after == nil || !after.isFirmGrape() || !growsTheGrape()) {
		// Its grape would have vouched for it: Pride of the Barossa Shiraz.
		return 0
	}
	switch {
	case within == nil:
	case c.IsIn(within) || within.IsIn(c.Place):
		score += forTheHint
	case c.Country() != within.Country():
		return 0
	}
	hasOtherPlace := false
	for j, other := range r.rest {
		if j != i && !other.isRead && other.term != p.term && other.holds(c.Place) {
			score += forEachWiderPlace
		} else if r.isLastBracket(other) && j != i && !r.isLastBracket(p) && other.term != p.term {
			hasOtherPlace = hasOtherPlace || len(other.places) > 0
		}
	}
	if hasOtherPlace && score%forTheHint < forEachWiderPlace {
		return 0
	}
	if (c.isVague || len(p.places) > 1) && growsTheGrape() {
		score += forItsGrape
	}
	// A vague name needs another place to vouch for it, or a position that only a place has.
	standsAlone := before == nil && after == nil && (r.words[p.from].startsClause || r.isMagazineOrder && p.from == r.vintageTo)
	if !c.isVague || standsAlone || after != nil && after.is(appellation) {
		score += asFirmName
	} else if score < forItsGrape || after == unknown && score < forTheHint {
		return 0
	}
	if c.isOwnName {
		score += asOwnName
	}
	return score
}

// isLastBracket reports whether the phrase opens the brackets where a magazine puts the place.
func (r *reading) isLastBracket(p phrase) bool { return p.from == r.lastBracket && r.isMagazineOrder }

// mayMake reports whether a place's name may be on a wine of a colour.
func mayMake(place *gazetteer.Place, colour kg.Style) bool {
	return len(place.Makes) == 0 || slices.ContainsFunc(place.Makes, func(p gazetteer.Product) bool {
		return p.Style == colour || p.Style != kg.Red && p.Style != kg.White && p.Style != kg.Rose
	})
}
