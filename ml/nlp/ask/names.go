package ask

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/gazetteer"
	"github.com/winegraph/winegraph/ml/nlp/text"
)

// spellings are a phrase as typed and, if that differs, in the singular: "Rieslings".
func (s *scanner) spellings(from, to int) []string {
	phrase := s.phrase(from, to)
	if singular := string(text.Singular([]byte(phrase))); singular != phrase && len(s.items[to-1].text) > 3 {
		return []string{phrase, singular, strings.TrimSuffix(phrase, "s")}
	}
	return []string{phrase}
}

func (s *scanner) demonym(from, to int) (string, bool) {
	for _, spelling := range s.spellings(from, to) {
		if country := gazetteer.BuiltIn().PlaceOfAdjective(spelling); country != nil && country.Parent == nil {
			return country.Name, true
		}
	}
	return "", false
}

// placeOrGrape reads a place or a variety. One that is well known counts even if the graph lacks
// it: no wine is a truer answer to "from Japan" than a wine from France.
func (s *scanner) placeOrGrape(from, to int) (piece, bool) {
	if country, found := s.demonym(from, to); found {
		return piece{role: roleCondition, condition: countries(country)}, true
	}
	if s.is(from, "us") && s.typed(from, from+1) != "US" && !s.is(from-1, "from") || s.isPlaceAndStyle(from, to) {
		return piece{}, false
	}
	for _, phrase := range s.spellings(from, to) {
		places, grapes := s.places(phrase), s.vocabulary.Find(kg.KindVariety, phrase)
		switch known, grape := gazetteer.BuiltIn().PlacesNamed(phrase), gazetteer.BuiltIn().GrapeNamed(phrase); {
		case len(grapes) > 0 && (len(places) == 0 || wineCount(grapes) > wineCount(places) && !s.is(from-1, "from", "in")):
			return piece{role: roleCondition, condition: named(facetVariety, namesOf(grapes)...)}, true
		case len(places) > 0:
			return placePiece(places), true
		case len(known) == 1 && len(known[0].Vague) == 0:
			return placePiece([]Name{{Name: known[0].Name, Level: known[0].Level(), Within: []string{known[0].Country().Name}}}), true
		case grape != nil && len(grape.Vague) == 0:
			return piece{role: roleCondition, condition: named(facetVariety, grape.Name)}, true
		}
	}
	return piece{}, false
}

// isPlaceAndStyle keeps "Portuguese red" from being read as the catch-all variety of that name.
func (s *scanner) isPlaceAndStyle(from, to int) bool {
	_, isDemonym := s.demonym(from, from+1)
	return isDemonym && to == from+2 && s.keywords[s.items[to-1].text].condition.facet == facetStyle
}

func placePiece(places []Name) piece {
	p := piece{role: roleCondition, condition: named(facetPlace, namesOf(places)...)}
	p.condition.onlyCountries = every(places, func(n Name) bool { return n.Level == kg.Country })
	for _, place := range places {
		p.within = append(p.within, place.Within...)
	}
	return p
}

// places are the regions that a phrase names or is short for. Sources file Chianti Classico
// beside Chianti, not within it, and Sardinia as "Sicily & Sardinia"; and people say Brunello
// for Brunello di Montalcino.
func (s *scanner) places(phrase string) []Name {
	exact := s.vocabulary.Find(kg.KindRegion, phrase)
	if slices.ContainsFunc(exact, func(n Name) bool { return n.Level != kg.Area }) || isGenericPlaceWord(phrase) {
		return exact
	}
	places := exact
	for _, longer := range s.vocabulary.Containing(kg.KindRegion, phrase) {
		rest, starts := strings.CutPrefix(kg.Fold(longer.Name), phrase+" ")
		next, _, _ := strings.Cut(rest, " ")
		isInside := slices.ContainsFunc(exact, func(n Name) bool { return slices.Contains(longer.Within, n.Name) })
		// Napa-Sonoma is two places, and no part of Napa.
		isPart := len(exact) > 0 && strings.Count(longer.Name, "-") == strings.Count(exact[0].Name, "-")
		isHalf := strings.HasSuffix(strings.ToLower(longer.Name), " & "+phrase)
		if starts && !isInside && isPart || len(exact) == 0 && (isHalf || starts && endsShortName(next)) {
			places = append(places, longer)
		}
	}
	return places
}

func endsShortName(word string) bool {
	return slices.Contains([]string{
		"di", "d", "de", "del", "della", "du", "valley", "vale", "hills", "county", "coast", "province", "peninsula", "highlands",
		"mountains", "district", "classico", "superiore", "wa", "or",
	}, word)
}

func isGenericPlaceWord(phrase string) bool {
	return text.IsStopWord([]byte(phrase)) || slices.Contains([]string{
		"north", "south", "east", "west", "central", "cote", "cotes", "coteaux", "costa", "vin", "valle", "val", "terre", "terra",
		"colli", "monte", "campo", "tierra", "high", "fair", "paradise", "spring", "river", "lake", "blanc", "saint", "santa", "san",
	}, phrase)
}

// taster reads a taster's whole name or, after "reviewed by", a part of it.
func (s *scanner) taster(from, to int) (piece, bool) {
	tasters := s.vocabulary.Find(kg.KindTaster, s.phrase(from, to))
	if len(tasters) == 0 && s.is(from-1, "by", "to") && s.is(from-2, "reviewed", "rated", "tasted", "scored", "according") {
		tasters = s.vocabulary.Containing(kg.KindTaster, s.phrase(from, to))
	}
	return piece{role: roleCondition, condition: named(facetTaster, namesOf(tasters)...)}, len(tasters) > 0
}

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

func namesOf(found []Name) []string {
	all := make([]string, len(found))
	for i, n := range found {
		all[i] = n.Name
	}
	return kg.Distinct(all)
}

func wineCount(found []Name) (count int) {
	for _, n := range found {
		count += n.Wines
	}
	return count
}
