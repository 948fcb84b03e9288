package names

import (
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
)

// Variety is the canonical spelling of a grape or blend, or name itself if it is not known.
func Variety(name string) string { return canonical(kg.KindVariety, name) }

// Varieties turns labels such as "Shiraz-Viognier" or "Grenache, Syrah" into one canonical name
// for each grape. A wider name after a narrower one, as in "Primitivo, Zinfandel", is dropped.
func Varieties(labels ...string) []string {
	var found []*entry
	for _, label := range labels {
		for _, variety := range splitVarieties(label) {
			adds := !slices.ContainsFunc(found, func(earlier *entry) bool {
				return earlier.key == variety.key || earlier.parent == variety || variety.generic
			})
			if adds && variety.key != "" {
				found = append(found, variety)
			}
		}
	}
	var names []string
	for _, variety := range found {
		names = append(names, variety.name())
	}
	return names
}

func splitVarieties(label string) []*entry {
	if known := lookUp(kg.KindVariety, label); known != nil {
		return []*entry{known}
	}
	var found []*entry
	for part := range strings.FieldsFuncSeq(label, func(r rune) bool { return strings.ContainsRune(",;/|+&", r) }) {
		found = append(found, splitBlend(strings.TrimSpace(part))...)
	}
	return found
}

// splitBlend parts a label at its hyphens only if every part is a grape: Xarel-lo stays whole.
func splitBlend(label string) []*entry {
	if known := lookUp(kg.KindVariety, label); known != nil {
		return []*entry{known}
	}
	var grapes []*entry
	for part := range strings.SplitSeq(strings.ReplaceAll(label, " and ", "-"), "-") {
		grape := lookUp(kg.KindVariety, part)
		if grape == nil {
			return []*entry{{key: fold(kg.KindVariety, label), spellings: []string{label}}}
		}
		grapes = append(grapes, grape)
	}
	return grapes
}
