package index

import (
	"hash/crc32"
	"math/bits"
	"slices"
	"strings"
)

// near are the other words that a typo could have turned into word: one slip from four letters
// on, two from nine, or spelling it by ear. A number is never a typo, since 2015 is not 2016.
func (v *vocabulary) near(word string) []uint32 {
	if len(word) < 4 || strings.ContainsAny(word, "0123456789") {
		return nil
	}
	allowed := 1
	if len(word) >= 9 {
		allowed = 2
	}
	var found []uint32
	letters, sound := lettersOf(word), soundOf(word)
	for number := uint32(1); number < v.size; number++ {
		byEar := v.sounds.at(number) == sound
		if !byEar && bits.OnesCount32(v.letters.at(number)^letters) > 2*allowed {
			continue
		}
		if other := v.words.at(number); other != word && (byEar || withinSlips(word, other, allowed)) {
			found = append(found, number)
		}
	}
	return found
}

// withinSlips reports whether a becomes b by that many insertions, deletions, replacements or
// swaps of neighbours.
func withinSlips(a, b string, slips int) bool {
	if len(a)-len(b) > slips || len(b)-len(a) > slips {
		return false
	}
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	if a == "" || b == "" || slips == 0 {
		return len(a)+len(b) <= slips
	}
	swapped := len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0]
	return withinSlips(a[1:], b[1:], slips-1) || withinSlips(a[1:], b, slips-1) || withinSlips(a, b[1:], slips-1) ||
		swapped && withinSlips(a[2:], b[2:], slips-1)
}

// The spellings that people confuse in French, Italian and German names. The space marks the end.
var alikeSounds = strings.NewReplacer(
	"eaux ", "o", "aux ", "o", "ault ", "o", "aut ", "o", "ot ", "o", "os ", "o", "et ", "e", "ez ", "e", "ay ", "e",
	"eau", "o", "au", "o", "ph", "f", "sch", "sh", "ch", "sh", "ck", "k", "qu", "k", "c", "k", "y", "i", "z", "s", "ie", "i", " ", "")

// soundOf is the same for "margot" and "margaux".
func soundOf(word string) uint32 {
	return crc32.ChecksumIEEE(slices.Compact([]byte(alikeSounds.Replace(word + " "))))
}
