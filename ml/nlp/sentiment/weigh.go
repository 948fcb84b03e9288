package sentiment

import (
	"bytes"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/winegraph/winegraph/ml/nlp/text"
)

const (
	intensified = 1.3
	overruled   = 0.5 // before "but", or after "although"
	stressed    = 1.3 // after "but"
	complaint   = -1.6
	quibble     = -0.9
	// Critics are sparing with blame, so a fault says more than praise of the same weight.
	blameFactor = 1.25
)

// finding is a term in a sentence, from tokens[first] to tokens[last], with its weight there.
type finding struct {
	first, last int
	weight      float64
	aspect      Aspect
}

// weigh appends the opinions and the names of aspects in one sentence of the note.
func (a *Analyzer) weigh(found []finding, note string, tokens []text.Token) []finding {
	text.MarkNegated(tokens)
	stress := 1.0
	// pending is a modifier that began at tokens[pendingAt] and waits for its word.
	pending, pendingAt, conceding := plain, 0, false
	for i := 0; i < len(tokens); i++ {
		if tokens[i].Break >= text.Comma {
			pending, conceding = plain, false
		}
		term := a.lexicon.longest(tokens[i:])
		if term == nil || isName(note, tokens, i) {
			term = &unlisted
		}
		here := finding{first: i, last: i + len(term.rest), weight: term.weight, aspect: term.aspect}
		i = here.last

		switch term.modifier {
		case contrast:
			for earlier := range found {
				found[earlier].weight *= overruled
			}
			stress, pending, conceding = stressed, plain, false
			continue
		case concession:
			conceding = true
			continue
		case want:
			// "What it lacks in depth it makes up for in charm" is no complaint.
			madeUpFor := here.first > 1 && string(tokens[here.first-2].Word) == "what"
			denied := here.first > 0 && isDenial(tokens[here.first-1].Word)
			if here.weight = complaint; madeUpFor || denied {
				here.weight = 0
			}
			pending, pendingAt = want, here.first
		case intensifier, hedge, softener, excess:
			if pending != want && (pending != excess || term.modifier != intensifier) {
				pending, pendingAt = term.modifier, here.first
			}
			continue
		default:
			if pending != plain && pending != want {
				here.first = pendingAt
			}
			here.weight = modify(here.weight, pending, tokens[i-len(term.rest)])
			if pending != want || !tokens[i].Negated && !leadsToWant(tokens[i].Word) {
				pending = plain
			}
		}

		if here.weight < 0 {
			here.weight *= blameFactor
		}
		if here.weight *= stress; conceding {
			here.weight *= overruled
		}
		if here.weight != 0 || here.aspect != "" {
			found = append(found, here)
		}
	}
	return found
}

var unlisted term

// modify gives a word's weight after a modifier or a negation.
func modify(weight float64, by modifier, word text.Token) float64 {
	switch {
	case by == want:
		return 0 // the complaint is already counted
	case by == excess && !text.IsStopWord(word.Word) && !word.Negated:
		return min(weight, complaint)
	case by == excess && weight < 1.5:
		return 0.4 // "not too sweet"
	case word.Negated && weight < 0:
		return -weight * 0.6
	case word.Negated && weight >= 1:
		return max(-weight*0.8, complaint)
	case word.Negated:
		return -weight * 0.5
	case by == intensifier:
		return weight * intensified
	case by == hedge && weight < 0:
		return min(weight, quibble)
	case by == hedge && weight < 0.5 && !text.IsStopWord(word.Word) && !isComparing(word.Word):
		return quibble / 2
	case (by == hedge || by == softener) && weight > 0:
		return weight / 2
	}
	return weight
}

func isComparing(word []byte) bool {
	return string(word) == "more" || string(word) == "like" || bytes.HasSuffix(word, []byte("er"))
}

func leadsToWant(word []byte) bool {
	switch string(word) {
	case "of", "in", "and", "or", "a", "the", "any", "some", "more", "bit", "little":
		return true
	}
	return false
}

func isDenial(word []byte) bool {
	switch string(word) {
	case "no", "not", "t", "never", "without":
		return true
	}
	return false
}

// isName knows the "Grace" of "Grace Vineyard" by a capital letter inside a sentence in ordinary case.
func isName(note string, tokens []text.Token, i int) bool {
	capital := func(token text.Token) bool {
		first, size := utf8.DecodeRuneInString(note[token.Start:])
		second, _ := utf8.DecodeRuneInString(note[token.Start+size:])
		return unicode.IsUpper(first) && !unicode.IsUpper(second)
	}
	if tokens[i].Break >= text.Clause || !capital(tokens[i]) {
		return false
	}
	nearby := tokens[max(0, i-3):min(len(tokens), i+4)]
	return slices.ContainsFunc(nearby, func(near text.Token) bool { return !capital(near) && !text.IsStopWord(near.Word) })
}
