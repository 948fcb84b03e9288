package wheel

import (
	"slices"
	"strings"

	"github.com/winegraph/winegraph/ml/nlp/text"
)

// partLines makes each short line an item of a list. A long one was only wrapped.
func partLines(note string, tokens []text.Token) {
	const longestItem = 40
	if !strings.Contains(note, "\n") {
		return
	}
	lineStart := 0
	for i := 1; i < len(tokens); i++ {
		if end := tokens[i-1].End; strings.Contains(note[end:tokens[i].Start], "\n") {
			if end-lineStart <= longestItem {
				tokens[i].Break = max(tokens[i].Break, text.Clause)
			}
			lineStart = tokens[i].Start
		}
	}
}

// settleDenials corrects the negation of each hit's first word, where that depends on what the hits are.
func (w *Wheel) settleDenials(tokens []text.Token, hits []hit) {
	for n, h := range hits {
		first := &tokens[h.from]
		switch {
		case first.Negated:
			// In "not overripe black cherry" the cherry is there.
			if n > 0 && hits[n-1].to == h.from && first.Break == text.Space && w.isFlavour(h) && !w.isFlavour(hits[n-1]) {
				first.Negated = !followsNot(tokens, hits[n-1].from, "too", "overly", "very", "quite", "excessively")
			}
		case string(first.Word) == "for":
			first.Negated = followsNot(tokens, h.from, "a", "one", "wine", "really", "meant", "made", "built", "designed", "intended", "candidate")
		case isSaidAbsent(tokens, h.to):
			first.Negated = true
			// "Oak and vanilla are absent."
			if n > 0 && hits[n-1].to == h.from-1 && wordIs(tokens, h.from-1, "and") && tokens[h.from-1].Break == text.Space && wordIs(tokens, h.to, "are") {
				tokens[hits[n-1].from].Negated = true
			}
		}
	}
}

func (w *Wheel) isFlavour(h hit) bool {
	d := &w.Descriptors[h.value]
	return (d.Sense == Smell || d.Sense == Taste) && !strings.EqualFold(w.Categories[w.Subcategories[d.Subcategories[0]].Category].Name, Overall)
}

// followsNot reports whether "not" comes before the word at i, with only some of the given words between.
func followsNot(tokens []text.Token, i int, between ...string) bool {
	for ; i > 0 && tokens[i].Break <= text.Space; i-- {
		if word := string(tokens[i-1].Word); !slices.Contains(between, word) {
			return word == "not" || word == "never" || word == "t" && tokens[i-1].Break == text.Apostrophe
		}
	}
	return false
}

// isSaidAbsent reads "is absent", "is nowhere to be found" and "flavors are not evident", from the word at i on.
func isSaidAbsent(tokens []text.Token, i int) bool {
	next := func(words ...string) bool {
		found := i < len(tokens) && tokens[i].Break <= text.Space && slices.Contains(words, string(tokens[i].Word))
		if found {
			i++
		}
		return found
	}
	next("flavor", "flavors", "flavour", "flavours", "aroma", "aromas", "note", "notes", "character", "influence")
	if !next("is", "are", "seems", "seem", "isn", "aren", "has", "have") {
		return false
	}
	next("completely", "entirely", "totally", "largely", "mostly", "almost", "all", "notably", "thankfully", "sadly", "long")
	if next("not", "t") {
		return next("evident", "present", "apparent", "noticeable", "detectable", "perceptible")
	}
	if next("nowhere") {
		return !next("near")
	}
	// "The fruit is lacking in depth" denies the depth.
	return next("absent", "nonexistent", "undetectable", "imperceptible", "vanished", "disappeared") ||
		next("missing", "lacking", "gone") && (i == len(tokens) || tokens[i].Break > text.Space || next("here", "and", "but", "from"))
}
