package index

import "github.com/bits-and-blooms/bitset"

// A list with a row in nearly every word of a set is quicker to use as a set, so those are
// kept. At that length a set takes at most twice the memory of its list.
const rowsPerWord = 64

type longList struct {
	of  *inverted
	key uint32
	// asWines marks a list of reviews that stands for their wines.
	asWines bool
}

type listKey struct {
	list    int
	key     uint32
	asWines bool
}

type listSet struct {
	rows  []uint32
	moves int
	set   *bitset.BitSet
}

// addList adds a key's rows to a set.
func (s *Snapshot) addList(set *bitset.BitSet, list longList) {
	rows := list.of.rows.at(list.key)
	add := addRows
	if list.asWines {
		add = s.addWinesOf
	}
	if len(rows)*rowsPerWord <= int(set.Len()) {
		add(set, rows)
		return
	}
	key, moves := listKey{list.of.number, list.key, list.asWines}, 0
	if list.asWines {
		moves = s.reviews.moves
	}
	entry, _ := s.caches.sets.Load(key)
	kept, _ := entry.(*listSet)
	// A list that stays in its array has only been added to.
	if kept == nil || &kept.rows[0] != &rows[0] || len(kept.rows) > len(rows) || kept.moves != moves {
		kept = &listSet{set: new(bitset.BitSet)}
	}
	if len(kept.rows) < len(rows) {
		grown := bitset.New(set.Len())
		grown.InPlaceUnion(kept.set)
		kept = &listSet{rows, moves, add(grown, rows[len(kept.rows):]).Compact()}
		s.caches.sets.Store(key, kept)
	}
	set.InPlaceUnion(kept.set)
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
