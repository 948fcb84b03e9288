package title

import (
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/names"
)

// text is a title in words.
type text struct {
	spelled string
	// keys has the words folded and spelled out, with a space between them.
	keys  string
	words []word
}

type word struct {
	// start and end are offsets in text.spelled, and keyStart and keyEnd in text.keys.
	start, end, keyStart, keyEnd int
	// isJoined is set after a hyphen or an apostrophe, and startsClause after a comma, a dash or a bracket.
	isJoined, startsClause bool
	inBrackets             bool
}

func (v *vocabulary) split(spelled string) text {
	t := text{spelled: spelled, words: make([]word, 0, len(spelled)/5+2)}
	keys := make([]byte, 0, len(spelled)+16)
	var (
		next           word
		inWord         bool
		depth, lastEnd int
	)
	for i, r := range spelled + " " {
		if kg.IsWordRune(r) {
			if !inWord {
				if len(t.words) > 0 {
					keys = append(keys, ' ')
				}
				gap := spelled[lastEnd:i]
				next, inWord = word{start: i, keyStart: len(keys), inBrackets: depth > 0}, true
				if gap != " " && len(t.words) > 0 {
					next.isJoined = gap == "-" || gap == "'" || gap == "’" || gap == ".-"
					next.startsClause = strings.ContainsAny(gap, ",()[]|–—") || strings.Contains(gap, " - ")
				}
			}
			keys = kg.AppendFolded(keys, r)
			continue
		}
		if inWord {
			if forms := names.Forms(string(keys[next.keyStart:])); forms != nil {
				keys = append(keys[:next.keyStart], forms[0]...)
			}
			next.end, next.keyEnd, lastEnd, inWord = i, len(keys), i, false
			t.words = append(t.words, next)
		}
		switch r {
		case '(', '[':
			depth++
		case ')', ']':
			depth = max(depth-1, 0)
		}
	}
	t.keys = string(keys)
	return t
}

// key and spelling give the words from one index up to another.
func (t *text) key(from, to int) string { return t.keys[t.words[from].keyStart:t.words[to-1].keyEnd] }

func (t *text) spelling(from, to int) string {
	end := t.words[to-1].end
	if t.words[to-1].inBrackets && !t.words[from].inBrackets && strings.HasPrefix(t.spelled[end:], ")") {
		end++
	}
	return t.spelled[t.words[from].start:end]
}

// phrase is some words that the vocabulary has, or one that it lacks.
type phrase struct {
	*term
	from, to int
	// isRead is set once a part other than the cuvée has taken it.
	isRead bool
}

var unknown = &term{}

// phrases divides a range of words, taking the longest phrase first.
func (v *vocabulary) phrases(t *text, from, to int) []phrase {
	phrases := make([]phrase, 0, max(to-from, 0))
	for from < to {
		longest := phrase{term: unknown, from: from, to: from + 1}
		for end := from + 1; end <= to && (end == from+1 || !t.words[end-1].startsClause); end++ {
			found, mayGoOn := v.terms[t.key(from, end)]
			if !mayGoOn {
				break
			}
			if found != nil {
				longest.term, longest.to = found, end
			}
		}
		phrases, from = append(phrases, longest), longest.to
	}
	return phrases
}

// before and after give the term beside a phrase, or nil at the edge of its clause.
func (t *text) before(phrases []phrase, i int) *term {
	if i == 0 || phrases[i-1].to != phrases[i].from || t.words[phrases[i].from].startsClause {
		return nil
	}
	return phrases[i-1].term
}

func (t *text) after(phrases []phrase, i int) *term {
	if i+1 == len(phrases) || t.before(phrases, i+1) == nil {
		return nil
	}
	return phrases[i+1].term
}

// isInName reports whether the words around a place, grape or colour make it part of a name:
// Château Margaux, Marchesi di Barolo, Dry Creek Vineyard, Sonoma-Cutrer.
func (t *text) isInName(phrases []phrase, i int) bool {
	before, after := t.before(phrases, i), t.after(phrases, i)
	switch p := phrases[i]; {
	case after != nil && after.is(producerEnd):
		return before == nil || !before.isFirmGrape()
	case p.isFirmGrape():
		return false
	case before != nil && (before.is(preposition|article) || before.is(producerStart) && (i == 1 || p.to == p.from+1)):
		return true
	case before != nil && t.words[p.from].isJoined && !before.describes():
		return true
	case before == unknown && after == unknown && len(p.places) > 0 && p.places[0].Parent == nil:
		return true // João Portugal Ramos
	default:
		return after != nil && (after.is(nameEnd) || t.words[p.to].isJoined && after == unknown)
	}
}
