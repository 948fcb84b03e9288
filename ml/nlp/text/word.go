package text

import "bytes"

// Singular is the singular of a folded word, which it never changes. It allocates only where
// the singular is no prefix of the plural ("berries"); AppendSingular avoids even that.
func Singular(word []byte) []byte {
	keep, ending := singularParts(word)
	if ending == "" {
		return word[:keep]
	}
	return append(word[:keep:keep], ending...)
}

// AppendSingular appends the singular of a folded word.
func AppendSingular(dst, word []byte) []byte {
	keep, ending := singularParts(word)
	return append(append(dst, word[:keep]...), ending...)
}

// singularParts spells the singular as word[:keep] + ending.
func singularParts(word []byte) (keep int, ending string) {
	n := len(word)
	if n < 4 || word[n-1] != 's' {
		return n, ""
	}
	switch string(word) {
	case "lees", "series", "species", "molasses", "always", "perhaps", "sans", "does", "news", "schnapps":
		return n, ""
	case "cookies", "brownies", "smoothies", "veggies", "pies", "ties", "lies", "calories", "brioches",
		"ganaches", "quiches", "grenaches", "mousses", "sloes", "aloes", "shoes", "toes", "kiwis", "litchis",
		"chilis", "salamis", "crus", "tofus", "yuzus", "menus":
		return n - 1, ""
	case "chilies", "chillies", "citruses", "octopuses":
		return n - 2, ""
	case "leaves", "loaves", "halves", "shelves":
		return n - 3, "f"
	}
	switch word[n-2] {
	case 's', 'u', 'i':
		return n, ""
	case 'e':
		stem := word[:n-2]
		switch last := stem[len(stem)-1]; {
		case last == 'i':
			return n - 3, "y"
		case last == 'o', last == 'x', last == 'h' && (word[n-4] == 'c' || word[n-4] == 's'),
			bytes.HasSuffix(stem, []byte("ss")):
			return n - 2, ""
		}
	}
	return n - 1, ""
}

// IsStopWord reports whether a folded word only holds a sentence together. Negations never do.
func IsStopWord(word []byte) bool {
	switch string(word) {
	case "a", "about", "after", "all", "along", "also", "am", "an", "and", "any", "are", "as", "at", "be",
		"been", "before", "being", "both", "but", "by", "can", "could", "d", "did", "do", "does", "each",
		"for", "from", "had", "has", "have", "he", "her", "here", "his", "how", "i", "if", "in", "into",
		"is", "it", "its", "ll", "m", "may", "me", "might", "my", "of", "on", "onto", "or", "our", "re", "s",
		"she", "should", "so", "some", "such", "than", "that", "the", "their", "them", "then", "there",
		"these", "they", "this", "those", "to", "us", "ve", "was", "we", "were", "what", "when", "where",
		"which", "while", "who", "will", "with", "would", "you", "your":
		return true
	}
	return false
}
