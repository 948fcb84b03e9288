package index

import (
	"math"
	"slices"
	"sync"

	"github.com/winegraph/winegraph/kg"
)

// Critics differ more in their words than wines do, and each covers some places only. So a selection is compared
// with the same critics' other reviews, and the comparisons are pooled with Mantel and Haenszel's weights.

// criticOf is a review's taster, or else its publication, or 0.
func (s *Snapshot) criticOf(review uint32) uint32 {
	for _, edge := range []*kg.Field{reviewTaster, reviewPublication} {
		if critics := s.list(edge).keys.at(review); len(critics) > 0 {
			return critics[0]
		}
	}
	return 0
}

// stratum is the reviews by one critic.
type stratum struct {
	reviews []uint32
	// mentions counts them by descriptor.
	mentions func() []int32
	// means holds a float64 for each kg.OrderField that has been asked for.
	means sync.Map
}

// stratify puts all critics with few reviews under the key 0.
func (s *Snapshot) stratify(reviews []uint32) map[uint32]*stratum {
	const fewest = 20
	byCritic := map[uint32][]uint32{}
	for _, review := range reviews {
		critic := s.criticOf(review)
		byCritic[critic] = append(byCritic[critic], review)
	}
	strata := map[uint32]*stratum{}
	for critic, own := range byCritic {
		if len(own) < fewest {
			critic = 0
		}
		if strata[critic] == nil {
			st := &stratum{}
			st.mentions, strata[critic] = sync.OnceValue(func() []int32 { return s.countMentions(st.reviews) }), st
		}
		strata[critic].reviews = append(strata[critic].reviews, own...)
	}
	if few := strata[0]; few != nil {
		slices.Sort(few.reviews)
	}
	return strata
}

func (s *Snapshot) countMentions(reviews []uint32) []int32 {
	mentions, last := s.list(reviewMentions), uint32(0)
	for _, key := range mentions.used {
		last = max(last, key)
	}
	counts := make([]int32, last+1)
	mentions.keys.count(counts, reviews, nil, 1)
	return counts
}

// comparison sets a selection's reviews by one critic against that critic's reviews in a baseline.
type comparison struct {
	own      []uint32
	baseline *stratum
	// The weights sum to 1.
	weight float64
}

// compareByCritic is nil if the critics have too few other reviews, as when the selection is one taster's.
func (sel *Selection) compareByCritic(baseline *Selection) (all []comparison) {
	const leastShare = 0.05
	s, reviews := sel.snapshot, sel.Reviews().rows()
	strata, isInBaseline := s.lazy.critics, func(uint) bool { return true }
	if baseline.Count() < len(s.allOf(baseline.kind)) {
		around := baseline.Reviews()
		strata, isInBaseline = func() map[uint32]*stratum { return s.stratify(around.rows()) }, around.set().Test
	}
	byCritic := strata()
	places, shared := map[*stratum]int{}, []int{}
	for _, review := range reviews {
		st := byCritic[s.criticOf(review)]
		if st == nil {
			st = byCritic[0]
		}
		place, isListed := places[st]
		if !isListed {
			place, places[st], all, shared = len(all), len(all), append(all, comparison{baseline: st}), append(shared, 0)
		}
		all[place].own = append(all[place].own, review)
		shared[place] += int(oneIf(isInBaseline(uint(review))))
	}
	total := 0.0
	for i, c := range all {
		if c.baseline != nil {
			own, others := float64(len(c.own)), float64(len(c.baseline.reviews)-shared[i])
			all[i].weight = own * others / (own + others)
			total += all[i].weight
		}
	}
	if total <= leastShare*float64(len(reviews)) {
		return nil
	}
	weighed := all[:0]
	for _, c := range all {
		if c.weight /= total; c.weight > 0 {
			weighed = append(weighed, c)
		}
	}
	return weighed
}

// liftByCritic gives a descriptor's lift among the reviews, or is nil if they cannot be compared by critic.
func (sel *Selection) liftByCritic(baseline *Selection) func(descriptor uint32) float64 {
	comparisons := sel.compareByCritic(baseline)
	if comparisons == nil {
		return nil
	}
	own := mapped(comparisons, func(c comparison) []int32 { return sel.snapshot.countMentions(c.own) })
	return func(descriptor uint32) float64 {
		var observed, expected float64
		for i, c := range comparisons {
			if int(descriptor) < len(own[i]) {
				observed += c.weight * float64(own[i][descriptor]) / float64(len(c.own))
				expected += c.weight * float64(c.baseline.mentions()[descriptor]) / float64(len(c.baseline.reviews))
			}
		}
		if expected == 0 {
			return 0
		}
		// Replicas add in different orders, and must still sort alike.
		return math.Round(1e9*observed/expected) / 1e9
	}
}

// AdjustedMeans are those of a selection of reviews, as if all critics had written their usual shares of them.
// A mean is NaN if no review has the number.
func (sel *Selection) AdjustedMeans(fields ...kg.OrderField) []float64 {
	s := sel.snapshot
	comparisons := sel.compareByCritic(s.AllReviews())
	return mapped(fields, func(field kg.OrderField) float64 {
		of := s.sortColumn(kg.KindReview, field).get
		var difference, weights float64
		for _, c := range comparisons {
			if own := mean(c.own, of); !math.IsNaN(own) {
				difference, weights = difference+c.weight*(own-c.baseline.mean(field, of)), weights+c.weight
			}
		}
		if weights == 0 {
			return mean(sel.rows(), of)
		}
		return s.lazy.everyone().mean(field, of) + difference/weights
	})
}

func (st *stratum) mean(field kg.OrderField, of measure) float64 {
	kept, isKnown := st.means.Load(field)
	if !isKnown {
		kept, _ = st.means.LoadOrStore(field, mean(st.reviews, of))
	}
	return kept.(float64)
}

// CriticShare is all the reviews by a critic, with that critic's weight in a selection.
type CriticShare struct {
	All *Selection
	// The weights sum to 1.
	Weight float64
}

// ByCritic is for a statistic that the index cannot adjust by itself. It is empty if there is nothing to adjust.
func (sel *Selection) ByCritic() []CriticShare {
	return mapped(sel.compareByCritic(sel.snapshot.AllReviews()), func(c comparison) CriticShare {
		return CriticShare{sel.derive(kg.KindReview, c.baseline.reviews, "critic"), c.weight}
	})
}
