package ask

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml/nlp/text"
)

// winery reads a winery. Wineries go by all manner of ordinary words, so it takes a
// name only if the words mean nothing else, or the question marks them as a name.
func (s *scanner) winery(from, to int, before []piece) (piece, bool) {
	phrase := s.phrase(from, to)
	if s.meansNothing(from) && (to == from+1 || !s.is(from, "the")) || s.meansNothing(to-1) && !s.is(to-1, "one", "winery", "wines") {
		return piece{}, false
	}
	isMarked := s.is(from-1, "by", "from") || s.is(to, "winery", "s") || from > 0 && s.isCapitalised(from)
	// Had the Château before it been part of this name, the longer phrase would have matched.
	followsTitle := from > 0 && s.items[from-1].kind == word && coreOfName(s.items[from-1].text) == "" && !s.meansNothing(from-1)
	wineries := s.wineries(phrase)
	if len(wineries) == 0 && to > from+1 {
		wineries = s.wineriesBeginning(phrase)
	}
	if len(wineries) == 0 || followsTitle || to == from+1 && s.isInLongerName(from, before) || !s.isUnlikeOtherWords(from, to, isMarked) {
		return piece{}, false
	}
	return piece{role: roleCondition, condition: named(facetWinery, namesOf(wineries)...)}, true
}

// isInLongerName is true for the Bello of "Monte Bello" and the Silver of "Silver Oak".
func (s *scanner) isInLongerName(at int, before []piece) bool {
	if n := len(before); n > 0 && s.isCapitalised(at) && s.isCapitalised(at-1) {
		if last := before[n-1]; last.role == roleUnknown && at > 1 || last.condition.facet == facetWinery {
			return true
		}
	}
	if next := at + 1; next < len(s.items) && s.isCapitalised(next) {
		_, isTaste := s.taste(next, next+1, nil)
		_, isKeyword := s.keywords[s.items[next].text]
		return isTaste && !isKeyword
	}
	return false
}

func (s *scanner) meansNothing(at int) bool {
	p, isKeyword := s.keywords[s.items[at].text]
	return text.IsStopWord([]byte(s.items[at].text)) || isKeyword && p.role == roleFiller
}

func (s *scanner) isCapitalised(at int) bool {
	typed := s.typed(at, at+1)
	first, _ := utf8.DecodeRuneInString(typed)
	return unicode.IsUpper(first) && typed != strings.ToUpper(typed)
}

func (s *scanner) isUnlikeOtherWords(from, to int, isMarked bool) bool {
	if to == from+1 {
		return s.items[from].kind == word && (isMarked || !s.vocabulary.IsOrdinary(s.items[from].text))
	}
	for at := from; at < to; at++ {
		if s.items[at].kind == word && !s.meansNothing(at) && !s.isTasteOrPlace(at) {
			return true
		}
	}
	return isMarked && s.isCapitalised(to-1)
}

func (s *scanner) isTasteOrPlace(at int) bool {
	_, isKeyword := s.keywords[s.items[at].text]
	_, isTaste := s.taste(at, at+1, nil)
	_, isPlace := s.placeOrGrape(at, at+1)
	return isKeyword || isTaste || isPlace
}

// wineries are those named by a phrase that may leave out words such as Château and Vineyards.
func (s *scanner) wineries(phrase string) []Name {
	if exact := s.vocabulary.Find(kg.KindWinery, phrase); len(exact) > 0 {
		return exact
	}
	core := coreOfName(phrase)
	if isParticle := every(strings.Fields(core), func(word string) bool { return len(word) <= 2 }); isParticle {
		return nil
	}
	return slices.DeleteFunc(s.vocabulary.Containing(kg.KindWinery, core), func(n Name) bool {
		name := kg.Fold(n.Name)
		hasWord := func(word string) bool { return strings.Contains(name, strings.TrimSuffix(word, "s")) }
		return coreOfName(name) != core || !every(strings.Fields(phrase), hasWord)
	})
}

// wineriesBeginning are the few whose names a phrase begins: "Veuve Clicquot", "Château Lafite".
func (s *scanner) wineriesBeginning(phrase string) []Name {
	const most = 3
	if every(strings.Fields(coreOfName(phrase)), func(word string) bool { return len(word) <= 3 || s.vocabulary.IsOrdinary(word) }) {
		return nil
	}
	found := slices.DeleteFunc(s.vocabulary.Containing(kg.KindWinery, phrase), func(n Name) bool {
		return !strings.HasPrefix(kg.Fold(n.Name), phrase+" ")
	})
	if len(found) > most {
		return nil
	}
	return found
}

func coreOfName(folded string) string {
	return strings.Join(slices.DeleteFunc(strings.Fields(folded), func(word string) bool {
		return slices.Contains([]string{
			"chateau", "domaine", "domaines", "bodega", "bodegas", "weingut", "tenuta", "cantina", "vina", "maison", "vineyard",
			"vineyards", "winery", "cellars", "estate", "estates", "wines", "family",
		}, word)
	}), " ")
}
