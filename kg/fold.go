package kg

import (
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Fold is the form in which names are compared: lower case, no accents, and one space for each
// run of anything but letters and digits. "Côtes-du-Rhône" becomes "cotes du rhone".
func Fold(name string) string {
	folded := make([]byte, 0, len(name))
	gap := false
	for _, r := range name {
		if !IsWordRune(r) {
			gap = len(folded) > 0
			continue
		}
		if gap {
			folded, gap = append(folded, ' '), false
		}
		folded = AppendFolded(folded, r)
	}
	return string(folded)
}

// IsWordRune reports whether r is a letter, a digit, or a mark on one.
func IsWordRune(r rune) bool {
	if r < utf8.RuneSelf {
		return 'a' <= r|0x20 && r|0x20 <= 'z' || '0' <= r && r <= '9'
	}
	return unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r)
}

// Letters that Unicode does not decompose, as people type them without the key.
var plainSpellings = map[rune]string{
	'ß': "ss", 'æ': "ae", 'œ': "oe", 'ø': "o", 'ł': "l", 'đ': "d", 'ð': "d", 'þ': "th", 'ı': "i", 'ς': "σ",
}

// AppendFolded appends the folded form of one word rune.
func AppendFolded(folded []byte, r rune) []byte {
	if r < utf8.RuneSelf {
		return append(folded, byte(r)|0x20)
	}
	var encoded [utf8.UTFMax]byte
	parts := utf8.AppendRune(encoded[:0], r)
	if decomposed := norm.NFKD.Properties(parts).Decomposition(); decomposed != nil {
		parts = decomposed
	}
	for _, part := range string(parts) {
		part = unicode.ToLower(part)
		switch plain, respelled := plainSpellings[part]; {
		case respelled:
			folded = append(folded, plain...)
		case IsWordRune(part) && !isAccent(part):
			folded = utf8.AppendRune(folded, part)
		}
	}
	return folded
}

// Marks outside this block, such as Japanese voicing marks and Indic vowels, tell words apart.
func isAccent(r rune) bool { return 0x300 <= r && r <= 0x36f }
