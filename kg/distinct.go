package kg

import (
	"cmp"
	"slices"
)

// Distinct sorts a list in place, and returns it without its repeats.
func Distinct[T cmp.Ordered](list []T) []T {
	slices.Sort(list)
	return slices.Compact(list)
}

// Without returns a copy of a list that lacks some items.
func Without[T comparable](list []T, items ...T) []T {
	return slices.DeleteFunc(slices.Clone(list), func(item T) bool { return slices.Contains(items, item) })
}
