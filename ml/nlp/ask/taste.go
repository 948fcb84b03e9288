package ask

import (
	"slices"

	"github.com/winegraph/winegraph/kg"
)

// taste reads a descriptor or a food. Many phrases can be either: "with notes of bacon", "to go with bacon".
func (s *scanner) taste(from, to int, before []piece) (piece, bool) {
	phrase := s.phrase(from, to)
	if s.isOrigin(from) && len(s.placesNamed(phrase).all()) > 0 || phrase == "chile" {
		return piece{}, false
	}
	food, isFood := s.food(phrase)
	descriptor, isDescriptor := s.descriptor(phrase)
	// A note may speak of apple pie, but "to go with apple pie" is about the meal.
	if isDescriptor && !isFood && to > from+1 && isServed(before) {
		food, isFood = s.wheel.LookupFood(s.items[to-1].text)
	}
	if isFood && isDescriptor {
		saysFlavor := s.is(from-1, "of", "like") || s.is(to, "notes", "note", "flavors", "flavor", "flavours", "aromas", "aroma")
		isFood = !saysFlavor && (isMainDish(food) || isServed(before) || s.is(to, "pairing", "pairings", "dish", "sauce"))
	}
	if s.adjective(from, to) != nil {
		// A cuisine goes by its adjective alone in "having Italian tonight" and "Indian takeout".
		isMeal := s.is(to, "takeout", "takeaway", "delivery", "cooking", "cuisine", "restaurant", "night", "feast") ||
			s.is(from-1, "with", "having", "eating", "making", "cooking", "ordering", "ordered") && (to == len(s.items) || s.items[to].kind == sign || s.is(to, "tonight", "for", "what"))
		if cuisine, isKnown := s.food(phrase + " food"); isKnown && isMeal {
			return conditionPiece(named(facetFood, cuisine)), true
		}
		if !isServed(before) && !s.is(from-1, "with") {
			return piece{}, false
		}
	}
	if isFood {
		return conditionPiece(named(facetFood, food)), true
	}
	return conditionPiece(named(facetDescriptor, descriptor)), isDescriptor
}

// food is a dish of the pairings, or else the food that the wheel's menu makes of a phrase.
func (s *scanner) food(phrase string) (string, bool) {
	if _, isPaired := s.pairings[phrase]; isPaired {
		return phrase, true
	}
	return s.wheel.LookupFood(phrase)
}

// descriptor is the graph's name for a phrase, or for the descriptor that the parser's wheel makes of it.
func (s *scanner) descriptor(phrase string) (string, bool) {
	phrases := []string{phrase}
	if i, known := s.wheel.Lookup(phrase); known {
		phrases = []string{s.wheel.Descriptors[i].Name, phrase}
	}
	for _, phrase := range phrases {
		if found := s.find(kg.KindDescriptor, phrase); len(found) > 0 {
			exact := slices.IndexFunc(found, func(n term) bool { return n.name == phrase })
			return found[max(exact, 0)].name, true
		}
	}
	return "", false
}

// inGraphTerms checks a keyword's descriptors against the graph, which may have been tagged with another wheel,
// and converts its prices.
func (s *scanner) inGraphTerms(p piece) piece {
	if p.condition = s.inCurrency(p.condition); p.opposite != nil {
		p.opposite = new(s.inGraphTerms(*p.opposite))
	}
	if p.role != roleCondition || p.condition.facet != facetDescriptor {
		return p
	}
	var known []string
	for _, name := range p.condition.names {
		if name, found := s.descriptor(name); found {
			known = append(known, name)
		}
	}
	if p.condition.names = known; len(known) == 0 {
		return piece{role: roleAside}
	}
	return p
}

// isServed reports whether the pieces end in "to go with" or "for", and perhaps words of a dish.
func isServed(before []piece) bool {
	const reach = 4
	for _, p := range slices.Backward(before[max(0, len(before)-reach):]) {
		switch {
		case p.role == roleServing:
			return true
		case p.role == roleStop, p.role == roleCondition && !p.isFood() && !p.isTaste():
			return false
		}
	}
	return false
}

// isMainDish tells the foods that people eat with wine from those that they more often taste in it.
func isMainDish(food string) bool {
	return !slices.Contains([]string{
		"bacon", "chili", "mushrooms", "truffles", "vegetables", "chocolate", "cake", "cookies", "pastries", "custard", "nuts",
		"asparagus", "popcorn", "fudge", "dark chocolate", "milk chocolate", "smoked meat", "fresh fruit", "pudding",
	}, food)
}
