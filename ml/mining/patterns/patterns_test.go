package patterns_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml/mining/patterns"
	"github.com/winegraph/winegraph/ml/model/mltest"
	"github.com/winegraph/winegraph/ml/nlp/wheel"
)

// A wine gets 92 if it is both long and ripe, and 86 otherwise.
func longAndRipe() patterns.Selection {
	random := rand.New(rand.NewPCG(1, 1))
	s := patterns.Selection{Names: []string{"long", "ripe", "oak", "plum", "lime"}}
	for range 1000 {
		basket := patterns.Basket{Points: 86}
		for attribute := range uint32(5) {
			if random.IntN(2) == 0 {
				basket.Attributes = append(basket.Attributes, attribute)
			}
		}
		if slices.Contains(basket.Attributes, 0) && slices.Contains(basket.Attributes, 1) {
			basket.Points = 92
		}
		s.Baskets = append(s.Baskets, basket)
	}
	return s
}

func TestRulesFindThePairAndNothingThatMerelyExtendsIt(t *testing.T) {
	s := longAndRipe()
	rules, err := s.Rules(t.Context(), 90, 0.01, 10)
	require.NoError(t, err)
	high := len(slices.DeleteFunc(slices.Clone(s.Baskets), func(b patterns.Basket) bool { return b.Points < 90 }))
	best := rules[0]
	assert.Equal(t, []string{"long", "ripe"}, best.Attributes)
	assert.Equal(t, high, best.Count)
	assert.InDelta(t, 1, best.Confidence, 1e-9)
	assert.InDelta(t, 1000/float64(high), best.Lift, 1e-9)
	for _, rule := range rules[1:] {
		assert.False(t, slices.Contains(rule.Attributes, "long") && slices.Contains(rule.Attributes, "ripe"), rule)
	}
}

func TestKeyAttributesAreThoseThatMakeTheGrade(t *testing.T) {
	high, _, err := longAndRipe().KeyAttributes(90, 2)
	require.NoError(t, err)
	assert.ElementsMatch(t, []string{"long", "ripe"}, []string{high[0].Name, high[1].Name})
	assert.InDelta(t, 1.0/3, high[0].OtherShare, 0.05)

	_, _, err = longAndRipe().KeyAttributes(95, 2)
	assert.Equal(t, kg.Invalid, kg.CodeOf(err))
}

func TestClustersPartRedFruitFromWhite(t *testing.T) {
	reviews := mltest.Reviews(300, 1)
	for i := range reviews {
		reviews[i].Text = map[kg.Style]string{kg.Red: "plum, tar, fig, leather, ", kg.White: "lime, slate, pear, straw, "}[reviews[i].Style] + []string{"oak", "mint", "clove"}[i%3]
	}
	selection := patterns.SelectionOf(wheel.Default(), append(reviews, kg.Record{}))
	clusters, err := selection.Clusters(t.Context(), 2)
	require.NoError(t, err)
	require.Len(t, clusters, 2)
	assert.Equal(t, 300, len(clusters[0].Members)+len(clusters[1].Members))
	for _, member := range clusters[1].Members {
		require.Equal(t, kg.White, reviews[member].Style)
	}
	assert.Equal(t, "lime", clusters[1].Keys[0].Name)

	_, err = patterns.SelectionOf(wheel.Default(), reviews[:5]).Clusters(t.Context(), 2)
	assert.EqualError(t, err, "2 clusters need at least 20 reviews with descriptors, and there are 5")
}
