package index

import "github.com/bits-and-blooms/bitset"

// A list with a row in nearly every word of a set is quicker to use as a set, so a snapshot keeps
// those that it has made. At that length a set takes at most twice the memory of its list.
const rowsPerWord = 64

type longList struct {
	of  *inverted
	key uint32
	// asWines marks a list of reviews that stands for their wines.
	asWines bool
}

// addList adds a key's rows to a set.
func (s *Snapshot) addList(set *bitset.BitSet, list longList) {
	rows := list.of.rows.at(list.key)
	add := addRows
	if list.asWines {
		add = s.addWinesOf
	}
	if len(rows)*rowsPerWord < int(set.Len()) {
		add(set, rows)
		return
	}
	kept, known := s.lazy.sets.Load(list)
	if !known {
		kept, _ = s.lazy.sets.LoadOrStore(list, add(bitset.New(set.Len()), rows))
	}
	set.InPlaceUnion(kept.(*bitset.BitSet))
}

func (s *Snapshot) addKeys(set *bitset.BitSet, x *inverted, keys ...uint32) *bitset.BitSet {
	for _, key := range keys {
		s.addList(set, longList{of: x, key: key})
	}
	return set
}

func (s *Snapshot) addWinesOf(wines *bitset.BitSet, reviews []uint32) *bitset.BitSet {
	words, wineOf := wines.Words(), s.lazy.wineOf()
	for _, review := range reviews {
		wine := wineOf[review]
		words[wine/64] |= 1 << (wine % 64)
	}
	return wines
}
