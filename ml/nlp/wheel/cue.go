package wheel

import (
	"slices"

	"github.com/winegraph/winegraph/ml/nlp/text"
)

// maxCueWords is how far a verb stands from its "with", and a weak cue from its food.
const maxCueWords = 5

// strength is how surely a cue leads to food. The same words also join flavors: "cherry paired with bacon".
type strength uint8

const (
	// loose is a lone "with" or "for". What can only be food must follow closely.
	loose strength = iota
	// weak needs what can only be food.
	weak
	// likely also takes a food that is a flavor, if nothing else follows: "great with steak".
	likely
	// sure takes any food: "enjoy it with bacon".
	sure
	// certain takes whatever follows: "pair it with grilled figs".
	certain
)

// cue is a phrase such as "pair it with", after which the food starts at token next.
type cue struct {
	next     int
	strength strength
}

func cueAt(tokens []text.Token, i int) (cue, bool) {
	switch string(tokens[i].Word) {
	case "pair", "pairs", "paired", "pairing", "pairings", "match", "matches", "matched", "partner", "partners",
		"accompany", "accompanies", "accompaniment", "companion", "companions", "complement", "complements", "foil":
		if next, found := linkAfter(tokens, i, maxCueWords); found {
			return cue{next, strengthOfVerb(tokens, i, next)}, true
		}
		return unlinked(tokens, i, i+1), true
	case "serve", "served", "serving", "try", "drink", "drunk", "drinking", "enjoy", "enjoyed", "sip", "sipping",
		"pour", "savor", "savour", "go", "goes", "work", "works":
		if next, found := linkAfter(tokens, i, maxCueWords); found {
			return cue{next, strengthOfVerb(tokens, i, next)}, true
		}
	case "perfect", "ideal", "suited", "call", "calls", "beg", "begs", "begging", "screams":
		next, found := linkAfter(tokens, i, 1)
		return cue{next, sure}, found
	case "wine", "red", "white", "made", "choice", "selection", "pick", "right":
		return cue{i + 2, likely}, wordIs(tokens, i+1, "for")
	case "stand", "stands", "hold", "holds", "wash", "washing", "washes", "cut", "cries", "crying":
		return unlinked(tokens, i, i+2), wordIs(tokens, i+1, "up", "down", "through", "out")
	case "with", "alongside", "for", "to", "need", "needs", "demands", "demanding", "crave", "craves", "handle", "think":
		return cue{i + 1, loose}, true
	default:
		if isPraise(tokens[i].Word) {
			next, found := linkAfter(tokens, i, 1)
			return cue{next, likely}, found && tokens[i+1].Break <= text.Space
		}
	}
	return cue{}, false
}

func unlinked(tokens []text.Token, i, next int) cue {
	if isAdvice(tokens, i) {
		return cue{next, sure}
	}
	return cue{next, weak}
}

// strengthOfVerb judges tokens[verb], whose link comes just before tokens[next].
func strengthOfVerb(tokens []text.Token, verb, next int) strength {
	switch advice := isAdvice(tokens, verb); {
	case advice && recommends(tokens[verb].Word) && !wordIs(tokens, verb-1, "to", "and") &&
		wordIs(tokens, next-1, "with", "alongside") && !wordIs(tokens, next, "its", "the"):
		return certain
	case advice || wordIs(tokens, verb+1, "well"):
		return sure
	}
	return likely
}

// recommends lists the verbs of a certain cue.
func recommends(word []byte) bool {
	switch string(word) {
	case "pair", "match", "serve", "served", "try":
		return true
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
	return wordIs(tokens, i-1, "would", "will", "should", "could", "can", "ll", "d", "to", "be", "perfect", "ideal", "food") ||
		isPraise(tokens[i-1].Word)
}

func isPraise(word []byte) bool {
	switch string(word) {
	case "good", "great", "best", "better", "fine", "nice", "lovely", "delicious", "excellent", "superb", "terrific", "wonderful",
		"fantastic", "fabulous", "brilliant", "marvelous", "marvellous", "splendid", "outstanding", "sensational", "amazing",
		"stunning", "sublime", "divine", "heavenly", "delightful", "tasty", "enjoyable", "natural", "suitable", "recommended",
		"shine", "shines", "sing", "sings":
		return true
	}
	return false
}

func wordIs(tokens []text.Token, i int, words ...string) bool {
	if i < 0 || i >= len(tokens) {
		return false
	}
	return slices.ContainsFunc(words, func(word string) bool { return string(tokens[i].Word) == word })
}
