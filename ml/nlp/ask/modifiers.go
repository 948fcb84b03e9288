package ask

import (
	"slices"

	"github.com/winegraph/winegraph/kg"
)

// foldModifiers finds the words that describe a dish or something else, and not the wine: those of
// "lemon chicken", "with grilled Italian sausage" and "my rich uncle".
func (s *scanner) foldModifiers(pieces []piece) []piece {
	pieces = slices.Clone(pieces)
	for i, noun := range pieces {
		if noun.isFood() {
			s.foldGarnishes(pieces[i+1:])
		}
		// The wine of "a white to cook with" goes in the pot, and that of "going to cook" does not.
		isForPot := s.is(noun.from+1, "cook", "making", "braising", "simmer") || s.is(noun.from+1, "make") && i+2 < len(pieces) && pieces[i+2].isFood()
		if s.is(noun.from, "to", "for") && isForPot && i > 0 && (pieces[i-1].isSubject() || pieces[i-1].role == roleWine) || s.isAddedToFood(pieces[i:]) {
			pieces[i] = s.keywords["cook with"]
			pieces[i].from, pieces[i].to, pieces[i].condition.typed = noun.from, noun.to, s.typed(noun.from, noun.from+2)
		}
		isDish := noun.isFood() || s.is(noun.from, "food", "dish", "dishes", "cuisine", "meal", "dinner", "takeout", "takeaway")
		// The light of "a light summer wine" is the wine's.
		leadsToWine := i+1 < len(pieces) && (pieces[i+1].role == roleWine || pieces[i+1].isSubject())
		if leadsToWine || !isDish && !noun.role.isAside() && noun.role != roleOccasion {
			continue
		}
		start := i
		for start > 0 && s.mayDescribe(pieces[start-1], isDish) {
			start--
		}
		lead := start - 1
		for lead > 0 && pieces[lead].role == roleFiller {
			lead--
		}
		isServed := lead >= 0 && (pieces[lead].role == roleWith || pieces[lead].role == roleServing || lead > 0 && isLink(pieces[lead].role) && pieces[lead-1].isFood())
		isOwned := start < i && s.is(pieces[start].from-1, "my", "our", "his", "her", "their")
		for j := start; j < i; j++ {
			p := pieces[j]
			food, isFood := s.food(s.phrase(p.from, p.to))
			if s.is(p.from, "spicy", "spicey", "hot", "fiery") {
				food, isFood = "spicy food", true
			}
			switch {
			case p.isFood():
			case isDish && isFood && p.role == roleCondition:
				pieces[j] = piece{role: roleCondition, from: p.from, to: p.to, condition: condition{facet: facetFood, names: []string{food}, typed: p.condition.typed}}
			case isDish && (isServed || p.condition.facet == facetDescriptor || p.role == roleUnknown || p.condition.demand() != ""):
				pieces[j] = p.as(map[bool]role{true: roleFiller, false: roleAside}[noun.isFood()])
			case isOwned || isServed && pieces[lead].role == roleServing:
				pieces[j] = p.as(roleAside)
			}
		}
	}
	return pieces
}

// isAddedToFood is true from the verb of "pour into the stew" on.
func (s *scanner) isAddedToFood(pieces []piece) bool {
	at := pieces[0].from
	return s.is(at, "put", "pour", "dump", "add", "use", "throw", "splash", "stir", "go", "goes") && (s.is(at+1, "in", "into") || s.is(at, "add") && s.is(at+1, "to")) &&
		slices.ContainsFunc(pieces[:min(len(pieces), 5)], piece.isFood)
}

// foldGarnishes sets aside the flavours that follow a dish, as in "salmon with lemon and butter".
func (s *scanner) foldGarnishes(after []piece) {
	if len(after) == 0 || !s.is(after[0].from, "with", "w", "in", "and", "&") {
		return
	}
	end := 1
	for end < len(after) && (after[end].isTaste() || after[end].isFood() || after[end].role == roleUnknown || s.is(after[end].from, "a", "and", "&", "some")) {
		end++
	}
	if end < len(after) && (after[end].role == roleWine || after[end].isSubject()) {
		return
	}
	for i, p := range after[:end] {
		if p.isTaste() {
			after[i] = p.as(roleAside)
		}
	}
}

func (s *scanner) mayDescribe(p piece, isDish bool) bool {
	isAdjective := p.condition.facet == facetPlace && s.adjective(p.from, p.to) != nil
	if !isDish {
		return p.isTaste() || isAdjective || p.order.Field == kg.ByVintage
	}
	isDiet := s.is(p.from, "vegan", "vegetarian", "gluten", "healthy", "organic")
	return p.role == roleUnknown || p.isTaste() || p.isFood() || isDiet || p.role == roleCondition && (p.condition.facet == facetPlace || p.condition.facet == facetStyle)
}
