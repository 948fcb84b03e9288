package match

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/winegraph/winegraph/kg"
)

//go:embed words.txt
var wordList string

// class is a heading of words.txt.
type class string

const (
	particle class = "particle"
	filler   class = "filler"
	estate   class = "estate"
	optional class = "optional"
	common   class = "common"
	// distinctive is also the class of every word that the list lacks.
	distinctive class = "spelling"
	// letter is a word of one letter: an initial, or a cuvée such as the R of Rieussec.
	letter class = "letter"
)

// word is a word or a listed phrase, in its usual spelling.
type word struct {
	text  string
	class class
}

type vocabulary struct {
	// words has each phrase by its folded spellings, and a zero for each start of a longer one.
	words map[string]word
	// places has the usual name of a place by its other one.
	places map[string]string
}

var listed = sync.OnceValue(func() vocabulary {
	v := vocabulary{map[string]word{}, map[string]string{}}
	var heading string
	for line := range strings.Lines(wordList) {
		switch line = strings.TrimSpace(line); {
		case strings.HasPrefix(line, "["):
			heading = strings.Trim(line, "[]")
		case line != "" && line[0] != '#':
			for entry := range strings.SplitSeq(line, "; ") {
				v.add(heading, strings.Split(entry, " = "))
			}
		}
	}
	return v
})

func (v vocabulary) add(heading string, spellings []string) {
	for _, spelling := range spellings {
		if heading == "place" {
			v.places[spelling] = spellings[0]
			continue
		}
		key := kg.Fold(spelling)
		for i := range len(key) {
			if _, isListed := v.words[key[:i]]; key[i] == ' ' && !isListed {
				v.words[key[:i]] = word{}
			}
		}
		v.words[key] = word{kg.Fold(spellings[0]), class(heading)}
	}
}

// wordsOf reads a name, taking the longest listed phrase first.
func wordsOf(name string) []word {
	v, rest := listed(), kg.Fold(withoutElisions(name))
	words := make([]word, 0, strings.Count(rest, " ")+1)
	for rest != "" {
		first, _, _ := strings.Cut(rest, " ")
		found, length := word{}, len(first)
		for end := len(first); ; {
			phrase, mayGoOn := v.words[rest[:end]]
			if phrase.class != "" {
				found, length = phrase, end
			}
			if !mayGoOn || end == len(rest) {
				break
			}
			next, _, _ := strings.Cut(rest[end+1:], " ")
			end += 1 + len(next)
		}
		rest = rest[min(length+1, len(rest)):]
		switch isLetter := len(first) == 1 && first[0] >= 'a'; {
		case found.class == particle && rest == "" && len(words) > 0, found.class == estate && len(words) > 0 && words[0].text == "chateau":
			found = word{first, distinctive} // Château Maison Blanche
		case found.class != "":
		case isLetter && len(words) > 0 && words[len(words)-1].class != letter && rest != "" && strings.ContainsAny(first, "yea"):
			found = word{first, particle} // Concha y Toro
		case isLetter:
			found = word{first, letter}
		default:
			found = word{stem(first), distinctive}
		}
		words = append(words, found)
	}
	return words
}

// IsGeneric reports whether a folded word tells no name from another, as Château and "de" do not.
func IsGeneric(folded string) bool {
	return len(folded) == 1 && folded[0] >= 'a' || slices.Contains([]class{particle, filler, estate, optional}, listed().words[folded].class)
}

// cutBrackets parts a name from the brackets that end it.
func cutBrackets(name string) (outside, inside string) {
	if before, after, has := strings.Cut(name, " ("); has && strings.HasSuffix(after, ")") {
		return before, after
	}
	return name, ""
}

// withoutElisions drops the short side of an apostrophe, as in d'Yquem and Dow's, also where a
// source lost the apostrophe itself: LEnchanteur.
func withoutElisions(name string) string {
	var kept []byte
	from, previous := 0, ' '
	for i, r := range name {
		start, end := i, i
		_, width := utf8.DecodeRuneInString(name[i:])
		switch after := name[i+width:]; {
		case !kg.IsWordRune(previous) && strings.ContainsRune("dDlL", r):
			next, size := utf8.DecodeRuneInString(after)
			if third, _ := utf8.DecodeRuneInString(after[size:]); isApostrophe(next) || unicode.IsUpper(next) && unicode.IsLower(third) && isVowel(next) {
				end = i + 1
			}
		case kg.IsWordRune(previous) && isApostrophe(r) && after != "" && after[0]|0x20 == 's':
			if next, _ := utf8.DecodeRuneInString(after[1:]); !kg.IsWordRune(next) {
				end = len(name) - len(after) + 1
			}
		}
		if end > start && start >= from {
			kept, from = append(kept, name[from:start]...), end
		}
		previous = r
	}
	if from == 0 {
		return name
	}
	return string(kept) + name[from:]
}

func isApostrophe(r rune) bool { return strings.ContainsRune("'’`´", r) }

func isVowel(r rune) bool { return strings.ContainsRune("AEIOUYHÉÈÂÎ", r) }

var withoutUmlauts = strings.NewReplacer("ae", "a", "oe", "o", "ue", "u")

// stem is one form for Müller and Mueller, and for Cailleret and Caillerets.
func stem(folded string) string {
	if strings.Contains(folded, "ue") || strings.Contains(folded, "oe") || strings.Contains(folded, "ae") {
		folded = withoutUmlauts.Replace(folded)
	}
	if len(folded) > 3 {
		return strings.TrimSuffix(folded, "s")
	}
	return folded
}

// texts lists the words of some classes, in their order.
func texts(words []word, classes ...class) (texts []string) {
	for _, w := range words {
		if slices.Contains(classes, w.class) {
			texts = append(texts, w.text)
		}
	}
	return texts
}

// set is sorted and has no repeats.
type set []string

func setOf(lists ...[]string) set {
	all := slices.Concat(lists...)
	slices.Sort(all)
	return slices.Compact(all)
}

func (s set) without(other set) (rest set) {
	for _, item := range s {
		if !slices.Contains(other, item) {
			rest = append(rest, item)
		}
	}
	return rest
}

func (s set) String() string { return strings.Join(s, " ") }
