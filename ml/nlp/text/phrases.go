package text

import "strings"

// Phrases spells out a word list, in which commas part phrases and bars part choices for one
// word: "lemon peel|zest, lime" is three phrases.
func Phrases(list string) []string {
	var all []string
	for item := range strings.SplitSeq(list, ",") {
		phrases := []string{""}
		for word := range strings.FieldsSeq(item) {
			var longer []string
			for _, start := range phrases {
				for choice := range strings.SplitSeq(word, "|") {
					longer = append(longer, strings.TrimSpace(start+" "+choice))
				}
			}
			phrases = longer
		}
		if phrases[0] != "" {
			all = append(all, phrases...)
		}
	}
	return all
}
