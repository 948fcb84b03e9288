package ml

import (
	"hash/fnv"
	"strconv"

	"github.com/winegraph/winegraph/kg"
)

// Folds is the number of folds of a CrossFitted model.
const Folds = 5

// TextKey is equal for copies of a text, whatever their case, accents, spacing and punctuation.
// A review without text goes by its wine. Saved models depend on it, so it never changes.
func TextKey(record *kg.Record) uint64 {
	folded := kg.Fold(record.Text)
	if folded == "" {
		folded = "\x00" + kg.Fold(record.Title)
		if record.Vintage != nil {
			folded += strconv.Itoa(*record.Vintage)
		}
	}
	hash := fnv.New64a()
	hash.Write([]byte(folded))
	return hash.Sum64()
}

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
