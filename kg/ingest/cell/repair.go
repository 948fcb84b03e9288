package cell

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// Repair undoes a publisher's double encoding, by which Château became ChÃ¢teau, or ChÌ¢teau after
// a further trip through a Mac. Any other text comes back as it is.
func Repair(text string) string {
	if len(text) == utf8.RuneCountInString(text) {
		return text
	}
	if strings.ContainsAny(text, "ÃÂÄÅÎÐ") || strings.Contains(text, "â€") {
		if repaired, ok := asUTF8(text); ok {
			return repaired
		}
	}
	if strings.ContainsAny(text, "Ìå‰") {
		if saved, ok := windowsBytes(text); ok {
			misread, _ := charmap.Macintosh.NewDecoder().Bytes(saved) // single-byte decoders cannot fail
			if repaired, ok := asUTF8(string(misread)); ok {
				return repaired
			}
		}
	}
	return text
}

// asUTF8 reads the bytes of text in Windows-1252 as UTF-8, if that gives ordinary writing.
func asUTF8(text string) (string, bool) {
	original, ok := windowsBytes(text)
	if !ok || !utf8.Valid(original) {
		return "", false
	}
	repaired := strings.Map(func(r rune) rune {
		switch {
		case r >= 0x80 && r < 0xa0:
			// Windows punctuation that had been taken for Latin-1.
			r = charmap.Windows1252.DecodeByte(byte(r))
			ok = ok && unicode.IsPunct(r)
		case r > 0x21b:
			ok = ok && unicode.In(r, unicode.Greek, unicode.Cyrillic, unicode.Latin, unicode.P, unicode.Sc, unicode.So, unicode.Zs)
		}
		return r
	}, string(original))
	return repaired, ok
}

func windowsBytes(text string) ([]byte, bool) {
	encoded := make([]byte, 0, len(text))
	for _, r := range text {
		b, ok := charmap.Windows1252.EncodeRune(r)
		if !ok && r > 0xff {
			return nil, false
		} else if !ok {
			b = byte(r)
		}
		encoded = append(encoded, b)
	}
	return encoded, true
}
