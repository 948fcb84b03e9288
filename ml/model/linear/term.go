package linear

import "math"

// term is a kind and up to two symbols, packed for quick look-up.
type term uint64

type kind uint8

const (
	word kind = iota
	// pair is two neighbours, either of which may be a punctuation mark.
	pair
	// stem is the start of a word, which lets rare forms of it share what was learnt of common ones.
	stem
	// lengthened is a word times the length of its note: critics differ in what a long note means.
	lengthened
	// fact is anything but the words of the note. It comes after them in a row.
	fact
)

// The first symbols are punctuation marks.
const (
	comma = iota
	fullStop
	firstWord
)

// unknown stands for a symbol or column that the vocabulary lacks.
const unknown = math.MaxUint32

const symbolBits = 30

func newTerm(k kind, first, second uint32) term {
	return term(k)<<(2*symbolBits) | term(first)<<symbolBits | term(second)
}

func (t term) kind() kind { return kind(t >> (2 * symbolBits)) }

// scale says how much a term counts, given its rarity.
func (k kind) scale(rarity float32) float32 {
	switch k {
	case word, lengthened:
		return rarity
	case pair, stem:
		return 0.6 * rarity
	}
	return 1
}
