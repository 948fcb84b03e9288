package patterns

import (
	"cmp"
	"math"
	"slices"

	"github.com/winegraph/winegraph/ml/eval/metrics"
	"github.com/winegraph/winegraph/ml/eval/table"
)

// KeyAttribute is an attribute that sets a group of reviews apart from the others.
type KeyAttribute struct {
	Name string
	// Share is the share of the group's reviews that have it, and OtherShare that of the others.
	Share, OtherShare float64
}

// KeyAttributes lists the first attributes of the reviews that reach the threshold, and of the rest.
func (s Selection) KeyAttributes(threshold, first int) (high, low []KeyAttribute, err error) {
	baskets, _, err := s.graded(threshold)
	if err != nil {
		return nil, nil, err
	}
	highs, lows := s.newTally(), s.newTally()
	for _, basket := range baskets {
		if basket.Points >= threshold {
			highs.add(basket)
		} else {
			lows.add(basket)
		}
	}
	return s.keysOf(highs, lows, first), s.keysOf(lows, highs, first), nil
}

// tally counts the reviews of a group, and those with each attribute.
type tally struct {
	size   int
	having []int
}

func (s Selection) newTally() *tally { return &tally{having: make([]int, len(s.Names))} }

func (t *tally) add(basket Basket) {
	t.size++
	for _, attribute := range basket.Attributes {
		t.having[attribute]++
	}
}

// probability is smoothed as in naive Bayes.
func (t *tally) probability(attribute int) float64 {
	return metrics.Share(t.having[attribute]+1, t.size+2)
}

// keysOf ranks by the evidence that naive Bayes draws from an attribute in the group's average
// review, so a key attribute is both telling and common.
func (s Selection) keysOf(group, others *tally, first int) []KeyAttribute {
	var candidates []int
	evidence := make([]float64, len(s.Names))
	for attribute, count := range group.having {
		if count > 1 && count*others.size > others.having[attribute]*group.size {
			p, q := group.probability(attribute), others.probability(attribute)
			evidence[attribute] = p*math.Log(p/q) + (1-p)*math.Log((1-p)/(1-q))
			candidates = append(candidates, attribute)
		}
	}
	slices.SortFunc(candidates, func(a, b int) int {
		return cmp.Or(cmp.Compare(evidence[b], evidence[a]), cmp.Compare(s.Names[a], s.Names[b]))
	})
	keys := make([]KeyAttribute, min(len(candidates), first))
	for i := range keys {
		attribute := candidates[i]
		keys[i] = KeyAttribute{s.Names[attribute], metrics.Share(group.having[attribute], group.size), metrics.Share(others.having[attribute], others.size)}
	}
	return keys
}

// KeyTable shows what KeyAttributes found.
func KeyTable(high, low []KeyAttribute, threshold int) table.Table {
	t := table.New("Key attributes of each grade", "Grade", "Attribute", "In this grade %", "In the other %")
	for side, keys := range [][]KeyAttribute{high, low} {
		for _, key := range keys {
			t.Add(gradeName(side == 0, threshold), key.Name, table.Percent(key.Share), table.Percent(key.OtherShare))
		}
	}
	return t
}
