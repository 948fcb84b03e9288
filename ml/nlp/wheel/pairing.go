package wheel

import (
	"slices"
	"sort"

	"github.com/winegraph/winegraph/ml/nlp/text"
)

// maxFoodGap is how far, in words, a food stands from its cue or from the food before it.
const maxFoodGap = 8

// pairing is tokens[from:to], which speak of food and not of the wine.
type pairing struct {
	from, to int
	foods    []hit
	// negated is true for "don't serve it with fish".
	negated bool
}

// pairings finds the parts of a note that recommend food, in order.
func (m *menu) pairings(s *scratch) []pairing {
	s.pairings = s.pairings[:0]
	tokens, foods := s.words.tokens, m.terms.find(&s.foods, &s.words)
	for i, done := 0, 0; i < len(tokens); i++ {
		if len(foods) == 0 && !recommends(tokens[i].Word) {
			continue
		}
		cue, found := cueAt(tokens, i)
		if !found {
			continue
		}
		p, found := m.foodsAfter(tokens, foodsFrom(foods, cue.next), cue)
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

// foodsAfter takes the foods that follow a cue, if they are what the cue needs.
func (m *menu) foodsAfter(tokens []text.Token, foods []hit, cue cue) (pairing, bool) {
	if cue.strength == loose && (len(foods) == 0 || !startsWithDish(tokens, cue.next, foods[0])) {
		return pairing{}, false
	}
	p, stop := dishesAfter(tokens, foods, cue)
	stopsMidClause := stop < len(tokens) && tokens[stop].Break <= text.Space
	if len(p.foods) == 0 {
		return p, cue.strength == certain && p.to > p.from && (!stopsMidClause || !namesTheWine(tokens[stop].Word))
	}
	afterFood := p.foods[len(p.foods)-1].to
	switch {
	case cue.strength >= sure:
		return p, true
	case stopsMidClause && namesFlavors(tokens[stop].Word) && !slices.ContainsFunc(tokens[min(afterFood, stop):stop], endsList):
		return p, false // "with smoked duck and brioche notes"
	case m.surelyFood(p.foods):
		return p, true
	}
	endsClause := afterFood == len(tokens) || tokens[afterFood].Break >= text.Clause
	return p, cue.strength == likely && endsClause && startsWithDish(tokens, cue.next, p.foods[0]) && !tellsOfFlavors(tokens, cue.next)
}

// dishesAfter runs from a cue over its foods, with what the last one is served in. stop is where the
// sentence ends, returns to the wine, or has gone on too long without a food.
func dishesAfter(tokens []text.Token, foods []hit, cue cue) (p pairing, stop int) {
	p = pairing{from: cue.next, to: cue.next}
	afterFood := cue.next
	for stop = cue.next; stop < len(tokens) && stop-afterFood <= maxFoodGap; stop++ {
		taken := len(p.foods)
		switch {
		case returnsToWine(tokens[stop], taken > 0 || cue.strength == certain && stop > cue.next):
			return p, stop
		case taken < len(foods) && foods[taken].from == stop:
			p.foods, p.to, afterFood = foods[:taken+1], foods[taken].to, foods[taken].to
		case stop == p.to && continuesDish(tokens[stop]):
			p.to++
		}
	}
	return p, stop
}

// continuesDish is true in "lamb with mint, or figs", and false in "food to soften its edges".
func continuesDish(token text.Token) bool {
	switch string(token.Word) {
	case "or":
		return true
	case "to", "than", "as", "is", "ready":
		return false
	}
	return token.Break < text.Comma
}

// startsWithDish tells "with spicy, grilled fish" from "with cherry for pizza" and "with bright, food-friendly fruit".
func startsWithDish(tokens []text.Token, from int, first hit) bool {
	if first.from > from+maxCueWords || slices.ContainsFunc(tokens[from:first.from], endsList) {
		return false
	}
	if first.to == len(tokens) || tokens[first.to].Break > text.Space {
		return true
	}
	return tokens[first.to].Break == text.Space &&
		!wordIs(tokens, first.to, "wine", "red", "white", "rose", "friendly", "friendliness", "pairing", "pairings", "partner", "companion", "match")
}

// endsList reports a word that cannot stand in a list of dishes or flavors.
func endsList(token text.Token) bool {
	switch string(token.Word) {
	case "a", "an", "the", "some", "any", "all", "your", "and", "or", "of":
		return token.Break >= text.Clause
	}
	return token.Break >= text.Clause || text.IsStopWord(token.Word)
}

// tellsOfFlavors reports whether the words that lead to tokens[i] are about how the wine smells or tastes.
func tellsOfFlavors(tokens []text.Token, i int) bool {
	for at := i - 1; at >= max(0, i-2*maxFoodGap) && tokens[at+1].Break < text.Clause; at-- {
		if namesFlavors(tokens[at].Word) || wordIs(tokens, at, "palate", "nose", "finish") {
			return true
		}
	}
	return false
}

// foodsBefore reads "Steak would be a fine match", where the noun is tokens[noun].
func (m *menu) foodsBefore(tokens []text.Token, foods []hit, earliest, noun int) (pairing, bool) {
	if !wordIs(tokens, noun, "match", "matches", "pair", "pairing", "pairings", "partner", "partners", "accompaniment", "companion", "companions") {
		return pairing{}, false
	}
	from, verb := noun, 0
	for from > max(earliest, noun-2*maxFoodGap) && tokens[from].Break < text.Clause {
		if from--; wordIs(tokens, from, "would", "will", "is", "are", "make", "makes") {
			verb = from
		}
	}
	foods = foodsFrom(foods, from)
	if foods = foods[:len(foods)-len(foodsFrom(foods, verb))]; len(foods) == 0 || tellsOfFlavors(tokens, verb) {
		return pairing{}, false
	}
	return pairing{from: from, to: verb, foods: foods}, wordIs(tokens, verb, "would") || m.surelyFood(foods)
}

func foodsFrom(foods []hit, token int) []hit {
	return foods[sort.Search(len(foods), func(i int) bool { return foods[i].from >= token }):]
}

func (m *menu) surelyFood(hits []hit) bool {
	return slices.ContainsFunc(hits, func(h hit) bool { return !m.foods[h.value].alsoFlavor })
}

func returnsToWine(token text.Token, afterFood bool) bool {
	switch string(token.Word) {
	case "this", "it", "its", "wine", "but", "while", "thanks", "because":
		if afterFood {
			return true
		}
	}
	return namesTheWine(token.Word) || token.Break == text.Sentence || afterFood && token.Break == text.Clause
}

func namesTheWine(word []byte) bool {
	switch string(word) {
	case "palate", "nose", "finish", "tannins", "acidity":
		return true
	}
	return namesFlavors(word)
}

func namesFlavors(word []byte) bool {
	switch string(word) {
	case "flavor", "flavors", "flavour", "flavours", "aroma", "aromas", "note", "notes", "hint", "hints", "scents", "accents", "tones", "elements":
		return true
	}
	return false
}
