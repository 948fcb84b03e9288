package names

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"github.com/winegraph/winegraph/kg"
)

var (
	//go:embed styles.txt
	styleList string

	styleCues = sync.OnceValue(readStyleCues)
)

// evidence ranks what can tell a style, weakest first: a Pinot Noir Rosé Brut is sparkling.
type evidence int

const (
	noEvidence evidence = iota
	byAppellation
	byColourWord
	byGrapeInTitle
	byGrape
	byPressing
	bySweetness
	byBubbles
	byFortification
)

type cue struct {
	style    kg.Style
	evidence evidence
}

type cueBook struct {
	labels  map[string]kg.Style
	phrases map[string]cue
	// longest is, by first word, the most words that a phrase has.
	longest map[string]int
}

func readStyleCues() cueBook {
	book := cueBook{labels: map[string]kg.Style{}, phrases: map[string]cue{}, longest: map[string]int{}}
	add := func(phrase string, meaning cue) {
		words := strings.Fields(fold(kg.KindRegion, phrase))
		book.phrases[strings.Join(words, " ")] = meaning
		book.longest[words[0]] = max(book.longest[words[0]], len(words))
	}
	for _, variety := range varieties().entries {
		for _, spelling := range variety.spellings {
			if !variety.generic {
				add(spelling, cue{variety.style, byGrapeInTitle})
			}
		}
	}
	ranks := map[string]evidence{
		"appellation": byAppellation, "colour": byColourWord, "pressing": byPressing,
		"sweetness": bySweetness, "bubbles": byBubbles, "fortification": byFortification,
	}
	for heading, phrase := range items(styleList) {
		rank, style, _ := strings.Cut(heading, " ")
		if rank == "label" {
			book.labels[kg.Fold(phrase)] = kg.Style(style)
		} else {
			add(phrase, cue{kg.Style(style), ranks[rank]})
		}
	}
	return book
}

// ParseStyle reads a source's own word for a style, such as "Blush" or "Port/Sherry". A label
// that is known but settles nothing, such as "still", gives an empty style and true.
func ParseStyle(label string) (kg.Style, bool) {
	book := styleCues()
	folded := kg.Fold(label)
	if style, known := book.labels[folded]; known {
		return style, true
	}
	var strongest kg.Style
	for word := range strings.SplitSeq(folded, " ") {
		if style := book.labels[word]; slices.Index(kg.Styles(), style) > slices.Index(kg.Styles(), strongest) {
			strongest = style
		}
	}
	return strongest, strongest != ""
}

// InferStyle derives a style from a wine's grapes, title, designation and origin. It is empty if
// they do not tell.
func InferStyle(wine *kg.Record) kg.Style {
	book := styleCues()
	var best cue
	if len(wine.Varieties) > 0 {
		best = varietyCue(wine.Varieties[0])
	}
	// A winery's name says nothing of the wine: Red Newt makes Riesling.
	name := strings.TrimPrefix(wine.Title, wine.Winery)
	if !strings.Contains(name, wine.Designation) {
		name += " " + wine.Designation
	}
	best = book.strongest(name, best)
	if best.evidence < byPressing && saysRose(name) {
		best = cue{kg.Rose, byPressing}
	}
	if n := len(wine.Origin); n > 0 && !strings.Contains(name, wine.Origin[n-1].Name) {
		best = book.strongest(wine.Origin[n-1].Name, best)
	}
	return best.style
}

func varietyCue(name string) cue {
	variety := lookUp(kg.KindVariety, name)
	if variety == nil || variety.style == "" {
		return cue{}
	}
	switch variety.style {
	case kg.Rose:
		return cue{kg.Rose, byPressing}
	case kg.Sparkling:
		return cue{kg.Sparkling, byBubbles}
	case kg.Fortified:
		return cue{kg.Fortified, byFortification}
	}
	return cue{variety.style, byGrape}
}

// strongest is the best cue in text, longest phrase first, unless best is at least as strong.
func (b cueBook) strongest(text string, best cue) cue {
	for rest := fold(kg.KindRegion, text); rest != ""; {
		taken := firstWords(rest, 1)
		for n := b.longest[taken]; n > 0; n-- {
			phrase := firstWords(rest, n)
			if found, ok := b.phrases[phrase]; ok {
				if found.evidence > best.evidence {
					best = found
				}
				taken = phrase
				break
			}
		}
		rest = strings.TrimPrefix(rest[len(taken):], " ")
	}
	return best
}

func firstWords(text string, n int) string {
	for i := range len(text) {
		if text[i] == ' ' {
			if n--; n == 0 {
				return text[:i]
			}
		}
	}
	return text
}

// saysRose needs the accent, which folding drops: Château La Rose makes red wine.
func saysRose(name string) bool {
	if !strings.Contains(name, "sé") && !strings.Contains(name, "SÉ") {
		return false
	}
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !kg.IsWordRune(r) })
	return slices.Contains(words, "rosé")
}
