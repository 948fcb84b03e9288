package index

import (
	"slices"

	"github.com/bits-and-blooms/bitset"

	"github.com/winegraph/winegraph/kg"
)

// Found is the result of a search.
type Found struct {
	// Wines are all that match, for counting and for facets.
	Wines *Selection
	Hits  []Hit
	// Phrases are the sequences of stems that count as a match, mended typos included.
	Phrases [][]string
	// Partial is set if no wine had every word, so the hits are those that have the most.
	Partial bool
}

// Hit is a wine that matches.
type Hit struct {
	Scored
	// Review is the wine's review with the most of what was searched for, if it has a review.
	Review kg.ID
}

// Search ranks the selected wines by BM25 over their names and their best note for each word,
// and by the facts that are true of them. It returns the size best. A hit has every word, if any wine does.
func (sel *Selection) Search(query string, size int, facts ...Fact) (Found, error) {
	if err := checkQuery(query); err != nil {
		return Found{}, err
	}
	s := sel.snapshot
	clauses := s.parseQuery(query, facts)
	s.mend(clauses, false)
	top, rows := sel.match(clauses, size, true)
	if len(rows) == 0 && len(clauses) > 1 && s.mend(clauses, s.noWineHasAll(sel, clauses)) {
		top, rows = sel.match(clauses, size, true)
	}
	partial := len(rows) == 0 && len(clauses) > 1
	if partial {
		clauses = s.parseQuery(query, facts)
		s.mend(clauses, false)
		top, rows = sel.match(clauses, size, false)
	}
	found := Found{Wines: sel.derive(kg.KindWine, rows, query), Partial: partial && len(rows) > 0}
	for _, c := range clauses {
		for _, r := range c.readings {
			found.Phrases = append(found.Phrases, mapped(r.words, s.words.words.at))
		}
	}
	found.Hits = mapped(top, func(hit Scored) Hit { return Hit{hit, s.reviews.id(s.bestReview(hit.row, clauses))} })
	return found, nil
}

// Nearest ranks the selected wines by BM25 as Search does, however few of the words they have.
// It passes over any words beyond the limit.
func (sel *Selection) Nearest(query string, size int) []Scored {
	s := sel.snapshot
	clauses := s.parseQuery(kg.Fold(query), nil)
	clauses = clauses[:min(len(clauses), MaxQueryWords)]
	s.mend(clauses, false)
	postings := mapped(clauses, s.postingsOf)
	var lent sets
	defer lent.release(0)
	matching := lent.none(s.wines.table)
	for i, c := range clauses {
		c.addWines(matching, postings[i])
	}
	matching.InPlaceIntersection(lent.of(sel))
	return s.rank(matching, rowsOf(matching), clauses, postings, size)
}

// noWineHasAll tells a query that is probably misspelt from one that the filter has emptied.
func (s *Snapshot) noWineHasAll(searched *Selection, clauses []clause) bool {
	if searched.isEverything() {
		return true
	}
	_, rows := s.AllWines().match(clauses, 0, true)
	return len(rows) == 0
}

// posting is one reading of a clause, with where it occurs.
type posting struct {
	*impacts
	weight float32
}

// match finds the wines that satisfy every clause or, if not strict, as many as any does.
// Only those are then scored.
func (sel *Selection) match(clauses []clause, size int, strict bool) (top []Scored, rows []uint32) {
	s := sel.snapshot
	if len(clauses) == 0 {
		return nil, nil
	}
	postings := mapped(clauses, s.postingsOf)
	var lent sets
	defer lent.release(0)
	matching, having := lent.of(sel), lent.none(s.wines.table)
	if strict {
		for i := 0; i < len(postings) && matching.Any(); i++ {
			matching.InPlaceIntersection(clauses[i].addWines(having.ClearAll(), postings[i]))
		}
	} else {
		s.keepMostMatched(matching, clauses, postings)
	}
	rows = rowsOf(matching)
	if size == 0 || len(rows) == 0 {
		return nil, rows
	}
	return s.rank(matching, rows, clauses, postings, size), rows
}

// rank gives a wine, for each clause, the score of its best reading, and adds those of the facts.
func (s *Snapshot) rank(set *bitset.BitSet, rows []uint32, clauses []clause, postings [][]posting, size int) []Scored {
	matching, scores := placesOf(set.Words()), borrow[float32](&scorePool, 2*len(rows))
	defer matching.before.release()
	defer scores.release()
	total, best := scores.cells[:len(rows)], scores.cells[len(rows):]
	for i, c := range clauses {
		if c.fact != nil && (i == 0 || clauses[i-1].fact != c.fact) {
			s.addFact(total, rows, c.fact)
		}
		if c.fact != nil && c.fact.Identifies {
			continue
		}
		for _, p := range postings[i] {
			p.raise(best, matching, p.weight)
		}
		for place, score := range best {
			total[place], best[place] = total[place]+score, 0
		}
	}
	top := s.newRanking(size)
	for place, row := range rows {
		top.offer(row, float64(total[place]))
	}
	return top.Sorted()
}

func (s *Snapshot) postingsOf(c clause) []posting {
	return mapped(c.readings, func(r reading) posting {
		x := s.impactsOf(r.words)
		return posting{x, r.weight * s.rarityOf(x)}
	})
}

func (s *Snapshot) addFact(scores []float32, rows []uint32, f *Fact) {
	var lent sets
	defer lent.release(0)
	wines, distance, score := lent.of(f.Wines), s.distanceFrom(f.Name), float32(qualityScore)
	if f.Identifies {
		score = identityScore
	}
	for place, row := range rows {
		if !wines.Test(uint(row)) {
			continue
		}
		if scores[place] += score; f.Name != nil {
			scores[place] += score - nameStepScore*float32(distance(row))
		}
	}
}

// addWines adds to a set those that satisfy the clause.
func (c clause) addWines(wines *bitset.BitSet, readings []posting) *bitset.BitSet {
	for _, p := range readings {
		p.addTo(wines.Words())
	}
	if c.fact != nil {
		var lent sets
		defer lent.release(0)
		wines.InPlaceUnion(lent.of(c.fact.Wines))
	}
	return wines
}

func (s *Snapshot) keepMostMatched(wines *bitset.BitSet, clauses []clause, postings [][]posting) {
	matched, most := make([]uint8, s.wines.ids.size), uint8(1)
	for i, c := range clauses {
		for _, row := range rowsOf(c.addWines(s.wines.none(), postings[i]).Intersection(wines)) {
			matched[row]++
			most = max(most, matched[row])
		}
	}
	retain(wines, func(row uint32) bool { return matched[row] == most })
}

func (s *Snapshot) bestReview(wine uint32, clauses []clause) (best uint32) {
	reviews, most := s.list(reviewWine).rows.at(wine), -1
	if len(reviews) == 1 {
		return reviews[0]
	}
	for _, review := range reviews {
		words, has := s.reviews.text.keys.at(review), 0
		for _, c := range clauses {
			if slices.ContainsFunc(c.readings, func(r reading) bool { return occurrences(words, r.words) > 0 }) {
				has += 2
			}
		}
		if len(words) > 0 {
			has++
		}
		if has > most || has == most && s.reviews.id(review) < s.reviews.id(best) {
			best, most = review, has
		}
	}
	return best
}
