package index

import (
	"math"
	"slices"

	"github.com/winegraph/winegraph/kg"
)

// Meaning blends likeness in meaning into a ranking.
type Meaning struct {
	// Weight is its share of each score, above 0 and up to 1.
	Weight float64
	// Likeness is a review's cosine with what is sought, if the review has an embedding.
	Likeness func(review kg.ID) (cosine float32, ok bool)
}

// Nearest is how many wines a search finds by meaning alone. Every wine is somewhat near, so a
// count needs a cut, and one that does not depend on the size of the page.
const Nearest = 100

// closeness is how near each selected wine's nearest note is: 0 up to the selection's mean, and 1 for
// the nearest of all. Raw cosines would not do, since all tasting notes are much alike.
type closeness struct {
	of     []float32
	review []uint32
}

func (s *Snapshot) closeness(m *Meaning, wines []uint32) closeness {
	c := closeness{make([]float32, s.wines.ids.size), make([]uint32, s.wines.ids.size)}
	var sum, count float64
	nearest := float32(math.Inf(-1))
	for _, wine := range wines {
		for _, review := range s.list(reviewWine).rows.at(wine) {
			if cosine, ok := m.Likeness(s.reviews.id(review)); ok && (c.review[wine] == 0 || cosine > c.of[wine]) {
				c.of[wine], c.review[wine] = cosine, review
			}
		}
		if c.review[wine] != 0 {
			sum, count, nearest = sum+float64(c.of[wine]), count+1, max(nearest, c.of[wine])
		}
	}
	mean := float32(sum / count)
	for _, wine := range wines {
		switch {
		case c.review[wine] == 0:
		case c.of[wine] == nearest:
			c.of[wine] = 1
		default:
			c.of[wine] = max(c.of[wine]-mean, 0) / (nearest - mean)
		}
	}
	return c
}

// blend ranks wines by their closeness and by their other scores, which it scales so that the best is ceiling.
func (s *Snapshot) blend(m *Meaning, c closeness, others []float32, ceiling float64, rows []uint32, size int) []Scored {
	best := float64(max(slices.Max(others), math.SmallestNonzeroFloat32)) / ceiling
	top := s.newRanking(size)
	for _, row := range rows {
		top.offer(row, m.Weight*float64(c.of[row])+(1-m.Weight)*float64(others[row])/best)
	}
	return top.Sorted()
}

// SearchWith is Search, with the wines that are Nearest in meaning added to those that have the words.
// With no meaning it is just Search.
func (sel *Selection) SearchWith(m *Meaning, query string, size int, facts ...Fact) (Found, error) {
	if m == nil {
		return sel.Search(query, size, facts...)
	}
	// Only a wine on some page by words gets credit for them, which is all that could change a page.
	found, err := sel.Search(query, kg.MaxPageSize, facts...)
	if err != nil {
		return found, err
	}
	s, c := sel.snapshot, sel.snapshot.closeness(m, sel.rows())
	byWords, quoted := make([]float32, len(c.of)), map[uint32]kg.ID{}
	for _, hit := range found.Hits {
		byWords[hit.row], quoted[hit.row] = float32(hit.Score), hit.Review
	}
	nearest := s.newRanking(Nearest)
	for _, row := range sel.rows() {
		if c.of[row] > 0 {
			nearest.offer(row, float64(c.of[row]))
		}
	}
	rows := rowsOf(addRows(found.Wines.set(), mapped(nearest.Sorted(), func(hit Scored) uint32 { return hit.row })))
	found.Wines = sel.derive(kg.KindWine, rows, []any{query, m.Weight})
	ceiling := 1.0
	if found.Partial {
		// What the hits have is then often the least telling part, as in "tastes like the seaside".
		ceiling = 0.5
	}
	found.Hits = mapped(s.blend(m, c, byWords, ceiling, rows, size), func(hit Scored) Hit {
		if review, hasWords := quoted[hit.row]; hasWords {
			return Hit{hit, review}
		}
		return Hit{hit, s.reviews.id(c.review[hit.row])}
	})
	return found, nil
}

// searchWith is search with likeness in meaning blended in, which no bound holds for.
func (a *Affinity) searchWith(m *Meaning, list *shortlist) {
	s := a.sel.snapshot
	rows := filtered(rowsOf(a.allowed), func(row uint32) bool { return a.targets[s.styleOf(row)] != nil })
	c := s.closeness(m, rows)
	for _, row := range rows {
		list.offer(row, m.Weight*float64(c.of[row])+(1-m.Weight)*a.score(row))
	}
}
