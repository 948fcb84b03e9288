package ask

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/index"
	"github.com/winegraph/winegraph/ml/nlp/text"
)

const maxPhraseItems = 10

// scanner cuts one question into pieces.
type scanner struct {
	*Parser
	question Question
	graph    *index.Snapshot
	items    []item
	// names are the pieces that have been settled as the names of wines.
	names []piece
	// mended tells the asker of each typo.
	mended []string
}

func (p *Parser) newScanner(q Question) (*scanner, error) {
	if len(q.Text) > MaxQuestionBytes {
		return nil, kg.Errorf(kg.LimitExceeded, "a question takes up to %d bytes", MaxQuestionBytes)
	}
	s := &scanner{Parser: p, question: q, graph: q.Graph, items: lex(q.Text)}
	if count(s.items, func(it item) bool { return it.kind != sign }) > MaxQuestionWords {
		return nil, kg.Errorf(kg.LimitExceeded, "a question takes up to %d words", MaxQuestionWords)
	}
	return s, nil
}

// is reports whether items[i] exists and is one of the texts.
func (s *scanner) is(i int, texts ...string) bool {
	return i >= 0 && i < len(s.items) && slices.Contains(texts, s.items[i].text)
}

func (s *scanner) phrase(from, to int) string {
	return strings.Join(mapped(s.items[from:to], func(it item) string { return it.text }), " ")
}

// typed is items[from:to] as the asker wrote them.
func (s *scanner) typed(from, to int) string {
	return s.question.Text[s.items[from].start:s.items[to-1].end]
}

func (s *scanner) isCapitalised(at int) bool {
	typed := s.typed(at, at+1)
	first, _ := utf8.DecodeRuneInString(typed)
	return unicode.IsUpper(first) && typed != strings.ToUpper(typed)
}

// scanAll scans the question, with its typos mended and the names in it found.
func (s *scanner) scanAll(isTyping bool) []piece {
	pieces := s.mendAll(isTyping)
	if s.names = s.findNames(pieces); s.names != nil {
		pieces = s.scan(0, len(s.items))
	}
	for _, p := range pieces {
		for at := p.from; at < p.to; at++ {
			if s.items[at].isMended && p.name == nil {
				s.noteMended(s.typed(at, at+1), s.items[at].text)
			}
		}
	}
	return pieces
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
	end := len(s.items)
	if i := slices.IndexFunc(s.names, func(name piece) bool { return name.from >= at }); i >= 0 {
		if end = s.names[i].from; end == at {
			return s.names[i]
		}
	}
	stated, isQuantity := s.quantityAt(at)
	if stated.to > end {
		stated, isQuantity = piece{}, false
	}
	for to := min(end, at+maxPhraseItems); to > at && to >= stated.to; to-- {
		if p, found := s.phrasePiece(at, to, before); found && (to > stated.to || p.condition.demand() != "") {
			p.to = to
			return p
		}
	}
	if isQuantity {
		return stated
	}
	it := s.items[at]
	if _, isTerm := s.glossary[it.text]; isTerm && s.common[it.text] == roleUnknown {
		return piece{role: roleEveryday, to: at + 1}
	}
	if it.kind == sign || text.IsStopWord([]byte(it.text)) {
		return piece{role: roleFiller, to: at + 1}
	}
	return piece{role: s.common[it.text], to: at + 1}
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
	_, isTerm := s.glossary[phrase]
	return piece{role: roleAside}, isTerm && to > from+1
}
