// Package names says when two spellings are one name, and reads the names of publications and styles.
package names

import (
	_ "embed"
	"iter"
	"strings"
	"sync"

	"github.com/winegraph/winegraph/kg"
)

//go:embed publications.txt
var publicationList string

// publications has all the spellings of each, the usual one first, by every one folded.
var publications = sync.OnceValue(func() map[string][]string {
	byKey := map[string][]string{}
	for _, item := range items(publicationList) {
		spellings := strings.Split(item, " = ")
		for _, spelling := range spellings {
			byKey[kg.Fold(spelling)] = spellings
		}
	}
	return byKey
})

// Key is the identity of a name: folded, with a place's abbreviations spelled out, and a publication's
// usual spelling for any other.
func Key(kind kg.Kind, name string) string {
	switch kind {
	case kg.KindPublication:
		return kg.Fold(Publication(name))
	case kg.KindRegion, kg.KindVariety:
		return spellOut(kg.Fold(name))
	}
	return kg.Fold(name)
}

// Publication is the usual spelling of a publication, or name itself if it is not known.
func Publication(name string) string { return PublicationSpellings(name)[0] }

// PublicationSpellings lists all of a publication's, the usual one first. The list is shared.
func PublicationSpellings(name string) []string {
	if spellings := publications()[kg.Fold(name)]; spellings != nil {
		return spellings
	}
	return []string{name}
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

// Abbreviated is a place's key with Saint and Mount cut short.
func Abbreviated(key string) string { return strings.TrimSpace(abbreviations.Replace(" " + key + " ")) }

var abbreviations = strings.NewReplacer(" saint ", " st ", " sainte ", " ste ", " santa ", " sta ", " mount ", " mt ")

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

// items yields each item of a list with the [heading] above it. Lines and semicolons part items.
func items(list string) iter.Seq2[string, string] {
	return func(yield func(heading, item string) bool) {
		heading := ""
		for line := range strings.Lines(list) {
			line = strings.TrimSpace(line)
			switch {
			case line == "" || line[0] == '#':
			case line[0] == '[':
				heading = strings.Trim(line, "[]")
			default:
				for item := range strings.SplitSeq(line, "; ") {
					if !yield(heading, item) {
						return
					}
				}
			}
		}
	}
}
