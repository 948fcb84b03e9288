// Package names knows the usual spellings of grapes, countries, regions and publications, where
// well-known regions lie, and which style a wine's names imply.
package names

import (
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
)

// Key is the identity of a name: folded, with synonyms resolved. Shiraz and Syrah share a key as
// varieties, USA and United States as regions. Kinds without synonyms are only folded.
func Key(kind kg.Kind, name string) string {
	_, key := find(kind, name)
	return key
}

// Aliases lists the other spellings of a name, the canonical one first.
func Aliases(kind kg.Kind, name string) []string {
	known := lookUp(kind, name)
	if known == nil {
		return nil
	}
	folded := kg.Fold(name)
	return slices.DeleteFunc(slices.Clone(known.spellings), func(spelling string) bool {
		return kg.Fold(spelling) == folded
	})
}

// Publication is the canonical spelling of a publication, or name itself if it is not known.
func Publication(name string) string { return canonical(kg.KindPublication, name) }

func canonical(kind kg.Kind, name string) string {
	if known := lookUp(kind, name); known != nil {
		return known.name()
	}
	return name
}

func lookUp(kind kg.Kind, name string) *entry {
	known, _ := find(kind, name)
	return known
}

// find returns a name's key, and its entry if it has one.
func find(kind kg.Kind, name string) (*entry, string) {
	byKey := glossaryOf(kind).byKey
	known := byKey[name]
	if known == nil {
		name = fold(kind, name)
		if known = byKey[name]; known == nil {
			return nil, name
		}
	}
	return known, known.key
}

func fold(kind kg.Kind, name string) string {
	folded := kg.Fold(name)
	if kind == kg.KindRegion || kind == kg.KindVariety {
		return spellOut(folded)
	}
	return folded
}

// spellOut expands the abbreviations of place names, so that St. Emilion is Saint-Émilion.
func spellOut(folded string) string {
	for word := range strings.SplitSeq(folded, " ") {
		if inFull(word) == word {
			continue
		}
		words := strings.Split(folded, " ")
		for i := range words {
			words[i] = inFull(words[i])
		}
		return strings.Join(words, " ")
	}
	return folded
}

func inFull(word string) string {
	switch word {
	case "st":
		return "saint"
	case "ste":
		return "sainte"
	case "sta":
		return "santa"
	case "mt":
		return "mount"
	}
	return word
}
