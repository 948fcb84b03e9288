package ask

import (
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/gazetteer"
	"github.com/winegraph/winegraph/kg/match"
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

// meanings are the places or the grapes that a phrase may stand for. A vague one needs support,
// since the phrase is also a common word or another name, or only a source has used it.
type meanings struct{ sure, vague []term }

func (m *meanings) add(name term, isVague bool) {
	if isVague {
		m.vague = append(m.vague, name)
	} else {
		m.sure = append(m.sure, name)
	}
}

// addUnlisted adds the terms that only a source has named. They are as sure as their namesakes.
func (m *meanings) addUnlisted(found []term) {
	for _, name := range found {
		if !name.inGazetteer {
			m.add(name, len(m.sure) == 0)
		}
	}
}

func (m meanings) all() []term { return slices.Concat(m.sure, m.vague) }

// supported are the meanings that count. Vague ones do if there is no other, and the question marks
// the phrase as a name, or else the graph has more wines of them than of a winery called so.
func (s *scanner) supported(m meanings, phrase string, isMarked bool) []term {
	if len(m.sure) > 0 || len(m.vague) == 0 {
		return m.sure
	}
	isCalledSo := func(winery *kg.Term) bool { return match.WineryKey(winery.Name) == match.WineryKey(phrase) }
	wines, rivals := wineCount(m.vague), wineCount(mapped(filtered(s.graph.TermsContaining(kg.KindWinery, phrase), isCalledSo), s.termOf))
	if isMarked && (wines > 0 || rivals == 0) || wines > rivals && !s.isOrdinary(phrase) {
		return m.vague
	}
	return nil
}

// isOrigin is true after the "from" or "in" that brings in a place: "in Cassis", but not "rich in cassis".
func (s *scanner) isOrigin(at int) bool {
	if s.is(at-1, "the") {
		return s.is(at-2, "from", "in") && s.isCapitalised(at)
	}
	return s.is(at-1, "from") || s.is(at-1, "in") && s.isCapitalised(at)
}

func (s *scanner) adjective(from, to int) *gazetteer.Place {
	for _, spelling := range s.spellings(from, to) {
		if place := s.question.Gazetteer.PlaceOfAdjective(spelling); place != nil {
			return place
		}
	}
	return nil
}

// placeOrGrape reads a place or a variety. One that the gazetteer knows counts even if the graph
// lacks it: no wine is a truer answer to "from Japan" than a wine from France.
func (s *scanner) placeOrGrape(from, to int) (piece, bool) {
	isList := slices.ContainsFunc(s.items[from:to], func(it item) bool { return it.text == "," || it.text == "/" || it.text == "(" })
	if s.is(from, "us") && s.typed(from, from+1) != "US" && !s.is(from-1, "from", "the") || s.isPlaceAndStyle(from, to) {
		return piece{}, false
	}
	isOrigin := s.isOrigin(from)
	for _, phrase := range s.spellings(from, to) {
		meant := s.placesNamed(phrase)
		places := s.supported(meant, phrase, isOrigin)
		if isList && len(places) == 0 {
			continue
		}
		if p, found := s.grapeShare(phrase); found {
			return p, true
		}
		grapes := s.supported(s.grapesNamed(phrase), phrase, s.is(to, "grape", "grapes"))
		isPlace := isOrigin || len(meant.sure) > 0 && wineCount(places) > 0 || wineCount(places) >= wineCount(grapes)
		if len(places) > 0 && isPlace {
			p := s.placePiece(places)
			if wineCount(grapes) > 0 {
				// Whoever wants no Prosecco wants neither the place nor the grape.
				p.opposite = new(conditionPiece(p.condition.or(named(facetVariety, namesOf(grapes)...)).negation()))
			}
			return p, true
		}
		if len(grapes) > 0 {
			return conditionPiece(named(facetVariety, namesOf(grapes)...)), true
		}
	}
	if place := s.adjective(from, to); place != nil && !isList {
		return s.placePiece([]term{s.inGraph(place)}), true
	}
	return piece{}, false
}

// isPlaceAndStyle keeps "Portuguese red" from being read as the catch-all variety of that name.
func (s *scanner) isPlaceAndStyle(from, to int) bool {
	return to == from+2 && s.keywords[s.items[to-1].text].condition.facet == facetStyle && s.adjective(from, from+1) != nil
}

// taster reads a taster's whole name or, after "reviewed by", a part of it.
func (s *scanner) taster(from, to int) (piece, bool) {
	tasters := s.find(kg.KindTaster, s.phrase(from, to))
	if len(tasters) == 0 && s.is(from-1, "by", "to") && s.is(from-2, "reviewed", "rated", "tasted", "scored", "according") {
		tasters = mapped(s.graph.TermsContaining(kg.KindTaster, s.phrase(from, to)), s.termOf)
	}
	return conditionPiece(named(facetTaster, namesOf(tasters)...)), len(tasters) > 0
}
