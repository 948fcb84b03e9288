package index

import (
	"math/bits"

	"github.com/bits-and-blooms/bitset"

	"github.com/winegraph/winegraph/kg"
)

func rowsOf(set *bitset.BitSet) []uint32 {
	rows := make([]uint32, 0, set.Count())
	for i, word := range set.Words() {
		for ; word != 0; word &= word - 1 {
			rows = append(rows, uint32(i*64+bits.TrailingZeros64(word)))
		}
	}
	return rows
}

func addRows(set *bitset.BitSet, rows []uint32) *bitset.BitSet {
	words := set.Words()
	for _, row := range rows {
		words[row/64] |= 1 << (row % 64)
	}
	return set
}

func retain(set *bitset.BitSet, keep func(row uint32) bool) {
	words := set.Words()
	for i, word := range words {
		for rest := word; rest != 0; rest &= rest - 1 {
			bit := bits.TrailingZeros64(rest)
			word &^= oneIf(!keep(uint32(i*64+bit))) << bit
		}
		words[i] = word
	}
}

func findAll[D, S ~string](d *dictionary[D], words []S) []uint32 {
	var keys []uint32
	for _, word := range words {
		if key := d.find(D(word)); key != 0 {
			keys = append(keys, key)
		}
	}
	return kg.Distinct(keys)
}

// reviewsOfWines fills an empty set, and so does winesOfReviews.
func (s *Snapshot) reviewsOfWines(reviews, wines *bitset.BitSet) *bitset.BitSet {
	// Asking every review for its wine beats chasing the lists of more than a few wines.
	if chosen := wines.Words(); 16*wines.Count() > reviews.Len() && len(chosen)*64 >= int(s.wines.ids.size) {
		words, wineOf := reviews.Words(), s.lazy.wineOf()
		for i := range words {
			var word uint64
			for bit, wine := range wineOf[i*64 : min(i*64+64, len(wineOf))] {
				word |= chosen[wine/64] >> (wine % 64) & 1 << (bit & 63)
			}
			words[i] = word
		}
		return reviews
	}
	for i, word := range wines.Words() {
		for ; word != 0; word &= word - 1 {
			addRows(reviews, s.list(reviewWine).rows.at(uint32(i*64+bits.TrailingZeros64(word))))
		}
	}
	return reviews
}

func (s *Snapshot) winesOfReviews(wines *bitset.BitSet, reviews []uint32) *bitset.BitSet {
	s.addWinesOf(wines, reviews).InPlaceIntersection(s.wines.live)
	return wines
}

func filtered(rows []uint32, keep func(uint32) bool) []uint32 {
	var kept []uint32
	for _, row := range rows {
		if keep(row) {
			kept = append(kept, row)
		}
	}
	return kept
}

func mapped[From, To any](list []From, convert func(From) To) []To {
	converted := make([]To, len(list))
	for i, item := range list {
		converted[i] = convert(item)
	}
	return converted
}
