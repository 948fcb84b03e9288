package wheel

import (
	"slices"

	"github.com/winegraph/winegraph/ml/text"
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

func newMenu() *menu {
	m := &menu{terms: newPhrases()}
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
	s := w.borrow()
	defer w.scratch.Put(s)
	tokens := s.tokenizer.Split(note)
	text.MarkNegated(tokens)
	var names []string
	for _, pairing := range w.menu.pairings(s, note, tokens) {
		for _, hit := range pairing.foods {
			name := w.menu.foods[hit.value].name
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
