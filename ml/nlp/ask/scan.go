package ask

import (
	"fmt"
	"slices"
	"strings"

	"github.com/winegraph/winegraph/ml/nlp/text"
)

const (
	maxPhraseItems = 10
	maxMendedWords = 8
)

// scanner cuts one question into pieces.
type scanner struct {
	*Parser
	vocabulary Vocabulary
	question   Question
	items      []item
}

func (s *scanner) wordCount() (count int) {
	for _, it := range s.items {
		if it.kind != sign {
			count++
		}
	}
	return count
}

// is reports whether items[i] exists and is one of the texts.
func (s *scanner) is(i int, texts ...string) bool {
	return i >= 0 && i < len(s.items) && slices.Contains(texts, s.items[i].text)
}

func (s *scanner) phrase(from, to int) string {
	texts := make([]string, to-from)
	for i, it := range s.items[from:to] {
		texts[i] = it.text
	}
	return strings.Join(texts, " ")
}

// typed is items[from:to] as the asker wrote them.
func (s *scanner) typed(from, to int) string {
	return s.question.Text[s.items[from].start:s.items[to-1].end]
}

// scanMending scans, mending each unknown word whose cure would be understood. It also says what it mended.
func (s *scanner) scanMending() (pieces []piece, mended []string) {
	pieces = s.scan(0, len(s.items))
	tried := 0
	for _, p := range pieces {
		if p.role != roleUnknown || s.items[p.from].kind != word {
			continue
		}
		if tried++; tried <= maxMendedWords && s.mend(p.from) {
			mended = append(mended, fmt.Sprintf("%q read as %q", s.typed(p.from, p.to), s.items[p.from].text))
		}
	}
	if len(mended) > 0 {
		pieces = s.scan(0, len(s.items))
	}
	return pieces, mended
}

func (s *scanner) mend(at int) bool {
	const reach = 3
	typo := s.items[at].text
	for _, cure := range s.vocabulary.Mend(typo) {
		if !isLikelyTypo(typo, cure) {
			continue
		}
		s.items[at].text = cure
		for _, p := range s.scan(max(0, at-reach), at+1) {
			if p.from <= at && at < p.to && p.role != roleUnknown && p.role != roleAside && p.condition.facet != facetWinery {
				return true
			}
		}
	}
	s.items[at].text = typo
	return false
}

// isLikelyTypo is wary of short words, where one changed letter makes another word: gift, lift.
func isLikelyTypo(typo, cure string) bool {
	const short = 5
	if len(typo) > short {
		return typo[0] == cure[0]
	}
	sorted := func(word string) []byte { return slices.Sorted(slices.Values([]byte(word))) }
	return typo[0] == cure[0] && (len(cure) > len(typo) || slices.Equal(sorted(typo), sorted(cure)))
}

// scan finds the pieces that start in items[from:to], taking the longest at each step.
func (s *scanner) scan(from, to int) []piece {
	var pieces []piece
	for at := from; at < to; {
		p := s.pieceAt(at, pieces)
		p.from, p.condition.typed = at, s.typed(at, p.to)
		pieces, at = append(pieces, p), p.to
	}
	return pieces
}

func (s *scanner) pieceAt(at int, before []piece) piece {
	stated, isQuantity := s.quantityAt(at)
	for to := min(len(s.items), at+maxPhraseItems); to > max(at, stated.to); to-- {
		if p, found := s.phrasePiece(at, to, before); found {
			p.to = to
			return p
		}
	}
	if isQuantity {
		return stated
	}
	if it := s.items[at]; it.kind == sign || text.IsStopWord([]byte(it.text)) {
		return piece{role: roleFiller, to: at + 1}
	}
	return piece{role: roleUnknown, to: at + 1}
}

// phrasePiece tries each reading of items[from:to], the surest first.
func (s *scanner) phrasePiece(from, to int, before []piece) (piece, bool) {
	phrase := s.phrase(from, to)
	if phrase == "too" && (to == len(s.items) || s.items[to].kind == sign) {
		return piece{role: roleAlso}, true
	}
	// The Lot of "from Lot" is a place, though a lot is not.
	if p, found := s.keywords[phrase]; found && (!s.isOrigin(from) || !s.isCapitalised(from) || len(s.placesNamed(phrase).all()) == 0) {
		return s.inGraphTerms(p), true
	}
	if countries := s.countriesIn(phrase); len(countries) > 0 {
		return s.placePiece(countries), true
	}
	hasOnly := func(signs ...string) bool {
		return every(s.items[from:to], func(it item) bool { return it.kind != sign || slices.Contains(signs, it.text) })
	}
	switch {
	case s.items[from].kind == sign || s.items[to-1].kind == sign || !hasOnly("&", ",", "/", "(", "%"):
		return piece{}, false
	case !hasOnly("&"):
		return s.placeOrGrape(from, to)
	}
	if p, found := s.taster(from, to); found {
		return p, true
	}
	if p, found := s.taste(from, to, before); found {
		return p, true
	}
	if p, found := s.placeOrGrape(from, to); found {
		return p, true
	}
	return s.winery(from, to, before)
}

func every[T any](values []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(values, func(value T) bool { return !holds(value) })
}
