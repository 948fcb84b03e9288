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
	food, isFood := s.wheel.LookupFood(phrase)
	descriptor, isDescriptor := s.descriptor(phrase)
	// A note may speak of apple pie, but "to go with apple pie" is about the meal.
	if isDescriptor && !isFood && to > from+1 && isServed(before) {
		food, isFood = s.wheel.LookupFood(s.items[to-1].text)
	}
	if isFood && isDescriptor {
		saysFlavor := s.is(from-1, "of", "like") || s.is(to, "notes", "note", "flavors", "flavor", "flavours", "aromas", "aroma")
		isFood = !saysFlavor && (isMainDish(food) || isServed(before))
	}
	if place := s.adjective(from, to); place != nil && !isServed(before) && !s.is(from-1, "with") {
		return piece{}, false
	}
	if isFood {
		return piece{role: roleCondition, condition: named(facetFood, food)}, true
	}
	return piece{role: roleCondition, condition: named(facetDescriptor, descriptor)}, isDescriptor
}

// descriptor is the graph's name for a phrase, or for the descriptor that the parser's wheel makes of it.
func (s *scanner) descriptor(phrase string) (string, bool) {
	phrases := []string{phrase}
	if i, known := s.wheel.Lookup(phrase); known {
		phrases = []string{s.wheel.Descriptors[i].Name, phrase}
	}
	for _, phrase := range phrases {
		if found := s.vocabulary.Find(kg.KindDescriptor, phrase); len(found) > 0 {
			exact := slices.IndexFunc(found, func(n Name) bool { return n.Name == phrase })
			return found[max(exact, 0)].Name, true
		}
	}
	return "", false
}

// inGraphTerms checks a keyword's descriptors against the graph, which may have been tagged with another wheel.
func (s *scanner) inGraphTerms(p piece) piece {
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
		case p.role == roleStop, p.role == roleCondition && p.condition.facet != facetFood && p.condition.facet != facetDescriptor:
			return false
		}
	}
	return false
}

// isMainDish tells the foods that people eat with wine from those that they more often taste in it.
func isMainDish(food string) bool {
	return !slices.Contains([]string{
		"bacon", "chili", "mushrooms", "truffles", "vegetables", "chocolate", "cake", "cookies", "pastries", "custard", "nuts",
	}, food)
}

// classicStyles are what is usually poured with a food, for the many notes that name no food.
func classicStyles(food string) []kg.Style {
	switch food {
	case "steak", "beef", "lamb", "red meat", "meat", "grilled meat", "roast", "burger", "meatballs", "stew", "ribs", "game",
		"wild boar", "game birds", "duck", "sausage", "barbecue", "ragu", "lasagna", "pizza", "tomato sauce", "hard cheese",
		"mushrooms", "truffles", "chili", "bacon", "eggplant", "beans":
		return []kg.Style{kg.Red}
	case "fish", "seafood", "shellfish", "oysters", "clams", "scallops", "shrimp", "lobster", "crab", "calamari", "caviar",
		"sushi", "ceviche", "sardines", "fried food", "goat cheese", "soft cheese", "fondue", "pesto", "cream sauce", "eggs":
		return []kg.Style{kg.White, kg.Sparkling}
	case "salmon", "tuna", "salad", "appetizers", "vegetables", "picnic", "paella", "spicy food", "curry", "asian food",
		"chinese food", "thai food", "indian food":
		return []kg.Style{kg.White, kg.Rose, kg.Sparkling}
	case "dessert", "chocolate", "cake", "cookies", "pastries", "custard", "ice cream", "fresh fruit", "nuts", "blue cheese", "foie gras":
		return []kg.Style{kg.Dessert, kg.Fortified}
	}
	return []kg.Style{kg.Red, kg.White, kg.Rose}
}

// withClassicStyles widens a food to the wines that a note recommends with it, or that suit it by custom.
func withClassicStyles(food condition) condition {
	styles := named(facetStyle, kg.Strings[string](classicStyles(food.names[0]))...)
	for _, name := range food.names[1:] {
		styles = styles.or(named(facetStyle, kg.Strings[string](classicStyles(name))...))
	}
	return either([]condition{food}, []condition{styles})
}
