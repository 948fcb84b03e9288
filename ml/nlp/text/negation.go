package text

// A negation reaches this many words into each item of a list, and this far to find an "or".
const (
	maxItemWords = 3
	maxListWords = 8
)

type cue uint8

const (
	noCue cue = iota
	// denial reaches over "or" alone: "not sweet and very fresh" is fresh.
	denial
	// absence also reaches over "and": "lacks fruit and acidity" lacks both.
	absence
)

// MarkNegated sets Negated on the words that a negation governs: "no oak", "lacks fruit and
// acidity", "isn't too sweet or heavy", "oak-free". It leaves alone what is only negative in
// form: "not only ripe", "no shortage of fruit", "without losing freshness".
func MarkNegated(tokens []Token) {
	for i := 0; i < len(tokens); i++ {
		if i > 0 && tokens[i].Break == Hyphen && string(tokens[i].Word) == "free" {
			tokens[i-1].Negated = true
		} else if kind, next := cueAt(tokens, i); kind != noCue {
			i = markScope(tokens, next, kind) - 1
		}
	}
}

// cueAt reports the negation that starts at tokens[i], and the index after it.
func cueAt(tokens []Token, i int) (cue, int) {
	switch string(tokens[i].Word) {
	case "not", "never", "neither", "nor", "hardly", "scarcely", "nothing", "cannot", "isnt", "doesnt", "dont":
		return denial, i + 1
	case "no", "zero":
		// "No-nonsense" and "no-frills" describe; they deny nothing that follows them.
		if i+2 < len(tokens) && tokens[i+1].Break == Hyphen {
			tokens[i+1].Negated = true
			return noCue, 0
		}
		return denial, i + 1
	case "t":
		if tokens[i].Break == Apostrophe {
			return denial, i + 1
		}
	case "without", "sans", "lack", "lacks", "lacked", "lacking", "devoid", "absence", "missing", "avoids",
		"avoiding", "eschews", "eschewing":
		return absence, i + 1
	case "free", "none", "instead", "bereft":
		if followedBy(tokens, i, "of") {
			return absence, i + 2
		}
	case "short":
		if followedBy(tokens, i, "on") {
			return absence, i + 2
		}
	case "rather":
		if followedBy(tokens, i, "than") {
			return absence, i + 2
		}
	case "far":
		if followedBy(tokens, i, "from") {
			return denial, i + 2
		}
	case "anything":
		if followedBy(tokens, i, "but") {
			return denial, i + 2
		}
	}
	return noCue, 0
}

func followedBy(tokens []Token, i int, word string) bool {
	return i+1 < len(tokens) && tokens[i+1].Break <= Space && string(tokens[i+1].Word) == word
}

// markScope negates the list of items that starts at tokens[i], and returns the index after it.
func markScope(tokens []Token, i int, kind cue) int {
	words := 0
	for first := i; i < len(tokens); i++ {
		token := &tokens[i]
		if token.Break >= Clause || token.Break == Comma && (i == first || !listGoesOn(tokens[i:], kind)) {
			return i
		}
		if token.Break == Comma {
			words = 0
		}
		switch {
		case joinsList(token.Word, kind):
			words = 0
		case words == 0 && cancelsNegation(token.Word):
			return i + 1
		case words == 0 && leadsToItem(token.Word):
		case string(token.Word) == "of" && words == 1 && isMeasure(tokens[i-1].Word):
			words = 0
		case endsItem(token.Word), words >= maxItemWords && token.Break != Hyphen:
			return i
		default:
			token.Negated = true
			words++
		}
	}
	return i
}

// listGoesOn tells "no oak, butter or toast" from "no oak, just fruit" by the word that ends the list.
func listGoesOn(rest []Token, kind cue) bool {
	for i, token := range rest[:min(len(rest), maxListWords)] {
		switch {
		case token.Break >= Clause:
			return false
		case joinsList(token.Word, kind):
			// After a comma, "and" more often starts a clause than ends a list of absences.
			return string(token.Word) != "and" || i == 1 && token.Break != Comma
		case endsItem(token.Word):
			return false
		}
	}
	return false
}

func joinsList(word []byte, kind cue) bool {
	return string(word) == "or" || string(word) == "nor" || kind == absence && string(word) == "and"
}

// cancelsNegation lists the words that, when negated, affirm what follows them.
func cancelsNegation(word []byte) bool {
	switch string(word) {
	case "only", "just", "merely", "simply", "doubt", "question", "wonder", "less", "least", "mention", "but",
		"short", "shortage", "lack", "lacks", "lacking", "without", "devoid", "missing", "miss", "unlike",
		"mistaking", "denying", "deny", "help", "surprisingly", "surprise", "shy", "skimp", "stint", "fail",
		"fails", "lose", "loses", "losing", "lost", "loss", "sacrifice", "sacrifices", "sacrificing",
		"compromise", "compromising", "forsaking", "abandoning", "hide", "hides", "hiding", "mask", "masks",
		"masking", "obscure", "obscures", "obscuring", "overshadow", "overshadows", "overshadowing",
		"overwhelm", "overwhelms", "overpower", "overpowers", "overpowering", "overwhelming", "besides", "except",
		"detract", "detracts", "detracting":
		return true
	}
	return false
}

// leadsToItem lists what may stand between a negation and the thing that it denies.
func leadsToItem(word []byte) bool {
	switch string(word) {
	case "a", "an", "the", "any", "some", "of", "in", "for", "at", "all", "as", "so", "that", "to", "too",
		"very", "overly", "overtly", "especially", "particularly", "terribly", "exactly", "really", "quite",
		"entirely", "excessively", "hugely", "super", "yet", "ever", "even", "much", "enough", "real", "bit",
		"little", "be", "being", "been", "become", "becomes", "becoming", "seem", "seems", "seeming", "feel",
		"feels", "feeling", "taste", "tastes", "tasting", "smell", "get", "gets", "getting", "have", "having",
		"show", "showing", "offer", "see", "sees", "seen", "want", "like":
		return true
	}
	return false
}

// isMeasure lists the nouns through which a negation passes: "no trace of oak".
func isMeasure(word []byte) bool {
	switch string(Singular(word)) {
	case "trace", "hint", "sign", "touch", "lot", "ton", "sense", "note", "whiff", "use", "kind", "sort",
		"evidence", "amount", "deal", "level", "degree", "influence", "benefit":
		return true
	}
	return false
}

func endsItem(word []byte) bool {
	switch string(word) {
	case "yet", "though", "although", "however", "despite", "because", "just", "only", "instead", "rather",
		"still", "thanks", "due", "through", "throughout", "over", "under", "until", "since", "not", "no",
		"never", "without", "shows", "showing", "offers", "offering", "delivers", "gives", "giving", "makes",
		"making", "finishes", "finishing", "ends", "lets", "letting", "allows", "allowing", "leaving", "means":
		return true
	}
	return IsStopWord(word)
}
