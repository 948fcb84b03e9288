package ask

import (
	"fmt"
	"slices"

	"github.com/winegraph/winegraph/kg"
)

// mendAll mends each unknown word whose cure would be understood, and scans the result. If the
// last word may be unfinished, it completes that.
func (s *scanner) mendAll(isTyping bool) []piece {
	const mostTried = 8
	pieces := s.scan(0, len(s.items))
	for i, tried := 0, 0; i < len(pieces) && tried < mostTried; i++ {
		p := pieces[i]
		it := s.items[p.from]
		isOpen := isTyping && it.end == len(s.question.Text) && p.role != roleCondition
		if it.kind != word || p.role != roleUnknown && !isOpen {
			continue
		}
		if tried++; s.join(p.from) || s.mend(p, isOpen) {
			s.items[p.from].isMended, pieces = true, s.scan(0, len(s.items))
			i = slices.IndexFunc(pieces, func(mended piece) bool { return p.from < mended.to })
		}
	}
	return pieces
}

// join makes one word of "chateau neuf".
func (s *scanner) join(at int) bool {
	if at+1 == len(s.items) || s.items[at+1].kind != word {
		return false
	}
	apart, joined := s.items, s.items[at]
	joined.text, joined.end = joined.text+apart[at+1].text, apart[at+1].end
	if s.graph.InNames(joined.text) == 0 {
		return false
	}
	if s.items = slices.Concat(apart[:at], []item{joined}, apart[at+2:]); !s.pieceAround(at).isSubject() {
		s.items = apart
	}
	return len(s.items) < len(apart)
}

// mend changes a word that the graph has more than a few times only to complete a longer name, as in
// "pino grigio", or to one that is a hundred times as common.
func (s *scanner) mend(unknown piece, isOpen bool) bool {
	const rare, dwarfed, mostCures = 3, 100, 8
	at := unknown.from
	typo := s.items[at].text
	own := s.titled(typo) + s.graph.InNotes(typo)
	isRare := own <= rare && unknown.role == roleUnknown
	try := func(cures []string, fits func(cure string, p piece) bool) bool {
		for _, cure := range cures[:min(len(cures), mostCures)] {
			if s.items[at].text = cure; fits(cure, s.pieceAround(at)) {
				return true
			}
		}
		s.items[at].text = typo
		return false
	}
	completes := func(_ string, p piece) bool { return p.role == roleCondition && (isRare || p.to-p.from > 1) }
	isKnown := func(cure string, p piece) bool {
		return p.role != roleUnknown && p.role != roleForeign && isLikelyTypo(typo, cure)
	}
	isName := func(cure string, p piece) bool {
		return p.isSubject() && (completes(cure, p) || s.graph.InNames(cure) > dwarfed*own && len(s.graph.Resolve(kg.KindWinery, typo)) == 0)
	}
	return isOpen && try(s.graph.Completions(typo), completes) || isRare && try(s.graph.Cures(typo), isKnown) ||
		unknown.role == roleUnknown && try(s.graph.Soundalikes(typo), isName)
}

// pieceAround scans again from a little before items[at].
func (s *scanner) pieceAround(at int) piece {
	const reach = 3
	pieces := s.scan(max(0, at-reach), at+1)
	return pieces[len(pieces)-1]
}

// isLikelyTypo is wary of short words, where one changed letter makes another word: gift, lift.
func isLikelyTypo(typo, cure string) bool {
	const short = 5
	if len(typo) > short {
		return typo[0] == cure[0] && len(cure) >= len(typo)-1
	}
	sorted := func(word string) []byte { return slices.Sorted(slices.Values([]byte(word))) }
	return typo[0] == cure[0] && (len(cure) > len(typo) || slices.Equal(sorted(typo), sorted(cure)))
}

func (s *scanner) noteMended(typed, cure string) {
	s.mended = append(s.mended, fmt.Sprintf("%q read as %q", typed, cure))
}
