package wheel

import (
	"slices"

	"github.com/winegraph/winegraph/ml/nlp/text"
)

// menu is the vocabulary of foods, which is the same for every wheel.
type menu struct {
	terms *phrases
	foods []food
}

type food struct {
	// name is empty for a word such as "dish", which shows that food is meant and names none.
	name string
	// alsoFlavor marks a food that wines are also said to taste of.
	alsoFlavor bool
}

func newMenu(words lexicon) *menu {
	m := &menu{terms: newPhrases(words)}
	section := ""
	for _, line := range contentLines(foodList) {
		if line[0] == '[' {
			section = line
			continue
		}
		name, terms := cut(line, ":")
		value := len(m.foods)
		if section == "[not foods]" {
			value = ignored
		}
		for _, term := range append(text.Phrases(name), text.Phrases(terms)...) {
			m.terms.add(term, value)
		}
		if section == "[meals]" {
			name = ""
		}
		m.foods = append(m.foods, food{name, section == "[also flavors]"})
	}
	return m
}

// Foods names the foods that a note recommends with the wine, each once, in the note's order.
// "Pair with bacon" names one; "smells of bacon" does not.
func (w *Wheel) Foods(note string) []string {
	_, foods := w.MatchWithFoods(note)
	return foods
}

func (m *menu) names(tokens []text.Token, pairings []pairing) (names []string) {
	for _, pairing := range pairings {
		for i, hit := range pairing.foods {
			name := m.foods[hit.value].name
			// The "roast" of "roast lamb" says how it is cooked.
			if rest := pairing.foods[i+1:]; name == "roast" && len(rest) > 0 && rest[0].from == hit.to &&
				tokens[hit.to].Break <= text.Space && m.foods[rest[0].value].name != "" {
				continue
			}
			if name != "" && !pairing.negated && !tokens[hit.from].Negated && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}

// LookupFood gives the name of the food that a phrase stands for: "steak" for "rib-eyes".
func (w *Wheel) LookupFood(phrase string) (string, bool) {
	value, found := w.menu.terms.lookup(phrase)
	if !found || value == ignored {
		return "", false
	}
	name := w.menu.foods[value].name
	return name, name != ""
}
