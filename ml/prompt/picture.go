package prompt

import (
	_ "embed"
	"strings"
	"sync"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml/nlp/text"
	"github.com/winegraph/winegraph/plugins/imagegen"
)

//go:embed pictures.txt
var picturesFile string

// picture is how a descriptor is shown: as a thing if it has a shape, and else as a mood.
type picture struct {
	shape  imagegen.Shape
	colour string
	words  string
	// redness is 1 for a flavour of red wines, and -1 for one of whites.
	redness int
}

var pictures = sync.OnceValue(func() map[string]*picture {
	byName, redness := map[string]*picture{}, 0
	for row := range strings.Lines(picturesFile) {
		cells := strings.Split(row, "|")
		for i := range cells {
			cells[i] = strings.TrimSpace(cells[i])
		}
		switch {
		case strings.HasPrefix(row, "["):
			redness = map[string]int{"[red]": 1, "[white]": -1}[cells[0]]
		case len(cells) == 4 && !strings.HasPrefix(row, "#"):
			shown := &picture{shape: imagegen.Shape(cells[1]), colour: cells[2], words: cells[3], redness: redness}
			for name := range strings.SplitSeq(cells[0], ",") {
				byName[strings.Join(singulars(name), " ")] = shown
			}
		}
	}
	return byName
})

func singulars(name string) []string {
	words := strings.Fields(kg.Fold(name))
	for i, word := range words {
		words[i] = string(text.Singular([]byte(word)))
	}
	return words
}

// pictureOf is nil for a descriptor that is not shown.
func pictureOf(descriptor string) *picture {
	words := singulars(descriptor)
	var candidates [][]string
	for start := range words {
		candidates = append(candidates, words[start:])
	}
	for end := len(words) - 1; end > 0; end-- {
		candidates = append(candidates, words[:end])
	}
	for _, candidate := range candidates {
		if shown := pictures()[strings.Join(candidate, " ")]; shown != nil {
			if shown.words == "" {
				return nil
			}
			return shown
		}
	}
	return nil
}

const (
	maxFlavours = 7
	maxMoods    = 3
)

// selection is the descriptors that make it into a prompt, and their words.
type selection struct {
	flavours      []imagegen.Flavour
	qualities     []string
	things, moods []string
	redness       int
}

// choose takes descriptors in order. It passes over one that looks like another already taken,
// or like a negated one: "toasty oak" would put into the picture the barrel that "no oak" denies.
func choose(descriptors, negated []string) selection {
	var chosen selection
	barred, shapes := map[*picture]bool{nil: true}, map[imagegen.Shape]bool{}
	for _, name := range negated {
		barred[pictureOf(name)] = true
	}
	for _, name := range descriptors {
		shown := pictureOf(name)
		// Every wine has these two: only their kinds say something.
		if barred[shown] || name == "acidity" || name == "tannins" {
			continue
		}
		barred[shown] = true
		chosen.redness += shown.redness
		switch {
		case shown.shape == "" && len(chosen.moods) < maxMoods:
			chosen.qualities, chosen.moods = append(chosen.qualities, name), append(chosen.moods, shown.words)
		case shown.shape != "" && !shapes[shown.shape] && len(chosen.things) < maxFlavours:
			shapes[shown.shape] = true
			chosen.flavours = append(chosen.flavours, imagegen.Flavour{Name: name, Shape: shown.shape, Colour: shown.colour})
			chosen.things = append(chosen.things, shown.words)
		}
	}
	return chosen
}

func (s selection) descriptors() []string {
	var names []string
	for _, flavour := range s.flavours {
		names = append(names, flavour.Name)
	}
	return append(names, s.qualities...)
}
