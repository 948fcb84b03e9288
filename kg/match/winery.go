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
	if words := wineryWords(wordsOf(name)); words != nil {
		return strings.Join(words, "")
	}
	return kg.Fold(name)
}

func wineryWords(words []word) []string { return texts(words, distinctive, common, letter) }

// CompareWineries says whether two wineries are one. Their order does not matter.
func CompareWineries(a, b Winery) Verdict {
	if kg.Fold(a.Name) == kg.Fold(b.Name) {
		return verdictOf(kg.Fold(a.Name) != "")
	}
	wordsA, wordsB := wordsOf(a.Name), wordsOf(b.Name)
	name := difference{0.99, "the same name but for words such as Domaine"}
	isOneKey := WineryKey(a.Name) == WineryKey(b.Name)
	if !isOneKey {
		name = compareWords(setOf(wineryWords(wordsA)), setOf(wineryWords(wordsB)))
		if name == same {
			name = difference{0.5, "the same names in another order"}
		}
	}
	x, y := texts(wordsA, estate), texts(wordsB, estate)
	estates := same
	if len(x) > 0 && len(y) > 0 && x[0] != y[0] {
		estates = difference{0.3, either(x[0], y[0])}
	}
	// Many estates share a name of one word, and Bordeaux has several châteaux of most names.
	hasNamesakes := len(x)+len(y) > 0 && len(texts(wordsA, distinctive)) < 2 && len(texts(wordsB, distinctive)) < 2 ||
		slices.Contains(x, "chateau") || slices.Contains(y, "chateau")
	if isOneKey && len(x)+len(y) == 0 && len(wineryWords(wordsA)) == 1 && len(wineryWords(wordsB)) == 1 && (wordsA[0].class == particle) != (wordsB[0].class == particle) {
		name = difference{0.5, "an article in one only"} // Sources drop Domaine, but seldom the La of La Torre.
	}
	return verdictOf(isOneKey, name, estates, compareRegions(a.Places, b.Places, hasNamesakes))
}

// compareRegions goes by the nearest two of the wineries' places.
func compareRegions(a, b []*gazetteer.Place, hasNamesakes bool) difference {
	nearby := 0.92
	if hasNamesakes {
		nearby = 0.5
	}
	isCountry := func(p *gazetteer.Place) bool { return p.Parent == nil }
	a, b = slices.DeleteFunc(slices.Clone(a), isCountry), slices.DeleteFunc(slices.Clone(b), isCountry)
	if len(a) == 0 || len(b) == 0 {
		return difference{nearby, "no region to compare"}
	}
	// Any château may sell some wine as Bordeaux, so that says little of where it is.
	isGeneric := func(p *gazetteer.Place) bool { return strings.HasPrefix(p.Name, "Bordeaux") }
	if ownA, ownB := slices.DeleteFunc(slices.Clone(a), isGeneric), slices.DeleteFunc(slices.Clone(b), isGeneric); len(ownA) > 0 && len(ownB) > 0 {
		a, b = ownA, ownB
	}
	isWithin := func(narrow, wide *gazetteer.Place) bool {
		return narrow.IsIn(wide) && isGeneric(narrow) == isGeneric(wide)
	}
	nearest := difference{0.1, "wines from other regions"}
	for _, x := range a {
		for _, y := range b {
			switch {
			case isWithin(x, y) || isWithin(y, x):
				return same
			case x.Path()[1] == y.Path()[1]:
				nearest = difference{nearby, "wines from other parts of a region"}
			}
		}
	}
	return nearest
}
