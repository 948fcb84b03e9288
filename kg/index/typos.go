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
	allowed := slipsAllowed(word)
	if allowed == 0 {
		return nil
	}
	var found []uint32
	letters, sound := lettersOf(word), soundOf(word)
	for number := uint32(1); number < v.size; number++ {
		soundsAlike := v.sounds.at(number) == sound
		if !soundsAlike && bits.OnesCount32(v.letters.at(number)^letters) > 2*allowed {
			continue
		}
		if other := v.words.at(number); other != word && (soundsAlike || withinSlips(word, other, allowed)) {
			found = append(found, number)
		}
	}
	return found
}

func slipsAllowed(word string) int {
	if hasDigit(word) {
		return 0
	}
	return int(oneIf(len(word) >= 4) + oneIf(len(word) >= 9))
}

func hasDigit(word string) bool { return strings.ContainsAny(word, "0123456789") }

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
	"eaux ", "o", "aux ", "o", "ault ", "o", "aut ", "o", "ot ", "o", "os ", "o", "ow ", "o", "et ", "e", "ez ", "e", "ay ", "e", "ais ", "e", "is ", "i",
	"eau", "o", "au", "o", "ph", "f", "sch", "sh", "ch", "sh", "ck", "k", "qu", "k", "ce", "se", "c", "k", "gn", "ni", "y", "i", "z", "s", "ie", "i", "ee", "i",
	"oir", "war", "air", "er", "oo", "u", " ", "")

// byEar is the same for "margot" and "margaux".
func byEar(word string) string {
	return string(slices.Compact([]byte(alikeSounds.Replace(word + " "))))
}

func soundOf(word string) uint32 { return crc32.ChecksumIEEE([]byte(byEar(word))) }
