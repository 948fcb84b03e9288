package cell

import (
	"encoding/binary"
	"html"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html/atom"
	"golang.org/x/text/unicode/norm"

	"github.com/winegraph/winegraph/kg"
)

// Squeeze trims text, makes each run of white space one space, drops invisible characters and
// composes accents.
func Squeeze(text string) string {
	if isSqueezed(text) {
		return text
	}
	var squeezed strings.Builder
	squeezed.Grow(len(text))
	gap := false
	for _, r := range text {
		switch {
		case r > ' ' && r < 0x7f:
		case unicode.IsSpace(r):
			gap = squeezed.Len() > 0
			continue
		case isInvisible(r):
			continue
		}
		if gap {
			squeezed.WriteByte(' ')
			gap = false
		}
		squeezed.WriteRune(r)
	}
	return norm.NFC.String(squeezed.String())
}

var itemPattern = regexp.MustCompile(`(?m)^(.{0,39}[\pL\pN])[ \t\r]*$`)

// PartItems ends each short line but the last with a semicolon, so that a list is still one once it is squeezed.
func PartItems(text string) string {
	last := strings.LastIndexByte(strings.TrimRightFunc(text, unicode.IsSpace), '\n')
	if last < 0 {
		return text
	}
	return itemPattern.ReplaceAllString(text[:last], "$1;") + text[last:]
}

func isSqueezed(text string) bool {
	composed := true
	for i := asciiPrefix(text); i < len(text); i += asciiPrefix(text[i:]) {
		r, size := utf8.DecodeRuneInString(text[i:])
		if unicode.IsSpace(r) || isInvisible(r) {
			return false
		}
		// No letter below the combining marks changes when accents are composed.
		i, composed = i+size, composed && r < 0x300
	}
	trimmed := text == "" || text[0] != ' ' && text[len(text)-1] != ' '
	return trimmed && !strings.Contains(text, "  ") && (composed || norm.NFC.IsNormalString(text))
}

func isInvisible(r rune) bool {
	return unicode.IsControl(r) || r == '\u00ad' || r == '\u200b' || r == '\ufeff'
}

// asciiPrefix is the length of the printable ASCII that text starts with. Nearly all of every note
// passes through here, so it looks at eight bytes at a time.
func asciiPrefix(text string) int {
	const ones = 0x0101010101010101
	i := 0
	for ; i+8 <= len(text); i += 8 {
		word := binary.LittleEndian.Uint64([]byte(text[i : i+8]))
		if ((word-' '*ones)|(word+ones)|word)&(0x80*ones) != 0 {
			break
		}
	}
	for i < len(text) && text[i] >= ' ' && text[i] < 0x7f {
		i++
	}
	return i
}

var (
	hiddenPattern = regexp.MustCompile(`(?is)<!--.*?-->|<script\b.*?</script>|<style\b.*?</style>`)
	tagPattern    = regexp.MustCompile(`</?([a-zA-Z][a-zA-Z0-9]*)(?:\s[^<>]*)?/?>`)
	colourPattern = regexp.MustCompile(`\x1b\[[0-9;]*m`)
	// Only with its semicolon: the "&not" of "fruit&notes" is no entity here.
	entityPattern = regexp.MustCompile(`&#?\w{1,32};`)
)

// Plain undoes what the web did to a text: tags, entities, colour codes and double encoding.
func Plain(text string) string {
	text = Repair(text)
	if strings.Contains(text, "<") {
		text = tagPattern.ReplaceAllStringFunc(hiddenPattern.ReplaceAllString(text, " "), withoutTag)
	}
	if strings.Contains(text, "\x1b") {
		text = colourPattern.ReplaceAllString(text, "")
	}
	// Feeds often escape twice.
	for range 2 {
		if strings.Contains(text, "&") && strings.Contains(text, ";") {
			text = entityPattern.ReplaceAllStringFunc(text, html.UnescapeString)
		}
	}
	return text
}

func withoutTag(tag string) string {
	switch atom.Lookup([]byte(strings.ToLower(tagPattern.FindStringSubmatch(tag)[1]))) {
	case 0:
		// Not HTML: the writer's own <brackets>.
		return tag
	case atom.A, atom.B, atom.I, atom.U, atom.Em, atom.Strong, atom.Span, atom.Font, atom.Sub, atom.Sup, atom.Small:
		return ""
	}
	return " "
}

const (
	// maxSignatureBytes bounds the name at the end of a note.
	maxSignatureBytes = 60
	// longGap is more white space than anyone types between sentences.
	longGap = 4
)

var (
	initialsPattern = regexp.MustCompile(`^(?:\p{Lu}\.? ?){2,4}$`)
	namePattern     = regexp.MustCompile(`^\p{Lu}[\pL.'’-]*(?:[ \x{a0}](?:\p{Lu}[\pL.'’-]*|de|van|von|di|da|der)){0,3},?[ \x{a0}]\p{Lu}[\pL'’-]+$`)
	accolades       = regexp.MustCompile(`(?i)\b(buy|choice|selection|value|recommended|drink|wine|now)\b`)
)

// NoteAndTaster takes a note's signature off it, and for its taster if none is stated. Words that
// only look like a name stay, if the taster is known to be someone else.
func NoteAndTaster(text, stated string) (note, taster string) {
	note, signature := splitSignature(text)
	switch {
	case stated == "":
		return note, signature
	case signature == "", initialsPattern.MatchString(signature), initialsPattern.MatchString(stated):
		return note, stated
	}
	for word := range strings.FieldsSeq(kg.Fold(signature)) {
		if slices.Contains(strings.Fields(kg.Fold(stated)), word) {
			return note, stated
		}
	}
	return text, stated
}

// splitSignature parts a note from the name or initials that end it, after a dash or a long gap.
func splitSignature(text string) (note, taster string) {
	text = strings.TrimSpace(text)
	from := max(len(text)-maxSignatureBytes, 0)
	for i := len(text) - 1; i > from; i-- {
		if c := text[i]; c != '-' && c != 0xe2 && (c > ' ' || text[i-1] > ' ') {
			continue
		}
		rest := strings.TrimLeft(text[i:], "—–-")
		dashed := len(rest) < len(text[i:])
		note = text[:i]
		if dashed {
			note = strings.TrimRight(note, "—–-")
		}
		spaced := len(note)
		note, taster = strings.TrimSpace(note), strings.TrimSpace(rest)
		gap := spaced - len(note)
		last, _ := utf8.DecodeLastRuneInString(note)
		endsSentence := strings.ContainsRune(`.!?)"”`, last)
		switch {
		case note == "":
		case dashed && (endsSentence || gap > 0 && rest == taster) && initialsPattern.MatchString(taster):
			return note, taster
		case (dashed && endsSentence || gap+1 >= longGap) && isName(taster):
			return note, taster
		}
	}
	return text, ""
}

func isName(text string) bool {
	return initialsPattern.MatchString(text) || namePattern.MatchString(text) && !accolades.MatchString(text)
}
