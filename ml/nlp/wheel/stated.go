package wheel

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// Stated finds what a source means by a descriptor of its own. A name or term of the wheel is exact.
// Any other is read as a note would be, if its last word is matched: a "braised fig" is a fig, and a
// "brick house" no brick. A code such as TANNINS_LOW loses its grade, which the published wheel also
// gives to a bare "tannins".
func (w *Wheel) Stated(name string) (descriptors []int, exact bool) {
	if descriptor, found := w.Lookup(name); found {
		return []int{descriptor}, true
	}
	phrase := strings.ToLower(strings.TrimSpace(name))
	if head, grade, _ := strings.Cut(phrase, "_"); slices.Contains([]string{"low", "med", "medium", "high"}, grade) {
		phrase = head
	}
	mentions := w.Match(strings.ReplaceAll(phrase, "_", " "))
	if len(mentions) == 0 || mentions[len(mentions)-1].End < utf8.RuneCountInString(phrase) {
		return nil, false
	}
	for _, mention := range mentions {
		if !mention.Negated {
			descriptors = append(descriptors, mention.Descriptor)
		}
	}
	return descriptors, false
}
