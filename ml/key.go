package ml

import (
	"strconv"
	"unicode/utf8"

	"github.com/winegraph/winegraph/kg"
)

// Folds is the number of folds of a CrossFitted model.
const Folds = 5

// TextKey is equal for copies of a text, whatever their case, accents, spacing and punctuation.
// A review without text goes by its wine. Saved models depend on it, so it never changes.
func TextKey(record *kg.Record) uint64 {
	key := hashLetters(noLetters, record.Text)
	if key == noLetters {
		if key = hashLetters(1, record.Title); record.Vintage != nil {
			key = hashLetters(key, strconv.Itoa(*record.Vintage))
		}
	}
	return key
}

const noLetters, fnvPrime = 14695981039346656037, 1099511628211

// hashLetters is FNV-1a over the folded letters and digits. Every prediction pays for it, so it
// folds as it goes.
func hashLetters(hash uint64, text string) uint64 {
	var scratch [16]byte
	for _, r := range text {
		if r < utf8.RuneSelf {
			letter := uint64(asciiLetters[r])
			if next := (hash ^ letter) * fnvPrime; letter != 0 {
				hash = next
			}
		} else if kg.IsWordRune(r) {
			for _, b := range kg.AppendFolded(scratch[:0], r) {
				hash = (hash ^ uint64(b)) * fnvPrime
			}
		}
	}
	return hash
}

// asciiLetters holds the folded form of each letter and digit, and 0 for the rest.
var asciiLetters = func() (folded [utf8.RuneSelf]byte) {
	for r := range rune(len(folded)) {
		if kg.IsWordRune(r) {
			folded[r] = kg.AppendFolded(nil, r)[0]
		}
	}
	return folded
}()

// TextKeys holds the TextKey of each record.
func TextKeys(records []kg.Record) []uint64 {
	keys := make([]uint64, len(records))
	for i := range records {
		keys[i] = TextKey(&records[i])
	}
	return keys
}

// FoldOf is the fold of a TextKey, from 0 to Folds-1.
func FoldOf(key uint64) int { return int(key % Folds) }
