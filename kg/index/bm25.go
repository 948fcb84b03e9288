package index

import (
	"math"
	"math/bits"

	"github.com/bits-and-blooms/bitset"
)

// BM25's usual constants, and how much more a word counts in a wine's names than in a note.
const (
	saturation   = 1.2
	lengthWeight = 0.75
	namesBoost   = 2
)

// tally is a wine's score, and the best that the current clause has scored in each field.
type tally struct {
	score  float32
	fields [2]float32
}

// scorer works out BM25 for the wines that match, whose tallies lie in the order of their rows.
type scorer struct {
	*Snapshot
	matching []uint64
	// before counts the matching wines that come before each word of matching.
	before  *scratch[int32]
	tallies *scratch[tally]
}

func (s *Snapshot) newScorer(matching *bitset.BitSet, count int) *scorer {
	q := &scorer{s, matching.Words(), borrow[int32](&placePool, len(matching.Words())), borrow[tally](&tallyPool, count)}
	for i := 1; i < len(q.matching); i++ {
		q.before.cells[i] = q.before.cells[i-1] + int32(bits.OnesCount64(q.matching[i-1]))
	}
	return q
}

func (q *scorer) release() {
	q.before.release()
	q.tallies.release()
}

func (q *scorer) score(readings []posting) {
	for _, p := range readings {
		found := borrow[uint32](&rowPool, len(p.inNames)+len(p.inNotes))
		inNames, names := q.ofMatching(found.cells, p.inNames, nil)
		inNotes, notes := q.ofMatching(found.cells[len(inNames):], p.inNotes, q.lazy.wineOf())
		// One rarity for both fields, or a flavour that is rare in titles would outweigh every note.
		all, having := float64(q.wines.live.Count()), float64(max(names, notes))
		weight := p.weight * float32(math.Log1p((max(all-having, 0)+0.5)/(having+0.5)))
		q.scoreField(0, &q.wines.table, inNames, nil, weight*namesBoost)
		q.scoreField(1, &q.reviews.table, inNotes, q.lazy.wineOf(), weight)
		found.release()
	}
	for i := range q.tallies.cells {
		t := &q.tallies.cells[i]
		*t = tally{score: t.score + t.fields[0] + t.fields[1]}
	}
}

// ofMatching keeps the rows of matching wines, with no branch to mispredict, and counts all
// distinct rows. They are rows of reviews if wineOf is set, and else of wines.
func (q *scorer) ofMatching(into, rows, wineOf []uint32) (kept []uint32, distinct uint64) {
	n, previous := uint64(0), uint32(0)
	for _, row := range rows {
		wine := row
		if wineOf != nil {
			wine = wineOf[row]
		}
		into[n] = row
		n += q.matching[wine/64] >> (wine % 64) & 1
		distinct, previous = distinct+oneIf(row != previous), row
	}
	return into[:n], distinct
}

func (q *scorer) scoreField(field int, t *table, rows, wineOf []uint32, weight float32) {
	perWord := saturation * lengthWeight * float32(t.live.Count()) / float32(max(t.text.keys.entries, 1))
	run, previous := uint64(0), uint32(0)
	for _, row := range rows {
		wine := row
		if wineOf != nil {
			wine = wineOf[row]
		}
		// Each repeat of a row scores above the one before, so the last is the one that is kept.
		run, previous = run*oneIf(row == previous)+1, row
		times, words := float32(int32(run)), t.text.keys.spans.at(row)
		score := weight * times * (saturation + 1) / (times + saturation*(1-lengthWeight) + perWord*float32(int32(words.end-words.start)))
		place := int(q.before.cells[wine/64]) + bits.OnesCount64(q.matching[wine/64]&(1<<(wine%64)-1))
		best := &q.tallies.cells[place].fields[field]
		*best = max(*best, score)
	}
}
