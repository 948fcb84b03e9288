package gazetteer

import (
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
)

// Grape is a variety, or a blend that has a name.
type Grape struct {
	Names
	// Style is the one that it usually makes: for a true grape its colour. It may be empty.
	Style kg.Style
	// Parent is the grape that it is a clone or a local form of, or the family that it belongs to.
	Parent *Grape
	// IsBlend marks a name for no one grape. BlendOf lists the usual ones, if it has any.
	IsBlend bool
	BlendOf []*Grape
}

// Is reports whether it is the other grape, or a form of it.
func (g *Grape) Is(other *Grape) bool { return g != nil && (g == other || g.Parent.Is(other)) }

// GrapeNamed finds a grape or a blend by any of its spellings, or returns nil.
func (g *Gazetteer) GrapeNamed(name string) *Grape { return g.grapesByKey[Key(name)] }

// Varieties turns labels such as "Shiraz-Viognier" or "Grenache, Syrah" into one grape each. An
// unknown name gets a Grape of its own. A wider name after a narrower one, as in "Primitivo,
// Zinfandel", is dropped.
func (g *Gazetteer) Varieties(labels ...string) (grapes []*Grape) {
	for _, label := range labels {
		for _, grape := range g.splitList(label) {
			isRepeat := slices.ContainsFunc(grapes, func(earlier *Grape) bool {
				return grape.IsBlend || earlier.Is(grape) || Key(earlier.Name) == Key(grape.Name)
			})
			if !isRepeat && strings.ContainsFunc(grape.Name, kg.IsWordRune) {
				grapes = append(grapes, grape)
			}
		}
	}
	return grapes
}

// GrapeNames lists the grapes' names.
func GrapeNames(grapes []*Grape) (names []string) {
	for _, grape := range grapes {
		names = append(names, grape.Name)
	}
	return names
}

func (g *Gazetteer) splitList(label string) (grapes []*Grape) {
	if known := g.GrapeNamed(label); known != nil {
		return []*Grape{known}
	}
	for part := range strings.FieldsFuncSeq(label, func(r rune) bool { return strings.ContainsRune(",;/|+&", r) }) {
		grapes = append(grapes, g.splitBlend(strings.TrimSpace(part))...)
	}
	return grapes
}

// splitBlend parts a label at its hyphens and spaces only if all the parts are grapes: Xarel-lo stays whole.
func (g *Gazetteer) splitBlend(label string) (grapes []*Grape) {
	const mostWords = 6
	words := slices.DeleteFunc(strings.Fields(kg.Fold(label)), func(word string) bool { return word == "and" })
	if known := g.GrapeNamed(label); known != nil {
		return []*Grape{known}
	}
	for len(words) > 0 {
		n := min(len(words), mostWords)
		for n > 0 && g.GrapeNamed(strings.Join(words[:n], " ")) == nil {
			n--
		}
		if n == 0 {
			return []*Grape{{Names: Names{Name: label}}}
		}
		grapes, words = append(grapes, g.GrapeNamed(strings.Join(words[:n], " "))), words[n:]
	}
	return grapes
}
