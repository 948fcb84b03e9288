package pretrained

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/winegraph/winegraph/kg"
)

// BERT reads a longer word as unknown.
const maxWordRunes = 100

// WordPiece is BERT's tokeniser. It is safe for concurrent use.
type WordPiece struct {
	// beginnings start a word, and continuations, which BERT lists after "##", go on with it.
	beginnings, continuations map[string]int32
	unknown, first, last      int32
	lowercase                 bool
}

// NewWordPiece takes the lines of a vocab.txt.
func NewWordPiece(pieces []string, lowercase bool) (*WordPiece, error) {
	w := &WordPiece{beginnings: map[string]int32{}, continuations: map[string]int32{}, lowercase: lowercase}
	for id, piece := range pieces {
		if rest, ok := strings.CutPrefix(piece, "##"); ok {
			w.continuations[rest] = int32(id)
		} else {
			w.beginnings[piece] = int32(id)
		}
	}
	for name, id := range map[string]*int32{"[UNK]": &w.unknown, "[CLS]": &w.first, "[SEP]": &w.last} {
		var ok bool
		if *id, ok = w.beginnings[name]; !ok {
			return nil, kg.Errorf(kg.Invalid, "the encoder's vocabulary is not WordPiece: it lacks [UNK], [CLS] or [SEP]")
		}
	}
	return w, nil
}

// Encode returns at most limit tokens, from [CLS] to [SEP]. Those names in the text are only text.
func (w *WordPiece) Encode(text string, limit int) []int32 {
	if w.lowercase {
		text = norm.NFD.String(strings.ToLower(text))
	}
	tokens := append(make([]int32, 0, min(len(text)/3+2, limit)), w.first)
	var word []byte
	for _, r := range text {
		if len(tokens) >= limit {
			break
		}
		switch {
		case 'a' <= r && r <= 'z':
			word = append(word, byte(r))
		case isDropped(r) || w.lowercase && unicode.Is(unicode.Mn, r):
		case unicode.IsSpace(r):
			tokens, word = w.appendPieces(tokens, word), word[:0]
		case standsAlone(r):
			tokens = w.appendPieces(tokens, word)
			tokens, word = w.appendPieces(tokens, utf8.AppendRune(word[:0], r)), word[:0]
		default:
			word = utf8.AppendRune(word, r)
		}
	}
	tokens = w.appendPieces(tokens, word)
	return append(tokens[:min(len(tokens), limit-1)], w.last)
}

// appendPieces takes the longest piece that fits, again and again.
func (w *WordPiece) appendPieces(tokens []int32, word []byte) []int32 {
	if utf8.RuneCount(word) > maxWordRunes {
		return append(tokens, w.unknown)
	}
	before, pieces := len(tokens), w.beginnings
	for end := len(word); len(word) > 0; {
		if id, ok := pieces[string(word[:end])]; ok {
			tokens, word, pieces = append(tokens, id), word[end:], w.continuations
			end = len(word)
		} else if end--; end == 0 {
			return append(tokens[:before], w.unknown)
		}
	}
	return tokens
}

func isDropped(r rune) bool {
	return r == utf8.RuneError || unicode.Is(unicode.C, r) && r != '\t' && r != '\n' && r != '\r'
}

// standsAlone reports whether a character is a word by itself: punctuation, or a Chinese character.
func standsAlone(r rune) bool {
	return unicode.IsPunct(r) || r < utf8.RuneSelf && unicode.IsSymbol(r) || r >= 0x3400 && unicode.Is(unicode.Han, r)
}
