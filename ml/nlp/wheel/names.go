package wheel

import (
	"unicode"
	"unicode/utf8"

	"github.com/winegraph/winegraph/ml/nlp/text"
)

// nameFinder tells a term that is part of a name ("James Berry Vineyard") from one that is merely
// capitalised ("Black Cherry and Vanilla").
type nameFinder struct{ *numbered }

func (n nameFinder) covers(h hit) bool {
	if !n.isCapitalised(h.to - 1) {
		return false
	}
	nameAfter := h.to < len(n.tokens) && n.tokens[h.to].Break <= text.Space && n.isCapitalised(h.to)
	if nameAfter && endsPlaceName(n.tokens[h.to].Word) {
		return true
	}
	if n.tokens[h.to-1].Break == text.Sentence || !n.inProse(h.from) {
		return false
	}
	nameBefore := h.from > 0 && n.tokens[h.from].Break <= text.Space && n.isCapitalised(h.from-1)
	return nameAfter && n.isForeign(h.to) || nameBefore && n.isForeign(h.from-1)
}

func (n nameFinder) isCapitalised(i int) bool {
	first, size := utf8.DecodeRuneInString(n.note[n.tokens[i].Start:])
	if !unicode.IsUpper(first) {
		return false
	}
	second, _ := utf8.DecodeRuneInString(n.note[n.tokens[i].Start+size:])
	return unicode.IsLower(second)
}

// isForeign reports a word that owes its capital to being a name, and that no term or food has.
func (n nameFinder) isForeign(i int) bool {
	return n.numbers[i] == 0 && n.tokens[i].Break != text.Sentence && !text.IsStopWord(n.tokens[i].Word)
}

// inProse is false within Text Where Every Word Has A Capital.
func (n nameFinder) inProse(at int) bool {
	const reach = 6
	for _, token := range n.tokens[max(0, at-reach):min(len(n.tokens), at+reach)] {
		if first := n.note[token.Start]; 'a' <= first && first <= 'z' && len(token.Word) > 3 {
			return true
		}
	}
	return false
}

func endsPlaceName(word []byte) bool {
	switch string(text.Singular(word)) {
	case "vineyard", "valley", "creek", "hill", "ranch", "ridge", "knoll", "mountain", "estate", "winery",
		"cellar", "canyon", "river", "lake", "road", "lane", "block", "county", "district", "label", "reserve",
		"series", "coast", "bay", "farm", "point", "grove", "flat", "bench":
		return true
	}
	return false
}
