package ask

import (
	"embed"
	"iter"
	"strings"

	"github.com/winegraph/winegraph/ml/nlp/text"
)

//go:embed lists/*.txt
var lists embed.FS

// lexicon is what the lists say. Its phrases are as lex spells them.
type lexicon struct {
	keywords map[string]piece
	// common has the roles of the words that count only if nothing else reads them.
	common map[string]role
	// pairings has what suits each food.
	pairings map[string]piece
	glossary map[string]string
	patterns []pattern
}

var headings = map[string]role{
	"wine": roleWine, "filler": roleFiller, "each": roleEach, "total": roleTotal, "aside": roleAside, "everyday": roleEveryday,
	"foreign": roleForeign, "not": roleNot, "dislike": roleDislike, "without": roleWithout, "free": roleFree, "with": roleWith,
	"serving": roleServing, "too": roleToo, "or": roleOr, "and": roleAnd, "stop": roleStop, "praise": rolePraise, "also": roleAlso,
	"instead": roleInstead, "reset": roleReset, "relax": roleRelax,
}

// newLexicon panics at a fault in the lists, which are ours, and tested.
func newLexicon() lexicon {
	l := lexicon{
		keywords: map[string]piece{",": {role: roleComma}, "\n": {role: roleStop}}, common: map[string]role{},
		pairings: map[string]piece{}, glossary: map[string]string{}, patterns: readPatterns(),
	}
	for _, p := range l.patterns {
		for _, e := range p.elements {
			for _, word := range e.words {
				l.common[word] = roleEveryday
			}
		}
	}
	for heading, line := range linesOf("words.txt") {
		for _, phrase := range text.Phrases(line) {
			if r := headings[heading]; r == roleEveryday || r == roleForeign {
				l.common[phrase] = r
			} else {
				l.keywords[phrase] = piece{role: r}
			}
		}
	}
	l.addFollowUps()
	for phrases, p := range l.meanings("meanings.txt") {
		for _, phrase := range phrases {
			l.keywords[phrase] = p
		}
	}
	for phrases, p := range l.meanings("foods.txt") {
		p.condition.typed = phrases[0]
		for _, phrase := range phrases {
			l.pairings[phrase] = p
		}
	}
	for _, line := range linesOf("glossary.txt") {
		phrases, gloss, _ := strings.Cut(line, " = ")
		for _, phrase := range text.Phrases(phrases) {
			l.glossary[phrase] = gloss
		}
	}
	return l
}

// linesOf yields each line of a list with the [heading] above it. An indented line continues the one before.
func linesOf(file string) iter.Seq2[string, string] {
	return func(yield func(heading, line string) bool) {
		content, _ := lists.ReadFile("lists/" + file) // It is embedded.
		heading := ""
		for line := range strings.SplitSeq(strings.ReplaceAll(string(content), "\n  ", " "), "\n") {
			switch {
			case line == "" || line[0] == '#':
			case line[0] == '[':
				heading = strings.Trim(line, "[]")
			case !yield(heading, line):
				return
			}
		}
	}
}

func (l lexicon) addFollowUps() {
	add := func(r role, of facet, list string) {
		for _, phrase := range text.Phrases(list) {
			l.keywords[phrase] = piece{role: r, condition: condition{facet: of}}
		}
	}
	for of, nouns := range map[facet]string{
		facetPrice: "price|budget|cost", facetPoints: "score|rating|points", facetVintage: "vintage|year|age",
		facetPlace: "country|region|place|origin", facetVariety: "grape|variety|varietal", facetStyle: "color|colour|style",
		facetWinery: "winery|producer", facetTaster: "taster|critic|reviewer", facetDescriptor: "flavor|flavors|flavour|taste",
	} {
		add(roleAny, of, strings.ReplaceAll(`any|whatever|forget|ignore|drop|remove N, forget|ignore|drop|remove|whatever the N, regardless of N,
			no N limit|cap|preference|restriction, forget about N, don t care|mind about|the N, don t care about the N, dont care about N,
			N doesn t matter, N doesnt matter, N does not matter, N is no object|issue, N is not important`, "N", nouns))
	}
	add(roleAny, facetPrice, "no budget|limit")
	add(roleAny, facetPlace, "anywhere")
	add(roleOther, facetPlace, "different|another region|regions|place|area|country|countries, elsewhere, somewhere|anywhere|someplace else")
	add(roleOther, facetVariety, "different|another grape|grapes|variety|varieties|varietal")
	add(roleOther, facetWinery, "different|another winery|wineries|producer|producers")
	add(roleOther, facetStyle, "different|another color|colour")
}
