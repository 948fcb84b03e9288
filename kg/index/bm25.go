package index

import (
	"math"
	"math/bits"
)

// BM25's usual constants, and how much more a word counts in a wine's names than in a note.
const (
	saturation   = 1.2
	lengthWeight = 0.75
	namesBoost   = 2
)

// impacts are the BM25 scores that a word or a phrase gives the wines that have it, but for its rarity.
type impacts struct {
	// texts is how many have it.
	texts float64
	// changed and lengthWeights are those of the snapshot that they were worked out from.
	changed       edition
	lengthWeights [3]float32
	// blocks are the set of those wines, without its empty words. Scores are in the same order.
	blocks []block
	scores []float32
}

type block struct {
	wines            uint64
	word, firstScore uint32
}

// impactsOf keeps those of a single word, until a text with it changes.
func (s *Snapshot) impactsOf(words []uint32) *impacts {
	if len(words) > 1 {
		return s.workOutImpacts(words)
	}
	entry, _ := s.caches.impacts.Load(words[0])
	x, _ := entry.(*impacts)
	if x == nil || x.changed != s.changedWords.at(words[0]) || x.lengthWeights != s.lengthWeightsFor(words[0]) {
		x = s.workOutImpacts(words)
		s.caches.impacts.Store(words[0], x)
	}
	return x
}

func (s *Snapshot) rarityOf(x *impacts) float32 {
	return float32(math.Log1p((max(float64(len(s.lazy.allWines()))-x.texts, 0) + 0.5) / (x.texts + 0.5)))
}

func (s *Snapshot) searchedTables() [3]*table {
	return [3]*table{s.wines.table, s.reviews.table, s.offers.table}
}

// newLengthWeights has what each word of a text counts against it. The mean lengths are rounded
// to within a hundredth, so that hardly any write moves them.
func (s *Snapshot) newLengthWeights() (weights [3]float32) {
	for i, t := range s.searchedTables() {
		fraction, exponent := math.Frexp(float64(t.live.Count()) / float64(max(t.text.keys.entries, 1)))
		weights[i] = saturation * lengthWeight * float32(math.Ldexp(math.Round(fraction*128)/128, exponent))
	}
	return weights
}

// lengthWeightsFor leaves out those of the tables that lack a word.
func (s *Snapshot) lengthWeightsFor(word uint32) [3]float32 {
	weights := s.lazy.lengthWeights()
	for i, t := range s.searchedTables() {
		if len(t.text.rows.at(word)) == 0 {
			weights[i] = 0
		}
	}
	return weights
}

func (s *Snapshot) workOutImpacts(words []uint32) *impacts {
	inNames, inNotes, inOffers := rowsWith(&s.wines.text, words), rowsWith(&s.reviews.text, words), rowsWith(&s.offers.text, words)
	var lent sets
	defer lent.release(0)
	described := addRows(lent.none(s.wines.table), mapped(inOffers, s.offers.wineOf.at))
	having := placesOf(s.addWinesOf(addRows(described, inNames), inNotes).Words())
	defer having.before.release()
	weights := s.lengthWeightsFor(words[0])
	x, byNotes := &impacts{changed: s.changedWords.at(words[0]), lengthWeights: weights, scores: make([]float32, having.count)}, make([]float32, having.count)
	for word, wines := range having.words {
		if wines != 0 {
			x.blocks = append(x.blocks, block{wines, uint32(word), uint32(having.before.cells[word])})
		}
	}
	names := scoreField(x.scores, having, s.wines.table, weights[0], inNames, nil)
	notes := scoreField(byNotes, having, s.reviews.table, weights[1], inNotes, s.lazy.wineOf())
	notes += scoreField(byNotes, having, s.offers.table, weights[2], inOffers, s.lazy.wineOfOffer())
	// One rarity for both fields, or a flavour that is rare in titles would outweigh every note.
	x.texts = float64(max(names, notes))
	for i, byNote := range byNotes {
		x.scores[i] = namesBoost*x.scores[i] + byNote
	}
	return x
}

// scoreField gives each wine the score of its best row, and counts the distinct rows. They are
// rows of reviews or offers if wineOf is set, and else of wines.
func scoreField(scores []float32, having places, t *table, perWord float32, rows, wineOf []uint32) (distinct uint64) {
	run, previous := uint64(0), uint32(0)
	for _, row := range rows {
		wine := row
		if wineOf != nil {
			wine = wineOf[row]
		}
		// Each repeat of a row scores above the one before, so the last is the one that is kept.
		run, distinct, previous = run*oneIf(row == previous)+1, distinct+oneIf(row != previous), row
		times, words := float32(int32(run)), t.text.keys.spans.at(row)
		score := times * (saturation + 1) / (times + saturation*(1-lengthWeight) + perWord*float32(int32(words.end-words.start)))
		best := &scores[having.of(wine/64, 1<<(wine%64))]
		*best = max(*best, score)
	}
	return distinct
}

// addTo adds the wines to a set.
func (x *impacts) addTo(words []uint64) {
	for _, b := range x.blocks {
		words[b.word] |= b.wines
	}
}

// raise lifts the scores of the matching wines to these, at a weight.
func (x *impacts) raise(scores []float32, matching places, weight float32) {
	for _, b := range x.blocks {
		for rest := b.wines & matching.words[b.word]; rest != 0; rest &= rest - 1 {
			bit := rest & -rest
			score := &scores[matching.of(b.word, bit)]
			*score = max(*score, weight*x.scores[int(b.firstScore)+bits.OnesCount64(b.wines&(bit-1))])
		}
	}
}

// places numbers the rows of a set from 0.
type places struct {
	words []uint64
	// before counts the rows that come before each word.
	before *scratch[int32]
	count  int
}

func placesOf(words []uint64) places {
	p := places{words: words, before: borrow[int32](&placePool, len(words))}
	for i, word := range words {
		p.before.cells[i] = int32(p.count)
		p.count += bits.OnesCount64(word)
	}
	return p
}

func (p *places) of(word uint32, bit uint64) int {
	return int(p.before.cells[word]) + bits.OnesCount64(p.words[word]&(bit-1))
}
