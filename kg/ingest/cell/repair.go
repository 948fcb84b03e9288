package cell

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// Repair undoes a publisher's double encoding, by which Château became ChÃ¢teau, or ChÌ¢teau after
// a further trip through a Mac. Any other text comes back as it is.
func Repair(text string) string {
	if !looksMangled(text) {
		return text
	}
	return nonASCII.ReplaceAllStringFunc(text, repairRun)
}

var nonASCII = regexp.MustCompile(`[^\x00-\x7f]+`)

func repairRun(run string) string {
	if !looksMangled(run) {
		return run
	}
	if repaired, ok := asUTF8(run); ok {
		return repaired
	}
	if saved, ok := windowsBytes(run); ok {
		misread, _ := charmap.Macintosh.NewDecoder().Bytes(saved) // single-byte decoders cannot fail
		if repaired, ok := asUTF8(string(misread)); ok {
			return repaired
		}
	}
	return run
}

// BeyondRepair reports whether that trip through a Mac lost a letter, as in GewÌ_rztraminer.
func BeyondRepair(text string) bool { return strings.Contains(text, "Ì_") }

// looksMangled looks for the first byte of a common UTF-8 sequence, shown as a character and
// followed by another that is not ASCII.
func looksMangled(text string) bool {
	for i := asciiPrefix(text); i < len(text); i += asciiPrefix(text[i:]) {
		r, size := utf8.DecodeRuneInString(text[i:])
		i += size
		if i < len(text) && text[i] >= utf8.RuneSelf && strings.ContainsRune("ÂÃÄÅÎÐâÌå‰", r) {
			return true
		}
	}
	return false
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
