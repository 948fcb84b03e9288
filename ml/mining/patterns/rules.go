package patterns

import (
	"cmp"
	"context"
	"math"
	"math/bits"
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml/eval/metrics"
	"github.com/winegraph/winegraph/ml/eval/table"
)

// Rule says that reviews with all of some attributes tend to get a grade.
type Rule struct {
	Attributes []string
	// High is true if the grade is the threshold or more.
	High bool
	// Count is the number of reviews with the attributes and the grade, and Support their share of all.
	Count   int
	Support float64
	// Confidence is the share of the reviews with the attributes that have the grade. Lift is that
	// over the grade's share of all reviews.
	Confidence, Lift float64

	assured float64
}

// The limits on a search for rules.
const (
	MaxRuleLength = 3
	MinSupport    = 0.001
	// Rules are made of so many of the commonest attributes.
	maxRuleAttributes = 400
)

// Rules lists the first rules for each grade that have the support, surest first. A rule is kept only
// if it is surer than each shorter rule within it.
func (s Selection) Rules(ctx context.Context, threshold int, support float64, first int) ([]Rule, error) {
	if !(MinSupport <= support && support <= 1) {
		return nil, kg.InvalidField("support", "the support must be from %g to 1", MinSupport)
	}
	baskets, high, err := s.graded(threshold)
	if err != nil {
		return nil, err
	}
	miner := newMiner(s.Names, baskets, threshold, high)
	miner.minCount = max(int(math.Ceil(support*float64(len(baskets)))), MinReviews/4)
	if err := miner.extend(ctx, nil, nil); err != nil {
		return nil, err
	}
	slices.SortFunc(miner.rules, func(a, b Rule) int {
		return cmp.Or(cmp.Compare(b.assured, a.assured), slices.Compare(a.Attributes, b.Attributes))
	})
	var sides [2][]Rule
	for _, rule := range miner.rules {
		if side := &sides[sideOf(rule.High)]; len(*side) < first {
			*side = append(*side, rule)
		}
	}
	return append(sides[0], sides[1]...), nil
}

func sideOf(high bool) int {
	if high {
		return 0
	}
	return 1
}

// miner searches depth first, with one bit for each review (the method Eclat). The reviews of the
// high grade fill the first words of a bit set, and the others the rest.
type miner struct {
	names     []string
	reviews   [][]uint64
	highWords int
	sizes     [2]int
	minCount  int
	// assured holds how sure each set of attributes, and the surest set within it, makes each grade.
	assured map[[MaxRuleLength]int16][2]float64
	rules   []Rule
}

func newMiner(names []string, baskets []Basket, threshold, high int) *miner {
	counts := map[uint32]int{}
	for _, basket := range baskets {
		for _, attribute := range basket.Attributes {
			counts[attribute]++
		}
	}
	m := &miner{highWords: high/64 + 1, sizes: [2]int{high, len(baskets) - high}, assured: map[[MaxRuleLength]int16][2]float64{}}
	reviewsOf := make([][]uint64, len(names))
	for _, attribute := range metrics.Commonest(counts)[:min(len(counts), maxRuleAttributes)] {
		reviewsOf[attribute] = make([]uint64, m.highWords+m.sizes[1]/64+1)
		m.names, m.reviews = append(m.names, names[attribute]), append(m.reviews, reviewsOf[attribute])
	}
	next := [2]int{0, 64 * m.highWords}
	for _, basket := range baskets {
		bit := &next[sideOf(basket.Points >= threshold)]
		for _, attribute := range basket.Attributes {
			if reviews := reviewsOf[attribute]; reviews != nil {
				reviews[*bit/64] |= 1 << (*bit % 64)
			}
		}
		*bit++
	}
	m.assured[keyOf(nil, -1)] = [2]float64{metrics.Share(m.sizes[0], len(baskets)), metrics.Share(m.sizes[1], len(baskets))}
	return m
}

// extend tries each attribute that is commoner than those of the set. In this order, every set
// within a set has been met before it.
func (m *miner) extend(ctx context.Context, set []int, having []uint64) error {
	end := len(m.names)
	if len(set) > 0 {
		end = set[len(set)-1]
	}
	var both []uint64
	for attribute, reviews := range m.reviews[:end] {
		if err := ctx.Err(); err != nil {
			return err
		}
		longer := append(slices.Clip(set), attribute)
		if !m.isCommonWithout(longer) {
			continue
		}
		both = append(both[:0], reviews...)
		for i, word := range having {
			both[i] &= word
		}
		counts := [2]int{ones(both[:m.highWords]), ones(both[m.highWords:])}
		if max(counts[0], counts[1]) < m.minCount {
			continue
		}
		m.consider(longer, counts)
		if len(longer) < MaxRuleLength {
			if err := m.extend(ctx, longer, both); err != nil {
				return err
			}
		}
	}
	return nil
}

// isCommonWithout reports whether the set has the support without any one of its attributes.
func (m *miner) isCommonWithout(set []int) bool {
	for without := range set {
		if _, common := m.assured[keyOf(set, without)]; !common {
			return false
		}
	}
	return true
}

func (m *miner) consider(set []int, counts [2]int) {
	var best [2]float64
	total, all := counts[0]+counts[1], m.sizes[0]+m.sizes[1]
	for side, count := range counts {
		for without := range set {
			best[side] = max(best[side], m.assured[keyOf(set, without)][side])
		}
		if assured := lowerBound(count, total); count >= m.minCount && assured > best[side] {
			best[side] = assured
			rule := Rule{High: side == 0, Count: count, Support: metrics.Share(count, all), Confidence: metrics.Share(count, total), assured: assured}
			rule.Lift = rule.Confidence / metrics.Share(m.sizes[side], all)
			for _, attribute := range set {
				rule.Attributes = append(rule.Attributes, m.names[attribute])
			}
			slices.Sort(rule.Attributes)
			m.rules = append(m.rules, rule)
		}
	}
	m.assured[keyOf(set, -1)] = best
}

func keyOf(set []int, without int) (key [MaxRuleLength]int16) {
	rest := key[:0]
	for i, attribute := range set {
		if i != without {
			rest = append(rest, int16(attribute)+1)
		}
	}
	return key
}

func ones(words []uint64) int {
	count := 0
	for _, word := range words {
		count += bits.OnesCount64(word)
	}
	return count
}

// lowerBound is the lower end of Wilson's 99% interval for a share, so that a rule that few reviews
// back does not come first by luck.
func lowerBound(part, whole int) float64 {
	const z = 2.576
	p, n := metrics.Share(part, whole), float64(whole)
	return (p + z*z/(2*n) - z*math.Sqrt(p*(1-p)/n+z*z/(4*n*n))) / (1 + z*z/n)
}

// RuleTable shows what Rules found.
func RuleTable(rules []Rule, threshold int) table.Table {
	t := table.New("Association rules", "Attributes", "Grade", "Reviews", "Support %", "Confidence %", "Lift")
	for _, rule := range rules {
		t.Add(strings.Join(rule.Attributes, " + "), gradeName(rule.High, threshold), rule.Count,
			table.Percent(rule.Support), table.Percent(rule.Confidence), table.Fixed(rule.Lift, 2))
	}
	return t
}
