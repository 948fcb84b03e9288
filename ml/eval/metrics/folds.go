package metrics

import (
	"cmp"
	"math/rand/v2"
	"slices"
)

// StratifiedFolds gives each example a fold from 0 to k-1, so that every fold has about the same
// share of each stratum. Examples with one key, such as copies of a text, stay in one fold.
func StratifiedFolds[K comparable, S cmp.Ordered](keys []K, strata []S, k int, seed uint64) []int {
	foldOf := make(map[K]int, len(keys))
	var firsts []int
	for i, key := range keys {
		if _, seen := foldOf[key]; !seen {
			foldOf[key] = 0
			firsts = append(firsts, i)
		}
	}
	rand.New(rand.NewPCG(seed, 0)).Shuffle(len(firsts), func(a, b int) { firsts[a], firsts[b] = firsts[b], firsts[a] })
	slices.SortStableFunc(firsts, func(a, b int) int { return cmp.Compare(strata[a], strata[b]) })
	for turn, i := range firsts {
		foldOf[keys[i]] = turn % k
	}
	folds := make([]int, len(keys))
	for i, key := range keys {
		folds[i] = foldOf[key]
	}
	return folds
}

// Split parts items into those outside a fold and those inside it.
func Split[T any](items []T, folds []int, fold int) (outside, inside []T) {
	size := 0
	for _, f := range folds {
		if f == fold {
			size++
		}
	}
	outside, inside = make([]T, 0, len(items)-size), make([]T, 0, size)
	for i := range items {
		if folds[i] == fold {
			inside = append(inside, items[i])
		} else {
			outside = append(outside, items[i])
		}
	}
	return outside, inside
}
