package index

import (
	"math"
	"slices"

	"github.com/winegraph/winegraph/kg"
)

// Consensus is a wine's points on the scale of the average critic.
type Consensus struct {
	Points        float64 `json:"points"`
	StandardError float64 `json:"standardError"`
	// Low and High bound a 90% interval.
	Low  float64 `json:"low"`
	High float64 `json:"high"`
	// Reviews counts those with points.
	Reviews int `json:"reviews"`
}

// scale says how generous each source is, by the wines that several of them scored.
type scale struct {
	levels map[uint32]level
	// variance is that of one review about its wine's consensus.
	variance float64
}

// level is in points above the average source. It rests on so many reviews.
type level struct{ offset, reviews float64 }

// Each source starts as if it had agreed with the others on so many wines.
const priorAgreements = 2

// sourceOf is a review's publication, or else its taster, or 0. Colleagues seldom score the same wine.
func (s *Snapshot) sourceOf(review uint32) uint32 {
	if publications := s.list(reviewPublication).keys.at(review); len(publications) > 0 {
		return publications[0]
	}
	return s.criticOf(review)
}

type score struct {
	source uint32
	points float64
}

func (s *Snapshot) scoresOf(wine uint32) (scores []score) {
	for _, review := range s.list(reviewWine).rows.at(wine) {
		if points := s.column(reviewPoints).get(review); !math.IsNaN(points) {
			scores = append(scores, score{s.sourceOf(review), points})
		}
	}
	return scores
}

func (c *scale) mean(scores []score) (mean float64) {
	for _, s := range scores {
		mean += (s.points - c.levels[s.source].offset) / float64(len(scores))
	}
	return mean
}

// newScale fits each wine's quality and each source's level in turn, by least squares.
func (s *Snapshot) newScale() *scale {
	const passes, usualVariance, usualErrors = 25, 1.5 * 1.5, 20
	var shared [][]score
	for _, wine := range s.lazy.allWines() {
		if len(s.list(reviewWine).rows.at(wine)) > 1 {
			if scores := s.scoresOf(wine); slices.ContainsFunc(scores, func(other score) bool { return other.source != scores[0].source }) {
				shared = append(shared, scores)
			}
		}
	}
	c := &scale{}
	for range passes {
		next := map[uint32]level{}
		squares, freedom := usualErrors*usualVariance, float64(usualErrors)
		for _, scores := range shared {
			quality := c.mean(scores)
			for _, each := range scores {
				sum := next[each.source]
				next[each.source] = level{sum.offset + each.points - quality, sum.reviews + 1}
				residual := each.points - c.levels[each.source].offset - quality
				squares += residual * residual
			}
			freedom += float64(len(scores) - 1)
		}
		for source, sum := range next {
			next[source] = level{sum.offset / (sum.reviews + priorAgreements), sum.reviews}
		}
		c.levels, c.variance = next, squares/freedom
	}
	return c
}

// Consensus is nil for a wine with no points.
func (s *Snapshot) Consensus(wine kg.ID) *Consensus {
	const normalQuantile = 1.645
	scores, c := s.scoresOf(s.wines.row(wine)), s.lazy.scale()
	if len(scores) == 0 {
		return nil
	}
	// A source's own reviews share the error of its level.
	count, shared := float64(len(scores)), 0.0
	bySource := map[uint32]float64{}
	for _, each := range scores {
		bySource[each.source]++
	}
	for source, own := range bySource {
		shared += own * own / (c.levels[source].reviews + priorAgreements)
	}
	points, deviation := c.mean(scores), math.Sqrt(c.variance*(count+shared))/count
	at := func(deviations float64) float64 { return onScale(points + deviations*deviation) }
	return &Consensus{at(0), onScale(deviation), at(-normalQuantile), at(normalQuantile), len(scores)}
}

func (s *Snapshot) consensusPoints(wine uint32) float64 {
	if scores := s.scoresOf(wine); len(scores) > 0 {
		return onScale(s.lazy.scale().mean(scores))
	}
	return null
}

// onScale rounds to hundredths, on which replicas agree.
func onScale(points float64) float64 { return math.Round(100*min(max(points, 0), kg.MaxPoints)) / 100 }
