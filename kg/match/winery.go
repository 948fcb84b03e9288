package match

import (
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/gazetteer"
)

// Winery is what is known of a producer.
type Winery struct {
	Name string
	// Places are where its wines come from, as far as that is known.
	Places []*gazetteer.Place
}

// WineryKey is the blocking key: a name without Domaine, Winery, Ltd and the like. It is never
// empty for a name with a word.
func WineryKey(name string) string {
	var key strings.Builder
	for _, w := range wordsOf(name) {
		if w.class == distinctive || w.class == letter {
			key.WriteString(w.text)
		}
	}
	if key.Len() == 0 {
		return kg.Fold(name)
	}
	return key.String()
}

// CompareWineries says whether two wineries are one. Their order does not matter.
func CompareWineries(a, b Winery) Verdict {
	if kg.Fold(a.Name) == kg.Fold(b.Name) {
		return verdictOf(kg.Fold(a.Name) != "")
	}
	wordsA, wordsB := wordsOf(a.Name), wordsOf(b.Name)
	name := difference{0.99, "the same name but for words such as Domaine"}
	isOneKey := WineryKey(a.Name) == WineryKey(b.Name)
	if !isOneKey {
		name = compareWords(setOf(texts(wordsA, distinctive), texts(wordsA, letter)), setOf(texts(wordsB, distinctive), texts(wordsB, letter)))
		if name == same {
			name = difference{0.5, "the same names in another order"}
		}
	}
	estates := same
	if x, y := texts(wordsA, estate), texts(wordsB, estate); len(x) > 0 && len(y) > 0 && x[0] != y[0] {
		estates = difference{0.3, either(x[0], y[0])}
	}
	return verdictOf(isOneKey, name, estates, compareGrounds(a.Places, b.Places))
}

// compareGrounds goes by the nearest two of the wineries' places.
func compareGrounds(a, b []*gazetteer.Place) difference {
	isCountry := func(p *gazetteer.Place) bool { return p.Parent == nil }
	a, b = slices.DeleteFunc(slices.Clone(a), isCountry), slices.DeleteFunc(slices.Clone(b), isCountry)
	if len(a) == 0 || len(b) == 0 {
		return difference{0.9, "no region to compare"}
	}
	nearest := difference{0.1, "wines from other regions"}
	for _, x := range a {
		for _, y := range b {
			switch {
			case x.IsIn(y) || y.IsIn(x):
				return same
			case x.Path()[1] == y.Path()[1]:
				nearest = difference{0.5, "wines from other parts of a region"}
			}
		}
	}
	return nearest
}
