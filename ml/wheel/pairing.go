package wheel

import (
	"sort"

	"github.com/winegraph/winegraph/ml/text"
)

// How far, in words, a verb stands from its "with", and a food from the cue or the food before it.
const (
	maxCueWords = 5
	maxFoodGap  = 8
)

// pairing is tokens[from:to], which speak of food and not of the wine.
type pairing struct {
	from, to int
	foods    []hit
	// negated is true for "don't serve it with fish".
	negated bool
}

// pairingCue is a phrase such as "pair it with", after which the food starts at token next.
type pairingCue struct {
	next int
	// sure is false where the same words also join flavors: "cherry paired with bacon".
	sure bool
	// bare marks a lone "with", which counts only if a named food follows closely.
	bare bool
}

// pairings finds the parts of a note that recommend food, in order.
func (m *menu) pairings(s *scratch, note string, tokens []text.Token) []pairing {
	s.pairings = s.pairings[:0]
	var foods []hit
	searched, done := false, 0
	for i := 0; i < len(tokens); i++ {
		cue, found := pairingCueAt(tokens, i)
		if !found {
			continue
		}
		if !searched {
			foods, searched = m.terms.find(&s.foods, note, tokens), true
		}
		p, found := m.foodsAfter(tokens, foods, cue)
		if !found {
			p, found = m.foodsBefore(tokens, foods, done, i)
		}
		if found {
			p.negated = tokens[i].Negated
			s.pairings, done = append(s.pairings, p), p.to
			i = max(i, p.to-1)
		}
	}
	return s.pairings
}

func pairingCueAt(tokens []text.Token, i int) (pairingCue, bool) {
	switch string(tokens[i].Word) {
	case "pair", "pairs", "paired", "pairing", "pairings", "match", "matches", "matched", "partner", "partners",
		"accompany", "accompanies", "accompaniment", "companion", "complement", "complements", "foil":
		if next, found := linkAfter(tokens, i, maxCueWords); found {
			return pairingCue{next: next, sure: isAdvice(tokens, i) || wordIs(tokens, i+1, "well")}, true
		}
		return pairingCue{next: i + 1, sure: isAdvice(tokens, i)}, true
	case "serve", "served", "serving", "try", "drink", "drunk", "drinking", "enjoy", "enjoyed", "sip", "sipping",
		"pour", "go", "goes", "work", "works":
		next, found := linkAfter(tokens, i, maxCueWords)
		return pairingCue{next: next, sure: isAdvice(tokens, i) || wordIs(tokens, i+1, "well")}, found
	case "perfect", "ideal", "suited", "suitable", "great", "good", "excellent", "best", "delicious", "lovely",
		"nice", "terrific", "wonderful", "fine", "choice", "selection", "natural", "made", "wine", "calls", "begs", "begging":
		next, found := linkAfter(tokens, i, 1)
		return pairingCue{next: next, sure: wordIs(tokens, i, "perfect", "ideal", "suited", "calls", "begs")}, found
	case "with":
		return pairingCue{next: i + 1, bare: true}, true
	case "stand", "stands", "wash", "washing", "washes", "cut", "cries", "crying":
		if wordIs(tokens, i+1, "up", "down", "through", "out") {
			return pairingCue{next: i + 2, sure: isAdvice(tokens, i)}, true
		}
	}
	return pairingCue{}, false
}

func wordIs(tokens []text.Token, i int, words ...string) bool {
	if i < 0 || i >= len(tokens) {
		return false
	}
	for _, word := range words {
		if string(tokens[i].Word) == word {
			return true
		}
	}
	return false
}

// linkAfter finds a word such as "with" within reach of tokens[i], and returns the index after it.
func linkAfter(tokens []text.Token, i, reach int) (int, bool) {
	for at := i + 1; at < min(len(tokens), i+1+reach) && tokens[at].Break < text.Clause; at++ {
		if wordIs(tokens, at, "with", "alongside", "for", "to", "against") {
			return at + 1, true
		}
	}
	return 0, false
}

// isAdvice reports an order ("Pair it"), or a word that follows "would", "to" or "perfect".
func isAdvice(tokens []text.Token, i int) bool {
	if tokens[i].Break >= text.Comma || wordIs(tokens, i-1, "so", "or", "and") {
		return wordIs(tokens, i, "pair", "match", "serve", "try", "drink", "enjoy", "sip", "pour")
	}
	return wordIs(tokens, i-1, "would", "will", "should", "could", "can", "ll", "d", "to", "be", "best", "perfect",
		"ideal", "great", "good", "excellent", "natural", "food")
}

// foodsAfter takes the foods that follow a cue, up to where the sentence returns to the wine.
func (m *menu) foodsAfter(tokens []text.Token, foods []hit, cue pairingCue) (pairing, bool) {
	foods = foodsFrom(foods, cue.next)
	if cue.bare && (len(foods) == 0 || foods[0].from > cue.next+maxCueWords || m.foods[foods[0].value].name == "" || !m.surelyFood(foods[:1])) {
		return pairing{}, false
	}
	taken, end, clauseEnd := 0, cue.next, cue.next
	for at := cue.next; at < len(tokens) && at-end <= maxFoodGap && !returnsToWine(tokens[at], taken > 0); at++ {
		if taken < len(foods) && foods[taken].from == at {
			end, clauseEnd = foods[taken].to, foods[taken].to
			taken++
		} else if at == clauseEnd && tokens[at].Break < text.Comma {
			clauseEnd++
		}
	}
	return pairing{from: cue.next, to: clauseEnd, foods: foods[:taken]}, taken > 0 && (cue.sure || m.surelyFood(foods[:taken]))
}

// foodsBefore reads "Steak would be a fine match", where the noun is tokens[noun].
func (m *menu) foodsBefore(tokens []text.Token, foods []hit, earliest, noun int) (pairing, bool) {
	if !wordIs(tokens, noun, "match", "pairing", "pairings", "partner", "partners", "accompaniment", "companion") {
		return pairing{}, false
	}
	from, verb := noun, 0
	for from > max(earliest, noun-2*maxFoodGap) && tokens[from].Break < text.Clause {
		if from--; wordIs(tokens, from, "would", "will", "is", "are", "make", "makes") {
			verb = from
		}
	}
	foods = foodsFrom(foods, from)
	foods = foods[:len(foods)-len(foodsFrom(foods, verb))]
	return pairing{from: from, to: verb, foods: foods}, len(foods) > 0 && (wordIs(tokens, verb, "would") || m.surelyFood(foods))
}

func foodsFrom(foods []hit, token int) []hit {
	return foods[sort.Search(len(foods), func(i int) bool { return foods[i].from >= token }):]
}

func (m *menu) surelyFood(hits []hit) bool {
	for _, hit := range hits {
		if !m.foods[hit.value].alsoFlavor {
			return true
		}
	}
	return false
}

func returnsToWine(token text.Token, afterFood bool) bool {
	switch string(token.Word) {
	case "flavor", "flavors", "aroma", "aromas", "note", "notes", "hint", "hints", "scents", "accents", "tones", "elements",
		"palate", "nose", "finish", "tannins", "acidity":
		return true
	case "this", "it", "its", "wine", "but", "while", "thanks", "because":
		if afterFood {
			return true
		}
	}
	return token.Break == text.Sentence || afterFood && token.Break == text.Clause
}
