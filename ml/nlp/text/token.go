// Package text splits English tasting notes into words and sentences, and finds what they negate.
package text

import (
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/winegraph/winegraph/kg"
)

// Break is what separates a word from the one before it. A greater Break separates more.
type Break uint8

// The breaks.
const (
	Apostrophe Break = iota // the "t" of "isn't"
	Hyphen                  // the "bodied" of "full-bodied"
	Space
	Comma  // also a slash or an ampersand
	Clause // a colon, semicolon, dash or bracket
	Sentence
)

// Token is one word: a run of letters and digits.
type Token struct {
	// Start and End count bytes in the original text.
	Start, End int
	// Word is folded as kg.Fold does, and valid until the Tokenizer's next Split.
	Word []byte
	// Break comes before the word. It is Sentence for the first word.
	Break Break
	// Negated is set by MarkNegated.
	Negated bool
}

// Tokenizer splits texts without allocating, once it has seen one of their size.
// The zero value is ready; it is not safe for concurrent use.
type Tokenizer struct {
	tokens []Token
	folded []byte
}

// Split returns the words of text, which are valid until the next call.
func (t *Tokenizer) Split(text string) []Token {
	tokens, folded := t.tokens[:0], slices.Grow(t.folded[:0], len(text))
	gapStart := 0
	for at := 0; at < len(text); {
		start, from := at, len(folded)
		folded, at = foldWord(folded, text, at)
		if at == start {
			_, size := utf8.DecodeRuneInString(text[at:])
			at += size
		}
		if len(folded) == from {
			continue
		}
		token := Token{Start: start, End: at, Word: folded[from:len(folded):len(folded)], Break: Space}
		if len(tokens) == 0 {
			token.Break = Sentence
		} else if gap := text[gapStart:start]; gap != " " {
			token.Break = breakOf(gap, tokens[len(tokens)-1].Word, text[start:])
		}
		tokens, gapStart = append(tokens, token), at
	}
	t.tokens, t.folded = tokens, folded
	return tokens
}

// Words returns the folded words of text as strings, for code that is not on a hot path.
func Words(text string) []string {
	tokens := new(Tokenizer).Split(text)
	words := make([]string, len(tokens))
	for i, token := range tokens {
		words[i] = string(token.Word)
	}
	return words
}

// foldWord appends the word that starts at text[at], if one does, and returns where it ends.
func foldWord(folded []byte, text string, at int) ([]byte, int) {
	for at < len(text) {
		c := text[at]
		if lower := c | 0x20; lower-'a' < 26 || c-'0' < 10 {
			folded = append(folded, lower)
			at++
			continue
		}
		if c < utf8.RuneSelf {
			break
		}
		r, size := utf8.DecodeRuneInString(text[at:])
		if !kg.IsWordRune(r) {
			break
		}
		folded = kg.AppendFolded(folded, r)
		at += size
	}
	return folded, at
}

// breakOf classifies the gap between the folded word before it and the text after it.
func breakOf(gap string, before []byte, after string) Break {
	switch gap {
	case ", ":
		return Comma
	case "-", "‐", "‑", "\u00ad":
		return Hyphen
	case "'", "’", "‘", "`":
		return Apostrophe
	}
	strongest, newlines := Space, 0
	for i, r := range gap {
		switch r {
		case ',', '/', '&', '+':
			strongest = max(strongest, Comma)
		case ';', ':', '(', ')', '[', ']', '—', '–', '…', '|', '•':
			strongest = max(strongest, Clause)
		case '-':
			// A hyphen that hangs on the word before, as in "medium- to full-bodied", is no dash.
			if i > 0 {
				strongest = max(strongest, Clause)
			}
		case '!', '?', '。':
			return Sentence
		case '\n':
			if newlines++; newlines > 1 {
				return Sentence
			}
		case '.':
			if endsSentence(gap, before, after) {
				return Sentence
			}
		}
	}
	return strongest
}

// endsSentence tells a full stop from the point of "13.5", "St. Julien" or "J. Lohr".
func endsSentence(gap string, before []byte, after string) bool {
	next, _ := utf8.DecodeRuneInString(after)
	if gap == "." && !unicode.IsUpper(next) {
		return false
	}
	switch string(before) {
	case "st", "ste", "sta", "mt", "mr", "mrs", "ms", "dr", "jr", "vs", "ch", "approx":
		return false
	case "no":
		return !unicode.IsDigit(next)
	}
	isInitial := len(before) == 1 && before[0] >= 'a' && before[0] != 't'
	return !isInitial || before[0] == 's' && gap != "." && unicode.IsUpper(next)
}
