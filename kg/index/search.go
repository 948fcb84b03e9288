package index

import (
	"math"
	"slices"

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

// BM25's usual constants, and how much more a word counts in a wine's names than in a note.
const (
	saturation   = 1.2
	lengthWeight = 0.75
	namesBoost   = 2
)

// Search ranks the selected wines by BM25 over their names and their best note for each word,
// and returns the size best. A hit has every word, if any wine does.
func (sel *Selection) Search(query string, size int) (Found, error) {
	if err := checkQuery(query); err != nil {
		return Found{}, err
	}
	s := sel.snapshot
	clauses := s.parseQuery(query)
	s.mend(clauses, false)
	top, rows := sel.match(clauses, size, true)
	if len(rows) == 0 && len(clauses) > 1 && s.mend(clauses, s.noWineHasAll(sel, clauses)) {
		top, rows = sel.match(clauses, size, true)
	}
	partial := len(rows) == 0 && len(clauses) > 1
	if partial {
		clauses = s.parseQuery(query)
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

// noWineHasAll tells a query that is probably misspelt from one that the filter has emptied.
func (s *Snapshot) noWineHasAll(searched *Selection, clauses []clause) bool {
	if searched.isEverything() {
		return true
	}
	_, rows := s.AllWines().match(clauses, 0, true)
	return len(rows) == 0
}

// tally is a wine's state during a search.
type tally struct {
	score float32
	// inNames and inNotes are the best that the current clause has scored.
	inNames, inNotes float32
	matched          int32
}

// searcher scores one clause after another.
type searcher struct {
	*Snapshot
	cells []tally
	// touched are the wines that the current clause has matched.
	touched []uint32
	// needed is how many clauses a wine must have matched so far to be worth scoring.
	needed int32
}

// match finds the wines that satisfy every clause or, if not strict, as many as any does.
func (sel *Selection) match(clauses []clause, size int, strict bool) (top []Scored, rows []uint32) {
	s := sel.snapshot
	tallies := borrow[tally](&searchPool, int(s.wines.ids.size))
	q := searcher{Snapshot: s, cells: tallies.cells}
	// Starting with the rarest leaves the fewest wines to score for the others.
	clauses = slices.SortedStableFunc(slices.Values(clauses), func(a, b clause) int { return s.cost(a) - s.cost(b) })
	seen := s.wines.none()
	for i, c := range clauses {
		if strict {
			q.needed = int32(i)
		}
		q.score(c)
		addRows(seen, q.touched)
	}
	candidates := rowsOf(seen)
	allowed, most := sel.set(), int32(1)
	if strict {
		most = int32(len(clauses))
	}
	for _, row := range candidates {
		if matched := q.cells[row].matched; matched >= most && allowed.Test(uint(row)) {
			if matched > most {
				most, rows = matched, rows[:0]
			}
			rows = append(rows, row)
		}
	}
	ranking := s.newRanking(size)
	for _, row := range rows {
		ranking.offer(row, float64(q.cells[row].score))
	}
	tallies.releaseUsed(candidates)
	return ranking.Sorted(), rows
}

func (s *Snapshot) cost(c clause) (cost int) {
	for _, r := range c.readings {
		cost += slices.Min(mapped(r.words, s.frequency))
	}
	return cost
}

func (q *searcher) score(c clause) {
	q.touched = q.touched[:0]
	for _, r := range c.readings {
		inNames, inNotes := rowsWith(&q.wines.text, r.words), rowsWith(&q.reviews.text, r.words)
		// One rarity for both fields, or a flavour that is rare in titles would outweigh every note.
		wines, having := float64(q.wines.live.Count()), float64(max(distinctRows(inNames), distinctRows(inNotes)))
		weight := r.weight * float32(math.Log1p((max(wines-having, 0)+0.5)/(having+0.5)))
		q.scoreField(&q.wines.table, inNames, weight*namesBoost)
		q.scoreField(&q.reviews.table, inNotes, weight)
	}
	for _, wine := range q.touched {
		cell := &q.cells[wine]
		*cell = tally{score: cell.score + cell.inNames + cell.inNotes, matched: cell.matched + 1}
	}
}

func (q *searcher) scoreField(t *table, rows []uint32, weight float32) {
	isNotes := t == &q.reviews.table
	perWord := saturation * lengthWeight * float32(t.live.Count()) / float32(max(t.text.keys.entries, 1))
	for i := 0; i < len(rows); i++ {
		row, wine := rows[i], rows[i]
		if isNotes {
			wine = q.reviews.wineOf.at(row)
		}
		cell := &q.cells[wine]
		if cell.matched < q.needed {
			continue
		}
		times := float32(1)
		for ; i+1 < len(rows) && rows[i+1] == row; i++ {
			times++
		}
		length := float32(len(t.text.keys.at(row)))
		score := weight * times * (saturation + 1) / (times + saturation*(1-lengthWeight) + perWord*length)
		if cell.inNames == 0 && cell.inNotes == 0 {
			q.touched = append(q.touched, wine)
		}
		if isNotes {
			cell.inNotes = max(cell.inNotes, score)
		} else {
			cell.inNames = max(cell.inNames, score)
		}
	}
}

func distinctRows(rows []uint32) int {
	count, previous := uint64(0), uint32(0)
	for _, row := range rows {
		count, previous = count+oneIf(row != previous), row
	}
	return int(count)
}

func (s *Snapshot) bestReview(wine uint32, clauses []clause) (best uint32) {
	most := -1
	for _, review := range s.reviews.wine.rows.at(wine) {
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
