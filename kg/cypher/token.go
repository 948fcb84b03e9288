package cypher

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/winegraph/winegraph/kg"
)

type tokenKind int

const (
	// word is a keyword, a bare name or a number.
	word tokenKind = iota + 1
	// quotedName is a name in backticks; its text is without them.
	quotedName
	stringLiteral
	// symbol is one ASCII punctuation mark.
	symbol
)

type token struct {
	kind tokenKind
	text string
	// start and end are the byte offsets around it.
	start, end int
}

func (t token) isName() bool   { return t.kind == word || t.kind == quotedName }
func (t token) isNumber() bool { return t.kind == word && t.text[0] >= '0' && t.text[0] <= '9' }

// is reports whether the token is one of these keywords or symbols.
func (t token) is(texts ...string) bool {
	if t.kind == word || t.kind == symbol {
		for _, text := range texts {
			if strings.EqualFold(t.text, text) {
				return true
			}
		}
	}
	return false
}

type tokens []token

// at is the zero token outside the list.
func (ts tokens) at(i int) token {
	if i < 0 || i >= len(ts) {
		return token{}
	}
	return ts[i]
}

// find is the first index outside all brackets that matches, or -1.
func (ts tokens) find(matches func(i int) bool) int {
	depth := 0
	for i, t := range ts {
		switch {
		case t.is("(", "[", "{"):
			depth++
		case t.is(")", "]", "}"):
			depth--
		case depth == 0 && matches(i):
			return i
		}
	}
	return -1
}

// Neo4j resolves \uXXXX before it looks for strings and comments, so an escaped quote, backtick,
// backslash, slash, star or line end would make it read other words than we do.
var delimiterEscape = regexp.MustCompile(`(?i)\\u+00(22|27|60|5c|2f|2a|0a|0d)`)

// tokenize drops comments, and treats whatever is neither a word nor ASCII punctuation as a
// space, so that no exotic separator hides two keywords from the screen.
func tokenize(text string) (tokens, error) {
	if escape := delimiterEscape.FindString(text); escape != "" {
		return nil, kg.InvalidField("statement", "write the character itself in place of %.20s, or pass the text as a parameter", escape)
	}
	var all tokens
	for at := 0; at < len(text); {
		kind, length, err := scan(text[at:])
		if err != nil {
			return nil, err
		}
		found := token{kind: kind, text: text[at : at+length], start: at, end: at + length}
		if kind == quotedName {
			found.text = strings.ReplaceAll(found.text[1:length-1], "``", "`")
		}
		if kind != 0 {
			all = append(all, found)
		}
		at += length
	}
	return all, nil
}

// scan measures the first token of text. Its kind is zero for a space or a comment.
func scan(text string) (kind tokenKind, length int, err error) {
	first, size := utf8.DecodeRuneInString(text)
	switch {
	case strings.HasPrefix(text, "//"):
		return 0, lengthUntil(text, func(r rune) bool { return r == '\n' || r == '\r' }), nil
	case strings.HasPrefix(text, "/*"):
		if end := strings.Index(text[2:], "*/"); end >= 0 {
			return 0, end + 4, nil
		}
		return 0, 0, unclosed("comment", text)
	case first == '\'' || first == '"':
		length, err = scanString(text)
		return stringLiteral, length, err
	case first == '`':
		length, err = scanQuotedName(text)
		return quotedName, length, err
	case first == '\\':
		return 0, 0, kg.InvalidField("statement", "a backslash may stand only inside a string")
	case isWordPart(first):
		return word, lengthUntil(text, func(r rune) bool { return !isWordPart(r) }), nil
	case first > ' ' && first < unicode.MaxASCII:
		return symbol, 1, nil
	}
	return 0, size, nil
}

func isWordPart(r rune) bool {
	return r == '_' || unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark)
}

func lengthUntil(text string, stop func(rune) bool) int {
	if i := strings.IndexFunc(text, stop); i >= 0 {
		return i
	}
	return len(text)
}

func scanString(text string) (int, error) {
	for i := 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case text[0]:
			return i + 1, nil
		}
	}
	return 0, unclosed("string", text)
}

func scanQuotedName(text string) (int, error) {
	for i := 1; i < len(text); i++ {
		if strings.HasPrefix(text[i:], "``") {
			i++
		} else if text[i] == '`' {
			return i + 1, nil
		}
	}
	return 0, unclosed("name", text)
}

func unclosed(what, text string) error {
	return kg.InvalidField("statement", "the %s that begins %s is never closed", what, abridge(text, 30))
}
